package intake

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The shape of a text tells its part in a page. Its words do not, since they may be in any language.

var emphasized = pattern(`^[^\pL\pN]*?(?:\*{1,3}[^*]+\*{1,3}|_{1,3}[^_]+_{1,3}|<(?:b|strong)>[^<]+</\w+>)[^\pL\pN]*$`)

func endsIn(text, marks string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, "*_\"'”’) "))
	return strings.ContainsRune(marks, last)
}

func endsInColon(text string) bool { return endsIn(text, ":：") }

func endsSentence(text string) bool { return endsIn(text, ".!?。！？।") }

func startsSmall(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func isCapitals(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && !strings.ContainsFunc(text, unicode.IsLower)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '\'' && r != '’' })
}

// isPhrase is true for more than a name. The bytes are for scripts that have no spaces.
func isPhrase(text string) bool { return len(wordsOf(text)) > 3 || len(text) >= 30 }

// isLabel is true for a line that serves as a heading: "**Avoid**", "DO NOT", "Good:".
func isLabel(text string) bool {
	return len(text) < 100 && !strings.Contains(text, "\n") &&
		(emphasized().MatchString(text) || isCapitals(text) || !isPhrase(text) && !endsSentence(text))
}
