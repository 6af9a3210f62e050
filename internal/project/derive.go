// Package project identifies the project in a folder as the plugins do, and keeps the user's choices for it.
package project

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	maxIDLength = 256
	gitTimeout  = 10 * time.Second
)

// Project is the same for every clone and worktree of a repository.
type Project struct {
	// ID is "git:" and the place of the remote origin, or "local:" and a digest of the folder.
	ID string
	// Directory is where a host would be started, and Root the top of its Git worktree.
	Directory, Root string
}

// String names the project for a person, to whom a digest says nothing.
func (p Project) String() string {
	if strings.HasPrefix(p.ID, "local:") {
		return p.Root
	}
	return p.ID
}

// Identify finds the project that a folder belongs to.
func Identify(ctx context.Context, directory string) (Project, error) {
	// A host sees its working folder with links resolved, whatever the shell calls it.
	directory, err := filepath.EvalSymlinks(directory)
	if err != nil {
		return Project{}, err
	}
	paths, err := git(ctx, directory, "rev-parse", "--show-toplevel", "--git-common-dir")
	if err != nil || paths == "" {
		return Project{deriveID("", directory), directory, directory}, err
	}
	remote, err := git(ctx, directory, "config", "--get", "remote.origin.url")
	top, common, _ := strings.Cut(strings.TrimSuffix(paths, "\n"), "\n")
	main := top
	// Only a linked worktree has an absolute common folder, which lies in the main checkout.
	if parent, ok := strings.CutSuffix(common, "/.git"); ok && filepath.IsAbs(common) {
		main = parent
	}
	return Project{deriveID(remote, filepath.FromSlash(main)), directory, filepath.FromSlash(top)}, err
}

// git returns "" when Git is not installed or answers no.
func git(ctx context.Context, directory string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", directory}, args...)...)
	cmd.WaitDelay = time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_COMMON_DIR"
	})
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", fmt.Errorf("git did not say which project %s is in\nCheck that 'git status' works there", directory)
	case errors.Is(err, exec.ErrNotFound), errors.As(err, new(*exec.ExitError)):
		return "", nil
	}
	return string(output), err
}

var (
	separators = regexp.MustCompile(`[\\/]+`)
	gitSuffix  = regexp.MustCompile(`/?\.git$`)
)

func deriveID(remote, root string) string {
	host, path := splitRemote(strings.TrimSpace(remote))
	path = gitSuffix.ReplaceAllString(strings.Trim(separators.ReplaceAllString(path, "/"), "/"), "")
	if host == "" || path == "" {
		return "local:" + digest(root)
	}
	place := strings.ToLower(host) + "/" + path
	if utf8.RuneCountInString("git:"+place) > maxIDLength {
		return "git:sha256:" + digest(place)
	}
	return "git:" + place
}

// configuredID fits an id that the user gave into the Server's limit.
func configuredID(id string) string {
	if utf8.RuneCountInString(id) > maxIDLength {
		return "sha256:" + digest(id)
	}
	return id
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
