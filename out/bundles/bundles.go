// Package bundles holds each plugin's code without its plan, as tools/embed has bundled it. The generator only puts a plan in.
package bundles

import "embed"

// FS has this file too, so that the package builds when the bundles are missing.
//
//go:embed *
var FS embed.FS
