package safetext

import (
	"regexp"
	"strings"
)

// markup is what could start emphasis, a link, a tag, a cell, a mention or a block. An underscore inside a word starts nothing.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|&~$@!#]|\\b_+|_+\\b|^[-+=]|^\\d+[.)]|://|www\\.")

// Markdown makes text safe as one line or table cell of a page.
func Markdown(text string) string {
	return markup.ReplaceAllStringFunc(Terminal(strings.Join(strings.Fields(text), " ")), func(found string) string {
		var out strings.Builder
		for _, r := range found {
			if r != 'w' && (r < '0' || r > '9') {
				out.WriteByte('\\')
			}
			out.WriteRune(r)
		}
		return out.String()
	})
}
