package project

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Switched is the result of enable and disable.
type Switched struct {
	Project
	// StillOn has the folders below Root in which an earlier enable keeps memory on.
	StillOn []string `json:"still_on,omitempty"`
	// StillOff has the clones, and the folders below Root, in which an earlier disable keeps memory off.
	StillOff []string `json:"still_off,omitempty"`
	// HostsOff names the hosts that stay off, as the user has not allowed what the project's files set for them.
	HostsOff []string `json:"hosts_off,omitempty"`
	// Mark is the file that keeps the folder off through a move.
	Mark string `json:"mark,omitempty"`
	// Unidentified says why only the folder was switched off, and not the project's other clones.
	Unidentified string `json:"unidentified"`
}

func (s Switched) Print(w io.Writer) {
	cli.Printf(w, "Memory is %s for %s, from the next prompt on.\n", s.onOrOff(), s.Project)
	for _, folder := range s.StillOff {
		cli.Printf(w, "It stays off in %s, where you disabled it.\n", safetext.Line(folder))
	}
	for _, name := range s.HostsOff {
		cli.Printf(w, "It stays off on %s, until you allow what this project's own files set for it.\n", name)
	}
	if s.Enabled {
		return
	}
	cli.Printf(w, "That covers everything below %s.\n", safetext.Line(s.Root))
	if s.Mark != "" {
		cli.Printf(w, "The file %s keeps it off through a move.\n", safetext.Line(s.Mark))
	}
	if filepath.Base(s.Mark) == ".pcgen-off" {
		cli.Printf(w, "Do not commit that file, or memory is off in every clone.\n")
	}
	for _, folder := range s.StillOn {
		cli.Printf(w, "It stays on in %s, where you enabled it.\n", safetext.Line(folder))
	}
	cli.Printf(w, "What the Server already holds stays there, and so does the history that 'pcgen log' shows. 'pcgen enable' turns memory on again.\n")
}

// switched also has what a disable must tell the user of.
type switched struct {
	Switched
	IsPlainFolder bool
}

var setEnabledCommand = installed.Command[bool, switched]("setEnabled")

// Enable turns memory on, and asks the user to allow what the project's own files set.
func Enable(ctx context.Context, hosts []host.Host, isAgreed bool, tell func(string)) (cli.Result, error) {
	dir, err := projectDir()
	if err != nil {
		return nil, err
	}
	var hostsOff []string
	for _, site := range append(installed.Sites(hosts), installed.Elsewhere(hosts)...) {
		staysOff, err := allowVariables(ctx, site, dir, isAgreed, tell)
		if err != nil {
			return nil, err
		}
		if staysOff && !slices.Contains(hostsOff, site.Host.Name()) {
			hostsOff = append(hostsOff, site.Host.Name())
		}
	}
	result, err := Switch(ctx, hosts, true, tell)
	if on, ok := result.(Switched); ok {
		on.HostsOff = hostsOff
		return on, nil
	}
	return nil, err
}

// Switch turns memory on or off for the project in the working folder. It needs no usable Server, settings or plan.
// A host's settings can move the state folder, so the choice is saved in each host's, also before it is set up.
func Switch(ctx context.Context, hosts []host.Host, on bool, tell func(string)) (cli.Result, error) {
	dir, err := projectDir()
	if err != nil {
		return nil, err
	}
	var result switched
	sites, saved := append(installed.Sites(hosts), installed.Elsewhere(hosts)...), map[string]bool{}
	for _, site := range sites {
		if core := site.DefaultCore().In(dir); !saved[core.StateDir()] {
			saved[core.StateDir()] = true
			if err := setEnabledCommand.Run(ctx, core, on, &result); err != nil {
				return nil, err
			}
		}
	}
	if err := switchInUsualFolder(ctx, sites[0].DefaultCore().In(dir), on, saved); err != nil {
		tell("Warning: a host that starts without XDG_STATE_HOME may not see this: " + problem.From(err).Cause.Error())
	}
	if result.Unidentified != "" {
		tell("Warning: other clones stay as they were, as " + safetext.Line(result.Unidentified) + ".")
	}
	if on {
		return result.Switched, nil
	}
	if result.Mark == "" {
		tell("Warning: " + safetext.Line(result.Root) + " cannot be written, so run 'pcgen disable' again if you move it.")
	}
	if err := checkObeyed(sites, result.IsPlainFolder); err != nil {
		return nil, err
	}
	return result.Switched, nil
}

// checkObeyed fails while a plugin is installed that would go on sending, now or after a move.
func checkObeyed(sites []installed.Site, isPlainFolder bool) error {
	var plugins, names []string
	for _, site := range sites {
		if site.IsFirstRelease() || isPlainFolder && site.PredatesFolderMarks() {
			plugins = append(plugins, site.Host.Program().Title+" in "+safetext.Line(site.Config))
			names = append(names, site.Host.Name())
		}
	}
	if plugins == nil {
		return nil
	}
	slices.Sort(names)
	return problem.Errorf("the choice is saved, but memory is not surely off: an earlier pcgen's plugin would not always obey it (%s)", strings.Join(plugins, "; ")).
		WithRemedy("Run 'pcgen setup %s' in a terminal that uses that config folder, and restart the host", strings.Join(slices.Compact(names), " "))
}

// switchInUsualFolder saves the choice where a host without XDG_STATE_HOME looks. An enable only lifts what is there.
func switchInUsualFolder(ctx context.Context, core installed.Core, on bool, saved map[string]bool) error {
	core.Env = core.Env.With(map[string]string{"XDG_STATE_HOME": ""})
	dir := core.StateDir()
	_, err := os.Stat(filepath.Join(dir, "projects.json"))
	if nothingToLift := on && err != nil; dir == "" || saved[dir] || nothingToLift {
		return nil
	}
	return setEnabledCommand.Run(ctx, core, on, nil)
}
