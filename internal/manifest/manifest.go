// Package manifest is the record that lies beside pcgen's files and proves that they are pcgen's.
package manifest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
)

const (
	// Name is the manifest's file name, in the folder whose files it lists.
	Name = ".pcgen.json"
	// Version is the format that this pcgen writes.
	Version = 1
	// Owner tells our manifests from other programs'.
	Owner = "pcgen"
	// PlanFile lies beside each plugin, and holds its plan for pcgen's own commands.
	PlanFile = "powercontext-plan.json"
	// LanguagesFile lies beside each plugin that runs in its host, and holds what recall knows of other languages than English.
	LanguagesFile = "powercontext-languages.json"
	// PlanVersion must rise whenever the core can no longer run the plans of earlier releases. Those are then made again.
	PlanVersion = 4
)

// Manifest lists the files that pcgen wrote in one folder.
type Manifest struct {
	Version int    `json:"version"`
	Owner   string `json:"owner"`
	Origin
	// Files maps a slash-separated path below the folder to its Hash.
	Files map[string]string `json:"files"`
	// Edits names the edits that setup made in the user's config. Only the plugin's manifest has the list.
	Edits []string `json:"edits,omitzero"`
}

// Origin says what the files were generated from.
type Origin struct {
	Build string `json:"build"`
	// Runtime is the part of Build that only another release of pcgen changes.
	Runtime         string  `json:"runtime,omitempty"`
	ContractVersion string  `json:"contract_version"`
	ContractHash    string  `json:"contract_hash"`
	PolicyHash      string  `json:"policy_hash"`
	ServerURL       string  `json:"server_url,omitempty"`
	Routes          []Route `json:"routes,omitempty"`
	LeftOut         LeftOut `json:"left_out,omitzero"`
}

// LeftOut has the tools that a plugin lacks because its Server had no model for them.
type LeftOut struct {
	// Server is the Hash of its URL.
	Server string   `json:"server"`
	Tools  []string `json:"tools"`
}

// Equal takes any two without tools as the same.
func (l LeftOut) Equal(other LeftOut) bool {
	return slices.Equal(l.Tools, other.Tools) && (len(l.Tools) == 0 || l.Server == other.Server)
}

// Route is an operation that an installed plugin calls.
type Route struct {
	// User is a tool's name, or "recall", "capture", "flush", "scope", "handoff", "pcgen memory", "server check" or "pcgen scope".
	User      string `json:"user"`
	Operation string `json:"operation"`
	Method    string `json:"method"`
	Path      string `json:"path"`
}

// Unit is the generated files of one folder, which one manifest owns.
type Unit struct {
	// Dir is slash-separated and relative to the host's config folder.
	Dir    string
	Files  map[string][]byte
	Origin Origin
	// Edits is set by the installer.
	Edits []string
}

// Manifest renders the unit's manifest.
func (u Unit) Manifest() []byte {
	m := Manifest{Version: Version, Owner: Owner, Origin: u.Origin, Files: map[string]string{}, Edits: u.Edits}
	for name, data := range u.Files {
		m.Files[name] = Hash(data)
	}
	data, _ := json.MarshalIndent(m, "", "  ") // strings and maps of strings always marshal
	return append(data, '\n')
}

// Hash is the digest that manifests record.
func Hash(data []byte) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(data))
}
