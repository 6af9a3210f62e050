package installed

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"pcgen/generator"
	"pcgen/internal/manifest"
	"pcgen/internal/source"
	"pcgen/internal/system/problem"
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
	// Flags are the host's own. In the file, those that are on stand beside the other fields.
	Flags map[string]bool `json:"-"`
	// PolicyPath is absolute. The file is read again at each setup.
	PolicyPath string `json:"policy,omitempty"`
	// Policy is a copy of that file as setup read it, which is what the installed plugin follows.
	Policy []byte `json:"-"`
	// ContractName says where the contract came from. It is empty for the embedded one, which follows the binary.
	ContractName string `json:"contract,omitempty"`
	// Contract is a copy of the one that setup used. The embedded one is kept too, for a later pcgen to compare with.
	// It is nil when this machine has no record of a setup.
	Contract []byte `json:"-"`
	// LeftOut is kept in the plugin's manifest, so it travels with the files that it explains.
	LeftOut manifest.LeftOut `json:"-"`
}

// Choices returns what the last setup chose, or the defaults. Files that came without pcgen's state, as dotfiles
// do, give the choices that they show.
func (s Site) Choices() (Choices, error) {
	choices, err := s.recordedChoices()
	plugin, _ := s.PluginManifest()
	if choices.LeftOut = plugin.LeftOut; err != nil || choices.Contract != nil {
		return choices, err
	}
	manifests := s.Manifests()
	for _, dir := range s.Dirs {
		choices.ServerURL = cmp.Or(choices.ServerURL, manifests[dir].ServerURL)
	}
	for _, flag := range s.Host.Flags() {
		_, choices.Flags[flag.Name] = manifests[flag.Dir]
	}
	return choices, nil
}

// Unrecorded tells whether the site has pcgen's files, and this machine no record of the setup that made them.
func (s Site) Unrecorded() bool {
	choices, err := s.recordedChoices()
	return err == nil && choices.Contract == nil && len(s.Manifests()) > 0
}

func (s Site) recordedChoices() (Choices, error) {
	c, path := Choices{Flags: map[string]bool{}}, filepath.Join(s.State, choicesFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	var fields map[string]any
	if err == nil {
		err = json.Unmarshal(data, &fields)
	}
	if err == nil && fields["version"] != float64(choicesVersion) {
		err = fmt.Errorf("it has version %v, and this pcgen reads version %d", fields["version"], choicesVersion)
	}
	if err == nil {
		err = json.Unmarshal(data, &c)
	}
	if err == nil {
		c.Contract, err = os.ReadFile(filepath.Join(s.State, contractFile))
		if c.ContractName == "" && errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	if err == nil && c.PolicyPath != "" {
		c.Policy, err = os.ReadFile(filepath.Join(s.State, policyFile))
	}
	if err != nil {
		return Choices{}, problem.Errorf("%s: cannot read the choices of the last setup: %w", path, err).WithRemedy("Run setup with --reset to choose afresh")
	}
	for _, flag := range s.Host.Flags() {
		c.Flags[flag.Name] = fields[flag.Name] == true
	}
	return c, nil
}

// files renders the choices, for the installer to write with the rest of a change. A nil value is a file that must not exist.
func (c Choices) files() map[string][]byte {
	fields := map[string]any{"version": choicesVersion}
	data, _ := json.Marshal(c) // strings and booleans always marshal
	_ = json.Unmarshal(data, &fields)
	for name, on := range c.Flags {
		if on {
			fields[name] = true
		}
	}
	data, _ = json.MarshalIndent(fields, "", "  ")
	if c.ContractName == "" {
		c.Contract = openapi.Contract
	}
	return map[string][]byte{choicesFile: append(data, '\n'), contractFile: c.Contract, policyFile: c.Policy}
}

func (c Choices) saved() generator.Saved {
	return generator.Saved{ServerURL: c.ServerURL, AllowInsecureHTTP: c.AllowInsecureHTTP, Advisor: c.Advisor, LeftOut: c.LeftOut}
}

// NextGenerator is the one that a setup with these choices uses. It reads the policy file anew, into c.Policy.
func (c *Choices) NextGenerator(ctx context.Context) (*generator.Generator, error) {
	policy, err := source.Policy(ctx, c.PolicyPath)
	if err != nil {
		return nil, problem.From(err).WithRemedy(`Check the path. Setup remembers it, and forgets it when given --policy ""`)
	}
	c.Policy = policy.Data
	return generator.New(generator.Input{Name: c.ContractName, Data: c.Contract}, policy, c.saved())
}

// UsedInputs are the contract and the policy as the last setup read them, whatever has happened to their files since.
// Without a record of that setup they are the built-in ones.
func (c Choices) UsedInputs(contractName string) (contract, policy generator.Input) {
	if c.Contract != nil {
		contract = generator.Input{Name: contractName, Data: c.Contract}
	}
	return contract, generator.Input{Name: c.PolicyPath, Data: c.Policy}
}
