package releasetest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

const (
	homeFile = "home.tar.gz"
	// packedHome is the path that a home has while it lies in its archive.
	packedHome = "/home/released"
)

// What every recorded home holds.
const (
	// SavedServer is the URL that setup was given. It names no real machine: a test sets its own in the environment.
	SavedServer = "https://memory.team.test"
	// BoundServer and BoundScope stand for the Server and the Scope of BoundProject.
	BoundServer = "http://bound.team.test"
	BoundScope  = "scp_bound"
	// The projects, from the home folder. DisabledFolder is no Git repository.
	BoundProject    = "work/shop"
	DisabledProject = "work/payroll"
	DisabledFolder  = "work/diary"
)

// file is a file or a folder of a home.
type file struct {
	name string
	mode fs.FileMode
	text string
}

// Pack records these files and folders of a home as the release's. replacements are pairs of old and new text.
// It fails if the folder above the home is still named anywhere.
func (r Release) Pack(t testing.TB, home string, names []string, replacements ...string) {
	t.Helper()
	var files []file
	for _, root := range names {
		must(t, fs.WalkDir(os.DirFS(home), root, func(name string, entry fs.DirEntry, err error) error {
			must(t, err)
			info, err := entry.Info()
			must(t, err)
			var data []byte
			if !entry.IsDir() {
				data, err = os.ReadFile(filepath.Join(home, name))
			}
			files = append(files, file{name, info.Mode(), string(data)})
			return err
		}))
	}
	var packed bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	archive := tar.NewWriter(zipped)
	for _, f := range relocate(files, home, packedHome, replacements) {
		if strings.Contains(f.text, filepath.Dir(home)) {
			t.Fatalf("%s holds a path of this machine", f.name)
		}
		header := &tar.Header{Name: f.name, Mode: int64(f.mode.Perm()), Size: int64(len(f.text))}
		if f.mode.IsDir() {
			header.Typeflag = tar.TypeDir
		}
		must(t, archive.WriteHeader(header))
		_, err := io.WriteString(archive, f.text)
		must(t, err)
	}
	must(t, errors.Join(archive.Close(), zipped.Close()))
	r.write(t, homeFile, packed.Bytes())
}

// Unpack writes the release's home as if it had been made in the folder home, whose path must have no link in it.
// replacements are pairs of old and new text, such as BoundServer and a URL.
func (r Release) Unpack(t testing.TB, home string, replacements ...string) {
	t.Helper()
	packed, err := os.ReadFile(r.path(homeFile))
	must(t, err)
	zipped, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	var files []file
	for archive := tar.NewReader(zipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		data, err := io.ReadAll(archive)
		must(t, err)
		files = append(files, file{header.Name, header.FileInfo().Mode(), string(data)})
	}
	for _, f := range relocate(files, packedHome, home, replacements) {
		target := filepath.Join(home, f.name)
		must(t, os.MkdirAll(filepath.Dir(target), 0o755))
		if f.mode.IsDir() {
			must(t, os.MkdirAll(target, f.mode.Perm()))
		} else {
			must(t, os.WriteFile(target, []byte(f.text), f.mode))
		}
	}
}

// relocate rewrites all that depends on the home's path. It uses none of pcgen's code, so that a change there shows.
func relocate(files []file, from, to string, replacements []string) []file {
	pairs := append([]string{from, to}, replacements...)
	seen := map[string]bool{}
	for _, f := range files {
		for dir := f.name; dir != "." && !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			before, after := digest(from+"/"+dir), digest(to+"/"+dir)
			// The id of a project without a remote, and the name of a host's part of the state folder.
			pairs = append(pairs, "local:"+before, "local:"+after, "-"+before[:8], "-"+after[:8])
		}
	}
	// A backup holds the digests of files that have just changed, so go on until none does.
	for len(pairs) > 0 {
		replacer := strings.NewReplacer(pairs...)
		pairs = nil
		for i, f := range files {
			files[i] = file{replacer.Replace(f.name), f.mode, replacer.Replace(f.text)}
			if files[i].text != f.text {
				pairs = append(pairs, digest(f.text), digest(files[i].text))
			}
		}
	}
	return files
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
