// Package provenance ties imported entries to their files, and judges by Git whether a checkout has the newer word on one.
package provenance

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Provenance is kept in an entry's stamp. templates/runtime/core/entries/provenance.ts says what each field holds.
type Provenance struct {
	File     string `json:"file,omitempty"`
	Commit   string `json:"commit,omitempty"`
	Digest   string `json:"digest,omitempty"`
	Checkout string `json:"checkout,omitempty"`
}

// isShared is true when the main branch said the entry.
func (p Provenance) isShared() bool { return p.Commit != "" && p.Checkout == "" }

// Entry is one in Memory that came from a file, or may have. One of an earlier pcgen has no Provenance.
type Entry struct {
	ID, Kind, Text, SavedAt          string
	Paths                            []string
	Provenance                       Provenance
	IsForgotten, IsForgottenByImport bool
	// IsKept is set when the core knows that a person has restored or edited it.
	IsKept bool

	digest string
}

func (e *Entry) key() string {
	if e.digest == "" {
		e.digest = digestOf(e.Text, e.Paths)
	}
	return e.digest
}

func (e *Entry) isEdited() bool { return e.Provenance.Digest != "" && e.Provenance.Digest != e.key() }

// isFollowed is true for an entry whose fate is still its file's.
func (e *Entry) isFollowed() bool { return !e.IsForgotten && !e.IsKept && !e.isEdited() }

// digestOf is the same for an entry as its file writes it and as it is stored. So it ignores spacing, and the
// punctuation of paths, which the core tidies.
func digestOf(text string, paths []string) string {
	var limits []string
	for _, path := range paths {
		if limit := strings.Map(func(r rune) rune { return unless(strings.ContainsRune(`./\* `, r), r) }, path); limit != "" {
			limits = append(limits, limit)
		}
	}
	slices.Sort(limits)
	words := strings.Map(func(r rune) rune { return unless(unicode.IsSpace(r) || r == '\ufeff', r) }, norm.NFC.String(text))
	return shortHash(append(slices.Compact(limits), words)...)
}

func unless(isDropped bool, r rune) rune {
	if isDropped {
		return -1
	}
	return r
}

// shortHash is short because an embedder reads the stamp too. Two that are alike by chance only keep an entry.
func shortHash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:5])
}
