//go:build unix

package intake

import (
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestAPipeIsNeverOpened(t *testing.T) {
	t.Chdir(t.TempDir())
	readOne(t, "AGENTS.md", "- Be brief", "")
	for _, name := range []string{"pipe.jsonl", "pipe.md"} {
		if err := syscall.Mkfifo(name, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Read(t.Context(), []string{"pipe.md"}, "", coresRule(t)); err == nil || !strings.HasPrefix(err.Error(), "pipe.md is not a regular file\nName a file, or pipe") {
		t.Errorf("naming it gives %v", err)
	}
	want := []Skip{{"pipe.jsonl", "it is not a regular file"}, {"pipe.md", "it is not a regular file"}}
	if found, err := Read(t.Context(), []string{"."}, "", coresRule(t)); err != nil || len(found.Entries) != 1 || !slices.Equal(found.LeftOut, want) {
		t.Errorf("its folder gives %+v, %v", found, err)
	}
}
