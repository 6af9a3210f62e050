package install

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/problem"
)

const (
	// formatVersion is that of the record, the backups and the journal.
	formatVersion = 1
	recordName    = "installation.json"
	takenDir      = "upstream/"
)

// record is what an installation's manifests cannot say. It is written with the other files of a change,
// so undoing a change also brings back the record before it, and with that the backup before it.
type record struct {
	Version int `json:"version"`
	// Backup is the number of the backup that rollback restores, or 0.
	Backup int `json:"backup,omitempty"`
	// Configs holds the edits in the user's files.
	Configs map[string]editedFile `json:"configs,omitempty"`
	// Taken holds the modes of upstream's files, whose bytes wait in takenDir for uninstall.
	Taken map[string]fs.FileMode `json:"taken,omitempty"`
	// Folders lists those that pcgen made.
	Folders []string `json:"folders,omitempty"`
}

type editedFile struct {
	jsonedit.Record
	// Created is set when the file did not exist before the edits.
	Created bool `json:"created,omitempty"`
}

// readRecord gives a record with Version 0 when this machine has none.
func (d Destination) readRecord() (record, error) {
	var r record
	if err := decodeRecord(d.statePath(recordName), &r); err != nil && !isMissing(err) {
		return r, err
	}
	d.adoptEdits(&r)
	return r, nil
}

// DeepestFolder is one that pcgen made for the installation, or "." when its record names none. Only State need be set.
func (d Destination) DeepestFolder() string {
	var r record
	_ = decodeRecord(d.statePath(recordName), &r) // then it names none
	return slices.MaxFunc(append(r.Folders, "."), func(a, b string) int { return len(a) - len(b) })
}

// decodeRecord reads one of the installer's own JSON files: a record, a backup's index or the journal.
func decodeRecord(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var head struct{ Version int }
	if err = json.Unmarshal(data, &head); err == nil && head.Version > formatVersion {
		return problem.Errorf("%s was written by a newer pcgen", path).WithRemedy("Upgrade pcgen")
	}
	if err = json.Unmarshal(data, into); err != nil {
		return problem.Errorf("%s is damaged (%w)", path, err).WithRemedy("Restore it, or delete it to go on without what it recorded")
	}
	return nil
}

func encodeRecord(value any) *content {
	data, _ := json.MarshalIndent(value, "", "  ") // only strings, numbers and collections of them
	return &content{append(data, '\n'), privateFile}
}
