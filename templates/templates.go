// Package templates holds the plugins' runtime, and the templates for what varies with the plan.
package templates

import "embed"

// FS has the folders below this one.
//
//go:embed runtime *.tmpl plan commands
var FS embed.FS
