package localserver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/internal/system/platform"
)

func TestAnUnfitPythonNamesTheFix(t *testing.T) {
	for answer, want := range map[string]string{
		`{"IsRecent": false, "Pip": true, "Extensions": true}`: "Python 3.11 or newer",
		`{"IsRecent": true, "Pip": false, "Extensions": true}`: "python3-venv",
		`{"IsRecent": true, "Pip": true, "Extensions": false}`: "can load extensions",
	} {
		bin := t.TempDir()
		t.Setenv("PATH", bin)
		if err := os.WriteFile(filepath.Join(bin, "python3"), []byte("#!/bin/sh\necho '"+answer+"'\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		s := Server{env: platform.Current(), dir: t.TempDir(), tell: func(string) {}}
		if _, err := s.find(t.Context(), program{}, need{release: "1.4.1", extensions: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", answer, err, want)
		}
		if left, _ := os.ReadDir(s.dir); len(left) > 0 {
			t.Errorf("%s leaves %v", answer, left)
		}
	}
}
