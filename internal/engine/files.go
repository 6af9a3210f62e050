package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"pcgen/internal/atomicfile"
	"pcgen/internal/owner"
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

func remove(path string) (any, error) { return nil, unlessMissing(os.Remove(path)) }

// list gives a folder's regular files.
func list(folder string) ([]map[string]any, error) {
	entries, err := os.ReadDir(folder)
	files := []map[string]any{}
	for _, entry := range entries {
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
	p.locks = append(p.locks, lock)
	return nil, nil
}
