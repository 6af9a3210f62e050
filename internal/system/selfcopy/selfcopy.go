// Package selfcopy keeps copies of pcgen for other programs to start. The pcgen that was run may be one that "go run" has
// deleted by then.
package selfcopy

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"

	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/owner"
)

// In is the path of the copy that belongs to a folder.
func In(dir, goos string) string {
	if goos == "windows" {
		return filepath.Join(dir, "bin", "pcgen.exe")
	}
	return filepath.Join(dir, "bin", "pcgen")
}

func ownBytes() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// IsCurrent tells whether the copy is of this very pcgen.
func IsCurrent(path string) bool {
	copied, _ := os.ReadFile(path)
	own, err := ownBytes()
	return err == nil && bytes.Equal(copied, own)
}

// Place replaces the copy in one step. A process that is running goes on with the old one.
func Place(path string) error {
	own, err := ownBytes()
	if err == nil {
		err = owner.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // which lets a running program be moved, but not replaced
		_ = os.Rename(path, path+".old")
	}
	return atomicfile.Write(path, own, 0o700)
}
