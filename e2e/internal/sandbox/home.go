//go:build e2e

// Package sandbox runs real programs in a throwaway home with a cleared environment.
package sandbox

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Home is a user's home folder. Its programs see Env and nothing else.
type Home struct {
	Dir string
	Env map[string]string
	// root also holds the programs, projects and temporary files, so that Dir has only what a user's home would.
	root string
	// account is 0 for the one that runs the tests.
	account uint32
}

func NewHome(t testing.TB) *Home {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	Must(t, err)
	for _, name := range []string{"home", "bin", "tmp", "projects"} {
		Must(t, os.Mkdir(filepath.Join(root, name), 0o755))
	}
	h := &Home{Dir: filepath.Join(root, "home"), root: root}
	h.Env = map[string]string{
		"HOME":                h.Dir,
		"PATH":                filepath.Join(root, "bin") + ":/usr/bin:/bin",
		"TMPDIR":              filepath.Join(root, "tmp"),
		"DO_NOT_TRACK":        "1",
		"GIT_CONFIG_NOSYSTEM": "1",
		// Or a host's "git status" in the background could lock and rewrite the index while a test commits.
		"GIT_OPTIONAL_LOCKS": "0",
	}
	// A program that outlives its host would write into the folder while that is being removed.
	t.Cleanup(func() { linger(func() bool { return len(h.Running()) > 0 }) })
	git, err := exec.LookPath("git")
	Must(t, err)
	h.Link(t, "git", git)
	return h
}

// Link puts a program on the home's PATH.
func (h *Home) Link(t testing.TB, name, program string) {
	t.Helper()
	Must(t, os.Symlink(program, h.Program(name)))
}

// Program is where Link puts a program.
func (h *Home) Program(name string) string { return filepath.Join(h.root, "bin", name) }

// Path joins names to the home folder.
func (h *Home) Path(names ...string) string {
	return filepath.Join(append([]string{h.Dir}, names...)...)
}

// Folder makes an empty folder outside git.
func (h *Home) Folder(t testing.TB, name string) string {
	t.Helper()
	parent, err := os.MkdirTemp(filepath.Join(h.root, "projects"), "") //nolint:usetesting // it must last as long as a shared home
	Must(t, err)
	dir := filepath.Join(parent, name)
	Must(t, os.Mkdir(dir, 0o755))
	return dir
}

// Clone makes what cloning remote would leave, in a folder named "api". The remote is never contacted.
func (h *Home) Clone(t testing.TB, remote string) string {
	t.Helper()
	dir := h.Folder(t, "api")
	h.Git(t, dir, "init", "-q")
	h.Git(t, dir, "commit", "-q", "--allow-empty", "-m", "Start")
	h.Git(t, dir, "remote", "add", "origin", remote)
	return dir
}

// Worktree makes a linked worktree of a clone.
func (h *Home) Worktree(t testing.TB, clone string) string {
	t.Helper()
	dir := h.Folder(t, "linked")
	h.Git(t, clone, "worktree", "add", "-q", "--detach", dir)
	return dir
}

func (h *Home) Git(t testing.TB, dir string, args ...string) {
	t.Helper()
	h.Run(t, dir, "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@git.test"}, args...)...).OK(t)
}

// Write writes a file, and the folders above it.
func Write(t testing.TB, path, text string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(text), 0o644))
}

// ReadAll joins the files that match a pattern. A running program may remove one meanwhile.
func ReadAll(t testing.TB, pattern string) string {
	t.Helper()
	files, err := filepath.Glob(pattern)
	Must(t, err)
	var text []byte
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.IsDir() {
			text = append(text, ReadAll(t, filepath.Join(file, "*"))...)
			continue
		} else if err == nil && info.Mode().Type() == os.ModeSocket {
			continue
		}
		data, err := os.ReadFile(file)
		if !errors.Is(err, os.ErrNotExist) {
			Must(t, err)
		}
		text = append(text, data...)
	}
	return string(text)
}

// Root is the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

var otherRelease = flag.String("other-release", "", "a folder whose node_modules has a host to run in place of the pinned one")

// Pinned returns the path of a program below .tools. A missing one fails the test.
func Pinned(t testing.TB, name string) string {
	t.Helper()
	if *otherRelease != "" && strings.HasPrefix(name, "node_modules/") {
		path := filepath.Join(*otherRelease, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	path := filepath.Join(Root(), ".tools", name)
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		t.Fatalf("%s is not installed: run these tests through make", path)
	}
	return path
}

func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
