package process

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGitFindsTheFoldersOwnRepository(t *testing.T) {
	top := t.TempDir()
	below := filepath.Join(top, "src")
	if err := os.Mkdir(below, 0o700); err != nil {
		t.Fatal(err)
	} else if err := Git(t.Context(), top, "init").Run(); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_DIR", t.TempDir())
	t.Setenv("GIT_CEILING_DIRECTORIES", top)
	if output, err := Git(t.Context(), below, "rev-parse", "--show-prefix").CombinedOutput(); string(output) != "src/\n" {
		t.Errorf("got %q, %v", output, err)
	}
}
