// Package atomicfile writes a file so that a reader, a crash or a full disk finds the old text or the new, never a part.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"

	"pcgen/internal/system/owner"
)

// openStream matches the names of files that a process has open. Replacing one would leave the process with the old file.
var openStream = regexp.MustCompile(`^/(dev/(stdout$|stderr$|fd/)|proc/)`)

// Write is os.WriteFile by way of a rename. It writes through links, and an existing file keeps its mode and owner.
// A new file has perm, less the umask. A device or a pipe, such as /dev/stdout, is written directly.
func Write(path string, data []byte, perm fs.FileMode) error {
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !existing.Mode().IsRegular() || openStream.MatchString(path):
		return os.WriteFile(path, data, perm)
	}
	err = replace(path, data, perm, existing)
	if errno, ok := errors.AsType[syscall.Errno](err); ok { // name the user's file, not the staged one
		return &fs.PathError{Op: "write", Path: path, Err: errno}
	}
	return err
}

func replace(path string, data []byte, perm fs.FileMode, existing fs.FileInfo) error {
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	if existing != nil {
		perm = existing.Mode().Perm()
	}
	staged := filepath.Join(filepath.Dir(target), ".pcgen-"+rand.Text()[:8]+".tmp")
	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	owner.Keep(staged, target)
	_, err = file.Write(data)
	if err == nil && existing != nil {
		err = file.Chmod(perm) // undoes the umask
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(staged, target)
}

// followLinks gives the file that path leads to, which need not exist yet. The caller has ruled out a loop.
func followLinks(path string) (string, error) {
	for {
		dir, name := filepath.Split(path) // not Dir, which would resolve ".." before the links
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		target, notLink := os.Readlink(path)
		if notLink != nil {
			return path, nil //nolint:nilerr // the end of the chain
		}
		if path = target; !filepath.IsAbs(target) {
			path = dir + string(filepath.Separator) + target
		}
	}
}
