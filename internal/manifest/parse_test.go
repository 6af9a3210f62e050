package manifest

import (
	"bytes"
	"testing"
)

func TestNamesThatLeaveTheFolderOnAnySystem(t *testing.T) {
	for _, name := range []string{
		"", ".", "..", "../a", "a/../../b", "/a", "a//b", `..\a`, `C:a`, `\\host\a`, "a:stream", ".. /a", "a.", "NUL", "b/com1.txt", "a\x00", ".PCGEN.json",
	} {
		if ValidName(name) {
			t.Errorf("%q is accepted", name)
		}
	}
	for _, name := range []string{"SKILL.md", ".claude-plugin/plugin.json", "hooks/console.ts", "é b/c..d"} {
		if !ValidName(name) {
			t.Errorf("%q is refused", name)
		}
	}
}

func TestParseAsSavedOnWindows(t *testing.T) {
	written := Unit{Files: map[string][]byte{"a": []byte("x")}, Origin: Origin{Build: "b"}}.Manifest()
	m, err := Parse(append([]byte("\ufeff"), bytes.ReplaceAll(written, []byte("\n"), []byte("\r\n"))...))
	if err != nil || m.Build != "b" || m.Files["a"] != Hash([]byte("x")) {
		t.Errorf("got %+v, %v", m, err)
	}
}
