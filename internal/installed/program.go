package installed

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"pcgen/internal/atomicfile"
	"pcgen/internal/host"
	"pcgen/internal/owner"
)

// Program is the copy of pcgen that the site's host starts, or "" for a host that starts none. The pcgen that ran setup
// may be one that "go run" has deleted by now. The copy is no part of a backup, since a later pcgen runs earlier plans.
func (s Site) Program() string {
	if _, starts := s.Host.(host.Starter); !starts {
		return ""
	} else if s.Env.GOOS == "windows" {
		return filepath.Join(s.State, "bin", "pcgen.exe")
	}
	return filepath.Join(s.State, "bin", "pcgen")
}

func ownBytes() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// ProgramIsCurrent tells whether the copy is of this very pcgen.
func (s Site) ProgramIsCurrent() bool {
	copied, _ := os.ReadFile(s.Program())
	own, err := ownBytes()
	return err == nil && bytes.Equal(copied, own)
}

// PlaceProgram replaces the copy in one step. A host that is running goes on with the old one.
func (s Site) PlaceProgram() error {
	own, err := ownBytes()
	if err == nil {
		err = owner.MkdirAll(filepath.Dir(s.Program()), 0o700)
	}
	if err != nil {
		return err
	}
	if s.Env.GOOS == "windows" { // which lets a running program be moved, but not replaced
		_ = os.Rename(s.Program(), s.Program()+".old")
	}
	return atomicfile.Write(s.Program(), own, 0o700)
}

// SettleProgram leaves a copy exactly when the site has a plugin.
func (s Site) SettleProgram() error {
	_, dir := s.PluginManifest()
	switch _, err := os.Stat(s.Program()); {
	case s.Program() == "":
	case dir == "":
		return os.RemoveAll(filepath.Dir(s.Program()))
	case errors.Is(err, fs.ErrNotExist):
		return s.PlaceProgram()
	}
	return nil
}
