// Package policy holds the default policy and the JSON Schema of policy files.
package policy

import _ "embed"

var (
	// Default is the policy that a user's file is laid over.
	//
	//go:embed default.yaml
	Default []byte
	// Schema describes policy files.
	//
	//go:embed schema.json
	Schema []byte
)
