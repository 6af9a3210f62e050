// Package project is what recall, scope, enable and disable do. The core decides, and this package puts it into words.
package project

import (
	"context"
	"fmt"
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

// locate gives the sites that a command acts on, and the working folder.
func locate(hosts []host.Host) ([]installed.Site, string, error) {
	env := platform.Current()
	if _, err := env.StateDir(); err != nil {
		return nil, "", problem.BadInput(err)
	}
	dir, err := WorkingDir()
	return installed.InUse(hosts, env), dir, err
}

// Connect gives the hosts' cores in the working folder, in the order of installed.Connect.
func Connect(ctx context.Context, hosts []host.Host) ([]installed.Core, error) {
	sites, dir, err := locate(hosts)
	if err != nil {
		return nil, err
	}
	return installed.Connect(ctx, sites, dir)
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
// A host's settings can move the state folder, so the choice is saved in each one that a plugin reads.
func Switch(ctx context.Context, hosts []host.Host, on bool) (cli.Result, error) {
	sites, dir, err := locate(hosts)
	if err != nil {
		return nil, err
	}
	cores := []installed.Core{installed.Site{Host: hosts[0], Env: platform.Current()}.DefaultCore().In(dir)}
	for _, site := range sites {
		core := site.DefaultCore().In(dir)
		cores = append(cores, core)
		// Connect fails for settings that came with the repository, which must not choose a file to write.
		if inProject := core.WithProjectSettings(); stateDir(inProject) != stateDir(core) {
			if _, err := inProject.Connect(ctx); err == nil {
				cores = append(cores, inProject)
			}
		}
	}
	var result Switched
	saved := map[string]bool{}
	for _, core := range cores {
		if dir := stateDir(core); !saved[dir] {
			saved[dir] = true
			if err := core.Run(ctx, "setEnabled", on, &result); err != nil {
				return nil, err
			}
		}
	}
	return result, nil
}

func stateDir(core installed.Core) string { return fmt.Sprint(core.Env.StateDir()) }
