//go:build e2e

package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// nobody is an account that every Linux has.
const nobody = 65534

// MustBeRoot fails a test that needs a second account, or a disk of its own.
func MustBeRoot(t testing.TB) {
	t.Helper()
	if os.Getuid() != 0 {
		t.Fatal("this test acts as a second account or mounts a small disk, so run it as root, as in a container")
	}
}

// GiveAway hands the home, with all that it holds now, to another account, whose programs it runs from then on.
func (h *Home) GiveAway(t testing.TB) {
	t.Helper()
	MustBeRoot(t)
	Must(t, os.Chmod(filepath.Dir(h.root), 0o755))
	Must(t, filepath.WalkDir(h.root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Lchown(path, nobody, nobody)
	}))
	h.account = nobody
}
