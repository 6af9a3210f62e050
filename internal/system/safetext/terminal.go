// Package safetext keeps text from a contract, a policy, a Server or a user from acting as anything but text.
package safetext

import (
	"fmt"
	"strings"
	"unicode"
)

// Terminal spells out the characters that a terminal would obey rather than show. The spelling is also JSON's.
func Terminal(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var lineBreakers = strings.NewReplacer("\n", `\n`, "\t", `\t`, "\u2028", `\u2028`, "\u2029", `\u2029`)

// Line is Terminal for a value, such as an id or a path, that must stay on its line.
func Line(text string) string { return Terminal(lineBreakers.Replace(text)) }
