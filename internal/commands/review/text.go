package review

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"pcgen/internal/system/safetext"
)

// visible spells out what a terminal would obey or hide, since a person is to approve this text. Scripts and emoji need the two joiners.
func visible(text string) string {
	var out strings.Builder
	for _, r := range safetext.Terminal(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text)) {
		isHidden := unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp) || r > 0xffff && unicode.Is(unicode.Variation_Selector, r)
		if isHidden && !unicode.Is(unicode.Join_Control, r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// cells is the most that a terminal may take for a text. They differ over emoji.
func cells(text string) int { return max(ansi.StringWidth(text), ansi.StringWidthWc(text)) }

// wrap breaks a text where Unicode allows, and inside a word that is too long. Unlike ansi.Wrap it drops nothing,
// so that a cursor can be found again: a line may end in a space or a newline, which trimmed takes off.
func wrap(text string, width int) (lines []string) {
	line, used := "", 0
	add := func(piece string) {
		if used > 0 && used+cells(trimmed(piece)) > width {
			lines, line, used = append(lines, line), "", 0
		}
		line, used = line+piece, used+cells(piece)
		if strings.HasSuffix(piece, "\n") {
			lines, line, used = append(lines, line), "", 0
		}
	}
	for state := -1; text != ""; {
		var word string
		if word, text, _, state = uniseg.FirstLineSegmentInString(text, state); cells(trimmed(word)) <= width {
			add(word)
			continue
		}
		for letters := uniseg.NewGraphemes(word); letters.Next(); {
			add(letters.Str())
		}
	}
	if line != "" || len(lines) == 0 {
		lines = append(lines, line)
	}
	return lines
}

func trimmed(line string) string { return strings.TrimRight(line, " \n") }
