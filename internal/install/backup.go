package install

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

const (
	// KeptBackups is how many changes can be rolled back.
	KeptBackups = 5
	// indexName is written once all of a backup's copies are, and before anything else is touched.
	indexName = "backup.json"
)

// backup is a folder with the index of one change, and a copy of each file that the change replaced or removed.
type backup struct {
	Version int `json:"version"`
	// Previous is the number of the backup before this one, or 0.
	Previous int `json:"previous,omitempty"`
	// Token is random, and part of the name of each staged file.
	Token   string  `json:"token"`
	Entries []entry `json:"entries"`
	// Folders lists those that the change made.
	Folders []string `json:"folders,omitempty"`
	// The edits in the user's config files, before the change and after it.
	ConfigsBefore map[string]editedFile `json:"configs_before,omitempty"`
	ConfigsAfter  map[string]editedFile `json:"configs_after,omitempty"`

	dir string
}

// entry is one file of a change. Before and After are digests, and empty for no file.
type entry struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// At is the absolute path, with links resolved.
	At     string      `json:"at"`
	Before string      `json:"before,omitempty"`
	Mode   fs.FileMode `json:"mode,omitempty"`
	After  string      `json:"after,omitempty"`
	// Edited is set when the copy holds text that the user wrote.
	Edited bool `json:"edited,omitempty"`
}

func (e entry) folderMode() fs.FileMode {
	if e.Kind == State {
		return privateFolder
	}
	return publicFolder
}

func (d Destination) backupDir(number int) string {
	return filepath.Join(d.State, "backups", strconv.Itoa(number))
}

// HasBackups tells that pcgen has changed this destination before.
func (d Destination) HasBackups() bool { return len(d.backupNumbers()) > 0 }

func (d Destination) backupNumbers() (numbers []int) {
	entries, _ := os.ReadDir(filepath.Dir(d.backupDir(0))) // none when there is no folder yet
	for _, e := range entries {
		if n, err := strconv.Atoi(e.Name()); err == nil {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers
}

func readBackup(dir string) (*backup, error) {
	b := &backup{dir: dir}
	return b, decodeRecord(filepath.Join(dir, indexName), b)
}

func (b *backup) copyPath(e entry) string {
	part := "config"
	if e.Kind == State {
		part = "state"
	}
	return filepath.Join(b.dir, part, filepath.FromSlash(e.Name))
}

// stagedPath lies beside the entry's file, so on its file system, under a name that is neither a script's nor a Skill's.
func (b *backup) stagedPath(i int) string {
	return filepath.Join(filepath.Dir(b.Entries[i].At), fmt.Sprintf(".pcgen-%s-%d.tmp", b.Token, i))
}

// original is the entry's file as it was before the change.
func (b *backup) original(e entry) (*content, error) {
	if e.Before == "" {
		return nil, nil
	}
	data, err := os.ReadFile(b.copyPath(e))
	c := &content{data, e.Mode}
	if err == nil && c.digest() != e.Before {
		err = fmt.Errorf("%s has changed since it was backed up", b.copyPath(e))
	}
	return c, err
}

func (b *backup) holdsEdit() bool {
	return slices.ContainsFunc(b.Entries, func(e entry) bool { return e.Edited })
}

// prune deletes the backups that rollback cannot reach, except those that hold an edit, which it returns.
// What it fails to delete is tried again after the next change.
func (d Destination) prune() (spared []string) {
	current, err := d.readRecord()
	if err != nil {
		return nil
	}
	next, reachable := current.Backup, 0
	for _, number := range slices.Backward(d.backupNumbers()) {
		b, err := readBackup(d.backupDir(number))
		switch {
		case err != nil && !isMissing(err): // there is no telling what it holds
		case err == nil && number == next && reachable < KeptBackups:
			next, reachable = b.Previous, reachable+1
		case b.holdsEdit():
			spared = append(spared, b.dir)
		case d.disk.remove(filepath.Join(b.dir, indexName)) == nil:
			_ = d.disk.do("prune", func() error { return os.RemoveAll(b.dir) })
		}
	}
	return spared
}
