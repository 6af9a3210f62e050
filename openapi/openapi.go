// Package openapi holds the contract that pcgen uses when it is given no other.
package openapi

import _ "embed"

// Contract is the wire facts of the PowerContext Server's API, as written by "pcgen contract pull".
//
//go:embed powercontext.yaml
var Contract []byte
