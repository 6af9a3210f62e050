package schema

import "testing"

func TestPortablePattern(t *testing.T) {
	for pattern, want := range map[string]string{
		`.*\S.*`: `.*\S.*`, `^[\x21-\x7E]+$`: `^[\x21-\x7E]+$`, `^(?:a|b){2,3}?\.$`: `^(?:a|b){2,3}?\.$`,
		// JavaScript's "u" mode refuses these as they are written.
		`a\-b\_`: `a\x2db\x5f`, `[\w-.]`: `[\w\-.]`, `{a}]`: `\{a\}\]`,
		// These have no spelling that both read alike.
		`^(?!x)`: "", `(a)\1`: "", `(?i)a`: "", `[[:alpha:]]`: "", `\pL`: "", `[]a]`: "", `^*`: "", `\Qa\E`: "", `(`: "",
	} {
		if got, ok := portablePattern(pattern); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
