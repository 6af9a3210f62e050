package installed

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/selfcopy"
)

// Program is the copy of pcgen that the site's host starts, or "" for a host that starts none. The copy is no
// part of a backup, since a later pcgen runs earlier plans.
func (s Site) Program() string {
	if _, starts := s.Host.(host.Starter); !starts {
		return ""
	}
	return selfcopy.In(s.State, s.Env.GOOS)
}

// SettleProgram leaves a copy exactly when the site has a plugin.
func (s Site) SettleProgram() error {
	_, dir := s.PluginManifest()
	switch _, err := os.Stat(s.Program()); {
	case s.Program() == "":
	case dir == "":
		return os.RemoveAll(filepath.Dir(s.Program()))
	case errors.Is(err, fs.ErrNotExist):
		return selfcopy.Place(s.Program())
	}
	return nil
}
