// Package project is what recall, scope, enable and disable do. The core decides, and this package puts it into words.
package project

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Project is the same for every clone and worktree of a repository.
type Project struct {
	// ID is "git:" and the place of the remote, or "local:" and a digest of the folder.
	ID string `json:"project"`
	// Root is the top of the Git worktree, or else the working folder.
	Root    string `json:"root"`
	Enabled bool   `json:"enabled"`
	// OffAt is another folder than Root whose choice turns memory off here.
	OffAt string `json:"off_at,omitempty"`
	// OffBy is the file that turns memory off here, where no choice of this user's does.
	OffBy string `json:"off_by,omitempty"`
	// Waiting counts the prompts on this machine that the Server has yet to be sent.
	Waiting int `json:"waiting,omitempty"`
}

// WhyOff ends a sentence that says that memory is off.
func (p Project) WhyOff() string {
	if p.OffBy != "" {
		return ", by the file " + safetext.Line(p.OffBy)
	}
	if p.OffAt == "" {
		return ""
	}
	return ", by 'pcgen disable' in " + safetext.Line(p.OffAt)
}

// String names the project for a person, to whom a digest says nothing.
func (p Project) String() string {
	if !strings.HasPrefix(p.ID, "git:") {
		return safetext.Line(p.Root)
	}
	return safetext.Line(p.ID)
}

func (p Project) onOrOff() string {
	if p.Enabled {
		return "on"
	}
	return "off"
}

// WorkingDir has its links resolved, as a host sees it, whatever the shell calls it.
func WorkingDir() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// projectDir is the working folder, once it is known that the projects' choices can be found.
func projectDir() (string, error) {
	if _, err := platform.Current().StateDir(); err != nil {
		return "", problem.BadInput(err)
	}
	return WorkingDir()
}

// Cores is installed.Cores in the working folder.
func Cores(ctx context.Context, hosts []host.Host, tell func(string)) ([]installed.Core, error) {
	dir, err := projectDir()
	if err != nil {
		return nil, err
	}
	cores, notes, err := installed.Cores(ctx, hosts, dir)
	for _, note := range notes {
		tell(note)
	}
	return cores, err
}
