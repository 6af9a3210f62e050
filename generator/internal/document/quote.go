package document

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// WriteQuoted writes a string that JSON, JavaScript and YAML all read as text. What a reader
// cannot see, such as a line separator or a change of direction, is escaped.
func WriteQuoted(out *strings.Builder, text string) {
	out.WriteByte('"')
	plain := 0 // most text is all plain ASCII, which is copied in one step
	for plain < len(text) && text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\' {
		plain++
	}
	out.WriteString(text[:plain])
	for _, r := range text[plain:] {
		switch {
		case r == '"' || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.Encode([]rune{r}) {
				fmt.Fprintf(out, `\u%04x`, unit)
			}
		}
	}
	out.WriteByte('"')
}
