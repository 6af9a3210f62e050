package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"pcgen/openapi"
)

const (
	choicesVersion = 1
	choicesFile    = "choices.json"
	contractFile   = "contract"
	policyFile     = "policy"
)

// Choices is what a bare setup repeats. The zero value is every default.
type Choices struct {
	ServerURL         string `json:"server_url,omitempty"`
	AllowInsecureHTTP bool   `json:"allow_insecure_http,omitempty"`
	// Advisor is nil when the policy decides.
	Advisor *bool `json:"advisor,omitempty"`
	Listed  bool  `json:"listed,omitempty"`
	// PolicyPath is absolute. The file is read again at each setup.
	PolicyPath string `json:"policy,omitempty"`
	// Policy is a copy of that file as setup read it, which is what the installed plugin follows.
	Policy []byte `json:"-"`
	// ContractName says where the contract came from. It is empty for the embedded one, which follows the binary.
	ContractName string `json:"contract,omitempty"`
	// Contract is a copy of the one that setup used. The embedded one is kept too, for a later pcgen to compare with.
	Contract []byte `json:"-"`
}

type storedChoices struct {
	Version int `json:"version"`
	Choices
}

// LoadChoices reads the choices kept in an Installation folder.
func LoadChoices(dir string) (Choices, error) {
	path := filepath.Join(dir, choicesFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Choices{}, nil
	}
	var stored storedChoices
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err == nil && stored.Version != choicesVersion {
		err = fmt.Errorf("it has version %d, and this pcgen reads version %d", stored.Version, choicesVersion)
	}
	if err == nil {
		stored.Contract, err = os.ReadFile(filepath.Join(dir, contractFile))
		if stored.ContractName == "" && errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	if err == nil && stored.PolicyPath != "" {
		stored.Policy, err = os.ReadFile(filepath.Join(dir, policyFile))
	}
	if err != nil {
		return Choices{}, fmt.Errorf("%s: cannot read the choices of the last setup: %w\nRun setup with --reset to choose afresh", path, err)
	}
	return stored.Choices, nil
}

// Files renders the choices for an Installation folder, for the installer to write with the rest of a change.
// A nil value is a file that must not exist.
func (c Choices) Files() map[string][]byte {
	data, _ := json.MarshalIndent(storedChoices{choicesVersion, c}, "", "  ") // strings and booleans always marshal
	if c.ContractName == "" {
		c.Contract = openapi.Contract
	}
	return map[string][]byte{choicesFile: append(data, '\n'), contractFile: c.Contract, policyFile: c.Policy}
}

// Forgotten is Files for an installation that is gone.
func Forgotten() map[string][]byte {
	return map[string][]byte{choicesFile: nil, contractFile: nil, policyFile: nil}
}
