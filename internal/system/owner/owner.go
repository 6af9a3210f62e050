// Package owner keeps a user's files theirs when another user, such as root, runs pcgen in their home.
//
// Only root may give a file away, and some file systems have no owners. A refusal is therefore no error.
package owner

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Keep gives staged, a file that will be renamed to target, the owner of target. With no target yet, it is Inherit.
func Keep(staged, target string) {
	if info, err := os.Lstat(target); err == nil {
		copyOwner(staged, info)
	} else {
		Inherit(staged)
	}
}

// Inherit gives a file or folder that root has just made to the owner of the folder that it lies in.
func Inherit(path string) {
	if os.Geteuid() != 0 {
		return
	}
	if info, err := os.Stat(filepath.Dir(path)); err == nil {
		copyOwner(path, info)
	}
}

// MkdirAll is os.MkdirAll with Inherit for each folder that it makes.
func MkdirAll(dir string, perm fs.FileMode) error {
	if _, err := os.Stat(dir); errors.Is(err, syscall.ELOOP) {
		return err // os.MkdirAll would say "file exists"
	}
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
		return os.MkdirAll(dir, perm)
	}
	if err := MkdirAll(filepath.Dir(dir), perm); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, perm); err != nil {
		return err
	}
	Inherit(dir)
	return nil
}

// Touch makes an empty file with Inherit, unless one is there. It is for a file that a library would make, such as a lock,
// and leaves it to the library to report a failure.
func Touch(path string, perm fs.FileMode) {
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm); err == nil {
		Inherit(path)
		_ = file.Close()
	}
}
