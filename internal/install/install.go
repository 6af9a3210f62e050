// Package install brings a host's config folder to a wanted state, all or nothing, and touches only what pcgen owns.
//
// PlanChanges compares the disk with what is wanted and gives the one list of changes that setup, --dry-run and doctor
// share. Apply copies what it will replace to a backup, which also serves to undo an interrupted change.
package install

import (
	"path/filepath"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/manifest"
)

// Destination is one config folder of one host. Relative names here are slash-separated and start at Config.
type Destination struct {
	Config string
	// Shared is pcgen's state folder, which holds the lock and the note of an unfinished change.
	Shared string
	// State holds this installation's record and backups.
	State string
	Layout

	disk disk
}

// Layout is where an installation's files can be found.
type Layout struct {
	// Dirs is every folder that a unit can have, under any choices.
	Dirs []string
	// Upstream is what PowerContext's own installer puts in the config folder.
	Upstream []Upstream
	// Edits is every edit that a setup can make, by the name of the user's file.
	Edits map[string][]KnownEdit
}

// Upstream is a set of files that PowerContext's installer owns, and that setup takes over.
type Upstream struct {
	// Marker is their manifest, which must name Integration.
	Marker, Integration string
	// Paths are files, or folders that are taken whole.
	Paths []string
}

// Wanted is an installation. With no units it is the state after uninstall.
type Wanted struct {
	Units []manifest.Unit
	// Edits maps the name of a user's JSON, JSONC or TOML file to what must hold in it.
	Edits map[string][]jsonedit.Edit
	// State maps names in Destination.State to their bytes, or to nil for none. They are rolled back with the rest.
	State map[string][]byte
}

func (d Destination) path(name string) string {
	return filepath.Join(d.Config, filepath.FromSlash(name))
}

func (d Destination) statePath(name string) string {
	return filepath.Join(d.State, filepath.FromSlash(name))
}
