package jsonc

import (
	"errors"
	"strings"
	"testing"
)

func TestFilesAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		`{"a":[1]}`,
		"\ufeff{\r\n  \"a\": [1]\r\n}\r\n",
		"// [ \"\n{\"a\": /* ] */ [1,],} // no line break follows",
	} {
		root, err := Parse([]byte(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if at := root.Find("/a/0").StartOffset; text[at] != '1' {
			t.Errorf("%q: the offset %d is not the file's", text, at)
		}
		if root.Minimize(); root.String() != `{"a":[1]}` {
			t.Errorf("%q gives %s", text, root)
		}
	}
}

func TestAFileWithoutAValueIsNoError(t *testing.T) {
	for _, text := range []string{"", "\ufeff", " \r\n", "// note", "/* note */\n"} {
		if root, err := Parse([]byte(text)); err != nil || root.Value != nil {
			t.Errorf("%q: %v, %v", text, root, err)
		}
	}
}

func TestErrorsHaveAPlaceAndNoneOfTheText(t *testing.T) {
	for text, want := range map[string]Error{
		"{\n  \"a\": 1\n\n":              {2, 9, ErrUnfinished},
		"/* note":                        {1, 8, ErrUnfinished},
		"{\n\"Größe\": sk-secret}":       {2, 10, ErrSyntax},
		"\ufeff{'a': 1}":                 {1, 2, ErrSyntax},
		"{} {}":                          {1, 4, ErrSyntax},
		"\xff\xfe{\x00}\x00":             {1, 1, ErrSyntax},
		strings.Repeat("[", 1<<20):       {1, MaxDepth + 2, ErrTooDeep},
		strings.Repeat(" ", 8<<20) + "0": {1, 1, ErrTooLarge},
	} {
		if _, err := Parse([]byte(text)); err == nil || err.Error() != want.Error() {
			t.Errorf("%.40q: got %v, want %v", text, err, &want)
		}
	}
}

func TestLimitsAreExact(t *testing.T) {
	nested := func(levels int) string { return strings.Repeat("[", levels) + "0" + strings.Repeat("]", levels) }
	// The object, its key and the list are three values. What is in strings and comments is none.
	values := func(count int) string { return `{"[,\":": /* [,: */ [` + strings.Repeat("10,", count-3) + "]}" }
	for text, want := range map[string]error{
		nested(MaxDepth): nil, nested(MaxDepth + 1): ErrTooDeep,
		values(MaxValues): nil, values(MaxValues + 1): ErrTooManyValues,
	} {
		if _, err := checkLimits([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.40q: got %v, want %v", text, err, want)
		}
	}
}
