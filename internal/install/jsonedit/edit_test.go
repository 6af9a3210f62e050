package jsonedit

import (
	"fmt"
	"strings"
	"testing"
)

var (
	listed = Edit{Path: []string{"plugin"}, Value: `["./pc", {}]`, Element: true, Matches: namesPC}
	off    = Edit{Path: []string{"env", "OFF"}, Value: `"1"`}
	deep   = Edit{Path: []string{"env", "a.b", "c"}, Value: `true`}
)

func namesPC(element any) bool { return strings.Contains(fmt.Sprint(element), "./pc") }

func apply(t *testing.T, text string, record Record, edits ...Edit) Result {
	t.Helper()
	result, err := Apply([]byte(text), record, edits)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return result
}

var layouts = []struct {
	name, before, after string
	edit                Edit
}{
	{"no file", "", "{\n  \"plugin\": [[\"./pc\", {}]]\n}\n", listed},
	{"one line", `{"a":1}`, `{"a":1, "env": {"OFF": "1"}}`, off},
	{"empty object", `{ }`, `{"env": {"OFF": "1"} }`, off},
	{"four spaces", "{\n    \"a\": 1\n}", "{\n    \"a\": 1,\n    \"env\": {\n        \"OFF\": \"1\"\n    }\n}", off},
	{"tabs, trailing comma", "{\n\t\"a\": 1, // why\n}\n", "{\n\t\"a\": 1, // why\n\t\"plugin\": [[\"./pc\", {}]],\n}\n", listed},
	{"comment after the last", "{\n  \"a\": 1 // why \n\n}", "{\n  \"a\": 1, // why \n  \"plugin\": [[\"./pc\", {}]]\n\n}", listed},
	{"BOM and CRLF", "\ufeff{\r\n  \"a\": 1\r\n}\r\n", "\ufeff{\r\n  \"a\": 1,\r\n  \"env\": {\r\n    \"OFF\": \"1\"\r\n  }\r\n}\r\n", off},
	{"comment marks in a string", `{"docs": "https://wiki.test/a//b/*c*/"}`, `{"docs": "https://wiki.test/a//b/*c*/", "plugin": [["./pc", {}]]}`, listed},
	{"comment ends the file", "{} // end", `{"plugin": [["./pc", {}]]} // end`, listed},
	{"only a comment", "// soon", "// soon\n{\n  \"plugin\": [[\"./pc\", {}]]\n}\n", listed},
	{"list of lines", "{\"plugin\": [\n  \"x\"\n]}", "{\"plugin\": [\n  \"x\",\n  [\"./pc\", {}]\n]}", listed},
	{"empty list", `{"plugin": []}`, `{"plugin": [["./pc", {}]]}`, listed},
	{"escaped key", `{"\u0065nv": {"A": 2}}`, `{"\u0065nv": {"A": 2, "OFF": "1"}}`, off},
	{"repeated key", `{"env": {}, "env": {}}`, `{"env": {}, "env": {"OFF": "1"}}`, off},
	{"the user's value", `{"env": {"OFF": /* no */ 0.0}}`, `{"env": {"OFF": /* no */ "1"}}`, off},
	{"the user agrees", `{"env": {"OFF": "\u0031"}}`, `{"env": {"OFF": "\u0031"}}`, off},
}

func TestEditAndReverse(t *testing.T) {
	for _, c := range layouts {
		t.Run(c.name, func(t *testing.T) {
			edited := apply(t, c.before, Record{}, c.edit)
			if string(edited.Data) != c.after {
				t.Fatalf("edited to %q, want %q", edited.Data, c.after)
			}
			again := apply(t, c.after, edited.Record, c.edit)
			if string(again.Data) != c.after || fmt.Sprint(again.Record) != fmt.Sprint(edited.Record) || len(again.Steps) > 0 {
				t.Errorf("a second time gives %+v", again)
			}
			if back := apply(t, c.after, edited.Record); string(back.Data) != c.before || back.Displaced {
				t.Errorf("reversed to %q, displacing: %v", back.Data, back.Displaced)
			}
		})
	}
}

func TestReverseAfterTheUserWrote(t *testing.T) {
	record := apply(t, "{}", Record{}, listed, off).Record
	for _, c := range []struct {
		text, want string
		displaced  bool
	}{
		{`{"plugin": [["./pc", {}], "x"], "env": {"OFF": "1", "B": 2}}`, `{"plugin": ["x"], "env": {"B": 2}}`, false},
		{"{\n  \"plugin\": [\n    [\n      \"./pc\",\n      {}\n    ]\n  ],\n  \"a\": 1\n}", "{\n  \"a\": 1\n}", false},
		{`{"plugin": [["./pc", {"model": "m"}]]}`, `{}`, true},
		{`{"plugin": ["./pc" /* mine */ , "x"]}`, `{"plugin": [ /* mine */  "x"]}`, true},
		{`{"env": {"OFF": "0"}}`, `{"env": {"OFF": "0"}}`, false},
		{`{"env": {/* mine */"OFF": "1"}}`, `{"env": {/* mine */}}`, false},
		{`{"env": {"OFF": /* mine */ "1"}}`, `{}`, true},
		{`{"env" /* mine */ : {"OFF": "1"}}`, `{"env" /* mine */ : {}}`, false},
		{`{"plugin": "x", "env": 3}`, `{"plugin": "x", "env": 3}`, false},
	} {
		if got := apply(t, c.text, record); string(got.Data) != c.want || got.Displaced != c.displaced {
			t.Errorf("%s gives %s, displacing: %v", c.text, got.Data, got.Displaced)
		}
	}
}

func TestTheUsersOptionsStay(t *testing.T) {
	for _, text := range []string{`{"plugin": [["./pc", {"model": "m"}]]}`, `{"plugin": ["./pc"]}`} {
		if got := apply(t, text, Record{}, listed); string(got.Data) != text {
			t.Errorf("%s became %s", text, got.Data)
		}
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": 1\n":           "2:9: not valid JSON: the file ends",
		"{\n  'a': 1\n}":            "2:3: not valid JSON",
		"\xff\xfe{\x00}\x00":        "1:1: not valid JSON",
		"[]":                        "1:1: this value must be an object",
		"{\n  \"plugin\": \"x\"\n}": "2:13: this value must be an array",
		`{"a": 1, "b": sk-secret}`:  "1:15: not valid JSON",
	} {
		_, err := Apply([]byte(text), Record{}, []Edit{listed})
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// Whatever parses is edited to what was asked, and comes back byte for byte, in whichever order the edits go.
func FuzzRoundTrip(f *testing.F) {
	for _, c := range layouts {
		f.Add(c.before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result, err := Apply([]byte(text), Record{}, []Edit{off, listed, deep})
		if err != nil || strings.Contains(text, "pc") {
			return
		}
		var got map[string]any
		if Decode(result.Data, &got) == nil && got["env"].(map[string]any)["OFF"] != "1" {
			t.Fatalf("%q became %q", text, result.Data)
		}
		result = apply(t, string(result.Data), result.Record, deep)
		if result = apply(t, string(result.Data), result.Record); string(result.Data) != text {
			t.Fatalf("%q came back as %q", text, result.Data)
		}
	})
}
