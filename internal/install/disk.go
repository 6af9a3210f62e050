package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"pcgen/internal/system/owner"
)

const (
	publicFolder  fs.FileMode = 0o755
	privateFolder fs.FileMode = 0o700
)

// disk makes every write of the installer, so that tests can fail or kill the process at each one.
// Unlike package atomicfile it can stage many files before it renames any, under names that the backup records.
type disk struct {
	intercept func(operation string, do func() error) error
}

func (d disk) do(operation string, do func() error) error {
	if d.intercept != nil {
		return d.intercept(operation, do)
	}
	return do()
}

// create writes a file that must not exist, with the folders that it needs. It belongs to the owner of its folder.
func (d disk) create(path string, c *content, folders fs.FileMode) error {
	if err := d.do("mkdir", func() error { return owner.MkdirAll(filepath.Dir(path), folders) }); err != nil {
		return err
	}
	if c.isLink() {
		err := d.do("link", func() error { return os.Symlink(string(c.data), path) })
		if err == nil {
			owner.Inherit(path)
		}
		return err
	}
	var file *os.File
	err := d.do("create", func() (err error) {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, c.mode)
		return err
	})
	if err != nil {
		return err
	}
	owner.Inherit(path)
	err = d.do("write", func() error { _, err := file.Write(c.data); return err })
	if err == nil && c.mode != publicFile { // the umask may narrow the default mode, but not one that the user chose
		err = d.do("chmod", func() error { return file.Chmod(c.mode) })
	}
	if err == nil {
		err = d.do("sync", file.Sync)
	}
	return errors.Join(err, file.Close())
}

// write replaces path in one step, by way of staged.
func (d disk) write(path, staged string, c *content, folders fs.FileMode) error {
	if err := d.remove(staged); err != nil {
		return err
	}
	if err := d.create(staged, c, folders); err != nil {
		return err
	}
	return d.rename(staged, path)
}

// rename puts a staged file in place. A file that it replaces passes its owner on.
func (d disk) rename(from, to string) error {
	owner.Keep(from, to)
	if err := d.do("rename", func() error { return os.Rename(from, to) }); err != nil {
		return err
	}
	d.syncFolder(filepath.Dir(to))
	return nil
}

// remove accepts a file that is gone already, also on a read-only file system.
func (d disk) remove(path string) error {
	if _, err := os.Lstat(path); isMissing(err) {
		return nil
	}
	if err := d.do("remove", func() error { return os.Remove(path) }); err != nil {
		return err
	}
	d.syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder orders renames across a power cut, where the system can: Windows cannot sync a folder.
func (d disk) syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = d.do("sync", folder.Sync)
		_ = folder.Close()
	}
}

// removeEmpty removes those of the folders that are empty, deepest first. A link is not a folder.
func (d disk) removeEmpty(folders []string) {
	for _, path := range slices.Backward(slices.Sorted(slices.Values(folders))) {
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			_ = d.do("rmdir", func() error { return os.Remove(path) })
		}
	}
}
