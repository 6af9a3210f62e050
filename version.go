// Package pcgen knows this release's number. It lies here because Go embeds no file from a folder above.
package pcgen

import (
	_ "embed"
	"strings"
)

//go:embed CHANGELOG.md
var changelog string

// Version is the first word of the changelog's top heading, which is the only place that states it.
func Version() string {
	_, top, _ := strings.Cut(changelog, "\n## ")
	for word := range strings.FieldsSeq(top) {
		return word
	}
	return "unknown"
}
