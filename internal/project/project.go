// Package project is what recall, scope, enable and disable do. The core decides, and this package puts it into words.
package project

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/host"
	"pcgen/internal/installed"
	"pcgen/internal/platform"
	"pcgen/internal/problem"
	"pcgen/internal/safetext"
)

// Project is the same for every clone and worktree of a repository.
type Project struct {
	// ID is "git:" and the place of the remote origin, or "local:" and a digest of the folder.
	ID string `json:"project"`
	// Root is the top of the Git worktree, or else the working folder.
	Root    string `json:"root"`
	Enabled bool   `json:"enabled"`
}

// String names the project for a person, to whom a digest says nothing.
func (p Project) String() string {
	if strings.HasPrefix(p.ID, "local:") {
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

// Switched is the result of enable and disable.
type Switched struct{ Project }

func (s Switched) Print(w io.Writer) {
	cli.Printf(w, "Memory is %s for %s, from the next prompt on.\n", s.onOrOff(), s.Project)
	if !s.Enabled {
		cli.Printf(w, "What the Server already holds stays there. 'pcgen enable' turns memory on again.\n")
	}
}

// Switch turns memory on or off for the project in the working folder. It needs no usable Server, settings or plan.
// A host's settings can move the state folder, so the choice is saved in each host's, also before it is set up.
func Switch(ctx context.Context, hosts []host.Host, on bool) (cli.Result, error) {
	dir, err := projectDir()
	if err != nil {
		return nil, err
	}
	var result Switched
	saved := map[string]bool{}
	for _, site := range installed.Sites(hosts) {
		if core := site.DefaultCore().In(dir); !saved[core.StateDir()] {
			saved[core.StateDir()] = true
			if err := core.Run(ctx, "setEnabled", on, &result); err != nil {
				return nil, err
			}
		}
	}
	return result, nil
}
