package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/bom"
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

// modifiedAt gives milliseconds, or nil when there is no such file or folder.
func modifiedAt(path string) (*float64, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, unlessMissing(err)
	}
	return new(float64(info.ModTime().UnixMicro()) / 1000), nil
}

func readUTF16(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(bom.Reader(file))
	return string(data), err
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
	if err := owner.MkdirAll(filepath.Dir(in.Path), privateFolder); err != nil {
		return nil, err
	}
	return nil, atomicfile.Write(in.Path, []byte(in.Text), privateFile)
}

func rename(in struct{ From, To string }) (any, error) { return nil, os.Rename(in.From, in.To) }

// remove tells whether the file was there.
func remove(path string) (bool, error) {
	err := os.Remove(path)
	return err == nil, unlessMissing(err)
}

// list gives a folder's regular files that start with a dot, and those with the prefix that are not less than From.
func list(in struct{ Folder, Prefix, From string }) ([]map[string]any, error) {
	entries, err := os.ReadDir(in.Folder)
	files := []map[string]any{}
	for _, entry := range entries {
		if name := entry.Name(); (name < in.From || !strings.HasPrefix(name, in.Prefix)) && name[0] != '.' {
			continue
		} else if name[0] != '.' && entry.Type().IsRegular() {
			files = append(files, map[string]any{"name": name})
		} else if info, err := entry.Info(); err == nil && info.Mode().IsRegular() { // another process may have removed it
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

type lineCall struct{ Folder, Name, Line string }

// appendLog adds a line to a log. A full one replaces the one before it.
func appendLog(in lineCall) (any, error) {
	const maxBytes = 256 << 10
	path := filepath.Join(in.Folder, in.Name)
	if info, err := os.Stat(path); err == nil && info.Size() > maxBytes {
		_ = os.Rename(path, path+".old") // another process may have done so
	}
	return appendFile(in)
}

func appendFile(in lineCall) (any, error) {
	if err := owner.MkdirAll(in.Folder, privateFolder); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(in.Folder, in.Name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, privateFile)
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(in.Line)
	return nil, errors.Join(err, file.Close())
}
