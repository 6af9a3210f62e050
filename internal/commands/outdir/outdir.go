// Package outdir keeps a folder equal to what "pcgen generate" makes, and touches no file that is not its own.
package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"pcgen/internal/manifest"
	"pcgen/internal/system/owner"
	"pcgen/internal/system/problem"
)

// Status is how a file differs from what is generated.
type Status string

const (
	Changed Status = "changed"
	Missing Status = "missing"
	// Stale files were generated earlier, and no longer are.
	Stale Status = "stale"
)

// Difference is one file that is not as it should be.
type Difference struct {
	// Name is slash-separated, below the folder.
	Name       string `json:"name"`
	Status     Status `json:"status"`
	Have, Want []byte `json:"-"`
	// Foreign marks a file that pcgen may not replace or remove: one it never wrote, or a stale one that was edited.
	Foreign bool `json:"foreign"`
	// Edited is a generated file that someone has changed since.
	Edited bool `json:"edited"`
	// Backup is the name under which Apply kept the edited file.
	Backup string `json:"backup,omitempty"`
}

// Compare lists the differences by name, with the folder's manifest last.
func Compare(dir string, unit manifest.Unit) (differences []Difference, err error) {
	read := func(name string) ([]byte, error) {
		data, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(name)))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return data, err
	}
	record, err := read(manifest.Name)
	if err != nil {
		return nil, err
	}
	var written manifest.Manifest
	if record != nil {
		if written, err = manifest.Parse(record); err != nil {
			return nil, problem.Errorf("%s cannot tell which files are pcgen's: %w", filepath.Join(dir, manifest.Name), err).
				WithRemedy("Remove the generated files with it, or choose another folder with --out")
		}
	}
	names := slices.Concat(slices.Collect(maps.Keys(unit.Files)), slices.Collect(maps.Keys(written.Files)))
	slices.Sort(names)
	for _, name := range append(slices.Compact(names), manifest.Name) {
		d := Difference{Name: name, Want: unit.Files[name]}
		if name == manifest.Name {
			d.Want = unit.Manifest()
		}
		if d.Have, err = read(name); err != nil {
			return nil, err
		}
		switch digest, listed := written.Files[name]; {
		case d.Have == nil && d.Want == nil:
			continue
		case d.Have == nil:
			d.Status = Missing
		case d.Want == nil:
			d.Status, d.Foreign = Stale, !manifest.Matches(d.Have, digest)
		case bytes.Equal(bytes.ReplaceAll(d.Have, []byte("\r\n"), []byte("\n")), d.Want): // Git may check it out with CRLF
			continue
		default:
			d.Status, d.Foreign = Changed, !listed && name != manifest.Name
			d.Edited = listed && !manifest.Matches(d.Have, digest)
		}
		differences = append(differences, d)
	}
	return differences, nil
}

// Apply removes the differences. It changes nothing if that would replace a foreign file, and keeps a foreign stale one.
// It copies each edited file first, and notes the copy in the Backup of its difference.
func Apply(dir string, differences []Difference) error {
	if i := slices.IndexFunc(differences, func(d Difference) bool { return d.Foreign && d.Status == Changed }); i >= 0 {
		return problem.Errorf("%s was not written by pcgen, so nothing was changed", filepath.Join(dir, filepath.FromSlash(differences[i].Name))).
			WithRemedy("Move it, or choose another folder with --out")
	}
	if err := owner.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // no link inside the folder can lead a write out of it
	if err != nil {
		return err
	}
	defer root.Close()
	for i, d := range differences {
		if !d.Edited {
			continue
		}
		differences[i].Backup = freeBackupName(root, d.Name)
		if err := write(root, differences[i].Backup, d.Have); err != nil {
			return problem.Errorf("cannot back up your edit of %s: %w", filepath.Join(dir, d.Name), err).WithRemedy("Nothing was replaced")
		}
	}
	for _, d := range differences {
		if d.Status != Stale {
			err = write(root, d.Name, d.Want)
		} else if !d.Foreign {
			err = remove(root, d.Name)
		}
		if err != nil {
			return fmt.Errorf("in %s: %w", dir, err)
		}
	}
	return nil
}

// freeBackupName lies beside the file, and ends in a way that no host or compiler reads.
func freeBackupName(root *os.Root, name string) string {
	backup := name + ".bak"
	for n := 2; ; n++ {
		if _, err := root.Lstat(backup); err != nil {
			return backup
		}
		backup = fmt.Sprintf("%s.%d.bak", name, n)
	}
}

func makeFolder(root *os.Root, name string) error {
	if _, err := root.Stat(name); !errors.Is(err, fs.ErrNotExist) || name == "." {
		return err
	}
	if err := makeFolder(root, path.Dir(name)); err != nil {
		return err
	}
	if err := root.MkdirAll(name, 0o755); err != nil {
		return err
	}
	owner.Inherit(filepath.Join(root.Name(), name))
	return nil
}

// write does not use package atomicfile, which would follow a link out of the folder.
func write(root *os.Root, name string, data []byte) error {
	if err := makeFolder(root, path.Dir(name)); err != nil {
		return err
	}
	staged := fmt.Sprintf("%s.%d.tmp", name, os.Getpid())
	err := root.WriteFile(staged, data, 0o644)
	if err == nil {
		owner.Keep(filepath.Join(root.Name(), staged), filepath.Join(root.Name(), name))
		err = root.Rename(staged, name)
	}
	if err != nil {
		_ = root.Remove(staged) // the first error is the one to report
	}
	return err
}

func remove(root *os.Root, name string) error {
	err := root.Remove(name)
	for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return err
}
