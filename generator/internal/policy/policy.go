// Package policy reads the rules that a contract does not give: which operations are tools, and how they behave.
package policy

import (
	"regexp"
	"slices"

	"pcgen/generator/internal/document"
	"pcgen/generator/internal/schema"
	"pcgen/internal/manifest"
	files "pcgen/policy"
)

const (
	// Version is the newest format that this pcgen reads.
	Version = 1
	// MaxBytes limits a policy file.
	MaxBytes = 1 << 20
)

// Policy is a user's file laid over the default.
type Policy struct {
	// Root is the merged document, which is itself a valid policy file.
	Root *document.Node
	// Schema is the JSON Schema of policy files, which also gives each setting's range and meaning.
	Schema *document.Node
	// Tools are those that the profile and the user select.
	Tools    []Tool
	Lookups  []Lookup
	defaults *document.Node
}

// Parse lays a file over the default policy. With no data it gives the default.
func Parse(file string, data []byte) (*Policy, error) {
	defaults, err := document.Parse("the default policy", files.Default)
	if err != nil {
		return nil, err
	}
	p := &Policy{defaults: expandShortForms(defaults)}
	if p.Schema, err = document.Parse("the policy's schema", files.Schema); err != nil {
		return nil, err
	}
	p.Root = p.defaults
	if len(data) > 0 {
		user, err := p.read(file, data)
		if err != nil {
			return nil, err
		}
		p.Root = p.overlay(expandShortForms(user))
	}
	for name, node := range p.Root.Get("tools").Members {
		tool, err := p.tool(name, node)
		if err != nil {
			return nil, err
		}
		if enabled := node.Get("enabled"); enabled.True() || enabled == nil && (p.Profile() != "core" || node.Get("core").True()) {
			p.Tools = append(p.Tools, tool)
		}
	}
	if p.Lookups, err = p.lookups(); err != nil {
		return nil, err
	}
	return p, nil
}

var (
	toolName   = regexp.MustCompile(`^pc_[a-z0-9_]{1,40}$`)
	headerName = regexp.MustCompile(`^[Xx]-[A-Za-z0-9-]+$`)
)

// read parses a user's file, and checks it against the schema.
func (p *Policy) read(file string, data []byte) (*document.Node, error) {
	if len(data) > MaxBytes {
		return nil, document.Position{File: file, Line: 1, Column: 1}.Errorf("a policy may take %d MiB", MaxBytes>>20).
			WithRemedy("Check that this is the file you meant")
	}
	user, err := document.Parse(file, data)
	if err != nil {
		return nil, err
	}
	if version := user.Get("version"); version.Is(document.Number) && version.Float() > Version {
		return nil, version.Errorf("this policy has format %s, and this pcgen reads format %d", version.Text, Version).
			WithRemedy("Upgrade pcgen")
	}
	user = withoutEmptySections(user, p.defaults)
	set := schema.NewSet(p.Schema)
	rule, err := set.Compile(p.Schema)
	if err == nil {
		err = set.Check(rule, user, "the policy")
	}
	if err != nil {
		return nil, err
	}
	for name := range user.Get("headers").Members {
		if !headerName.MatchString(name.Text) {
			return nil, name.Errorf("%q is not a header that a policy can set", name.Text).
				WithRemedy("Its name must start with \"X-\"; a token belongs in the AUTHORIZATION variable")
		}
	}
	return user, nil
}

// withoutEmptySections reads a section whose lines are all commented out as one that changes nothing.
func withoutEmptySections(user, defaults *document.Node) *document.Node {
	if user.Is(document.Null) && defaults.Is(document.Object) {
		return document.NewObject(user.Position)
	}
	for key, value := range user.Members {
		user.Set(key, withoutEmptySections(value, defaults.Get(key.Text)))
	}
	return user
}

// Profile is "auto", "full" or "core".
func (p *Policy) Profile() string { return p.Root.Get("profile").Text }

// Hash is the same for all files with the same effect on the default.
func (p *Policy) Hash() string { return manifest.Hash([]byte(p.Root.JSON())) }

// HasCandidate tells whether any tool, selected or not, lists the operation.
func (p *Policy) HasCandidate(operation string) bool {
	for _, tool := range p.Root.Get("tools").Members {
		if slices.Contains(operationIDs(tool), operation) {
			return true
		}
	}
	return false
}
