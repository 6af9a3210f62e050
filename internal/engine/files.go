package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/owner"
)

const (
	privateFolder = 0o700
	privateFile   = 0o600
	lockTimeout   = 10 * time.Second
)

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}

// readFile gives nil when there is no such file.
func readFile(path string) (*string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, unlessMissing(err)
	}
	return new(string(data)), nil
}

func createFile(in struct{ Folder, Name, Text string }) (any, error) {
	if err := owner.MkdirAll(in.Folder, privateFolder); err != nil {
		return nil, err
	}
	path := filepath.Join(in.Folder, in.Name)
	defer owner.Inherit(path)
	return nil, os.WriteFile(path, []byte(in.Text), privateFile)
}

func replaceFile(in struct{ Path, Text string }) (any, error) {
	return nil, atomicfile.Write(in.Path, []byte(in.Text), privateFile)
}

func rename(in struct{ From, To string }) (any, error) { return nil, os.Rename(in.From, in.To) }

// remove tells whether the file was there.
func remove(path string) (bool, error) {
	err := os.Remove(path)
	return err == nil, unlessMissing(err)
}

// list gives a folder's regular files that start with the prefix or a dot.
func list(in struct{ Folder, Prefix string }) ([]map[string]any, error) {
	entries, err := os.ReadDir(in.Folder)
	files := []map[string]any{}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, in.Prefix) && name[0] != '.' {
			continue
		}
		// Another process may remove a file at any moment.
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, map[string]any{"name": entry.Name(), "mtimeMs": info.ModTime().UnixMilli()})
		}
	}
	return files, unlessMissing(err)
}

// lock waits for a lock file, and holds it until the script has finished.
func (p *port) lock(ctx context.Context, in struct{ Path string }) (any, error) {
	if err := owner.MkdirAll(filepath.Dir(in.Path), privateFolder); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(in.Path)
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", in.Path, err)
	}
	owner.Inherit(in.Path)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.locks[in.Path] = lock
	return nil, nil
}

// tryLock tells whether this script has the lock, which it then keeps.
func (p *port) tryLock(path string) (bool, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.locks[path] == nil {
		if err := owner.MkdirAll(filepath.Dir(path), privateFolder); err != nil {
			return false, err
		}
		p.locks[path] = flock.New(path)
	}
	return p.locks[path].TryLock()
}

// appendLog adds a line to a log. A full one replaces the one before it.
func appendLog(in struct{ Folder, Name, Line string }) (any, error) {
	const maxBytes = 256 << 10
	path := filepath.Join(in.Folder, in.Name)
	if info, err := os.Stat(path); err == nil && info.Size() > maxBytes {
		_ = os.Rename(path, path+".old") // another process may have done so
	}
	if err := owner.MkdirAll(in.Folder, privateFolder); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, privateFile)
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(in.Line)
	return nil, errors.Join(err, file.Close())
}
