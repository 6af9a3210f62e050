package localserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/shirou/gopsutil/v4/disk"

	"pcgen/internal/system/problem"
)

const stagingPrefix = ".pcgen-staging-"

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

func filesIn(dir string, pattern ...string) []string {
	found, _ := filepath.Glob(filepath.Join(globEscaper.Replace(dir), filepath.Join(pattern...)))
	return found
}

// newStaging makes a folder for copies that are not whole yet. Each try has its own, since a migration can outlive a pcgen
// that was killed.
func newStaging(with settings) (string, error) {
	if err := os.MkdirAll(with.dataDir(), privateFolder); err != nil {
		return "", err
	}
	return os.MkdirTemp(with.dataDir(), stagingPrefix)
}

// strayNote names a part of a copy that lies outside the data folder.
func (s Server) strayNote() string { return s.path("stray") }

// sweep removes the copies that a command has left, also one that was killed.
func (s Server) sweep(dataDir string) (err error) {
	left := append(filesIn(dataDir, stagingPrefix+"*"), filesIn(dataDir, backupFolderName, stagingPrefix+"*")...)
	if stray, _ := os.ReadFile(s.strayNote()); strings.HasPrefix(filepath.Base(string(stray)), stagingPrefix) {
		left = append(left, string(stray))
	}
	for _, path := range append(left, s.strayNote()) {
		err = errors.Join(err, os.RemoveAll(path))
	}
	return err
}

// move is a rename that also works across disks.
func (s Server) move(from, to string) error {
	if os.Rename(from, to) == nil {
		return nil
	}
	part := filepath.Join(filepath.Dir(to), stagingPrefix+filepath.Base(to))
	if err := os.WriteFile(s.strayNote(), []byte(part), privateFile); err != nil {
		return err
	}
	defer os.Remove(part)
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err = errors.Join(err, target.Sync(), target.Close()); err != nil {
		return err
	}
	return os.Rename(part, to)
}

func sizeOf(database string) (size uint64) {
	for _, file := range []string{database, database + "-wal"} {
		if info, err := os.Stat(file); err == nil {
			size += uint64(info.Size())
		}
	}
	return size
}

// mustHaveRoom refuses a change before it stops the Server, which could not start again on a full disk.
func mustHaveRoom(ctx context.Context, with settings, sources ...string) error {
	// A migration keeps a copy, its own backup, an archive, the new database and a last copy. Going back takes two of the present one.
	const copies, spare = 5, 8 << 20
	largest := sizeOf(with.database())
	for _, source := range sources {
		largest = max(largest, sizeOf(source))
	}
	needed := copies*largest + 2*sizeOf(with.database()) + spare
	if usage, err := disk.UsageWithContext(ctx, with.dataDir()); err == nil && usage.Free < needed {
		return problem.Errorf("the disk of %s has %s free, and this needs %s", with.dataDir(), megabytes(usage.Free), megabytes(needed)).
			WithRemedy("Nothing was changed. Make room, and run the command again")
	}
	return nil
}

func megabytes(size uint64) string { return fmt.Sprintf("%d MB", size/1e6) }
