package doctor

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/installed"
	"pcgen/internal/manifest"
	"pcgen/internal/system/selfcopy"
)

// Prober is the part of doctor that knows one host. Its check ids leave out the host's name.
type Prober interface {
	// Load has the real host load the plugin, with no model call, and returns what the plugin says of itself.
	// It leaves no process behind. Its error is shown, so it must not hold the host's raw output.
	Load(ctx context.Context, s Subject) (*PluginStatus, error)
	// Inspect makes the host's own checks. One with a host-neutral id replaces that check. plugin is nil when it was not loaded.
	Inspect(ctx context.Context, s Subject, plugin *PluginStatus) []Check
}

// Subject is one host's installation.
type Subject struct {
	installed.Site
	// Dir is the folder that doctor runs in. A project can add plugins and Skills of its own.
	Dir string
	// Advisor is whether setup turned the advisor on.
	Advisor bool
	// Units and Changes are what a bare setup would generate and change now. Both are nil when SetupError says why.
	Units      []manifest.Unit
	Changes    *install.ChangeSet
	SetupError error
	// Found is the host's executable. Its Version is nil when the host cannot be run.
	Found host.Found

	// generator made Units.
	generator *generator.Generator
	// compare finds what breaks between the contract that a plugin was made from and the one that a Server runs.
	compare func(served []byte) ([]Break, error)
}

// Installation is what the checks of one host found out, for those of the Server to go on from.
type Installation struct {
	Subject
	Plugin *PluginStatus
	Checks []Check

	// core reaches the Server as the plugin does.
	core installed.Core
	// scopeDrifted is set when the plugin cannot find Scopes as its Server wants.
	scopeDrifted bool
}

// Setup is the command that installs the host's files again, with the same choices.
func (s Subject) Setup() string { return "pcgen setup " + s.Host.Name() }

// Redact makes a line of the host's log fit to be shown.
func (s Subject) Redact(ctx context.Context, text string) string {
	return s.DefaultCore().Redact(ctx, text)
}

// origin is what the installed plugin was generated from. Without a plugin it is empty.
func (s Subject) origin() manifest.Origin {
	plugin, _ := s.PluginManifest()
	return plugin.Origin
}

// checkHost checks one installation, without the Server.
func checkHost(ctx context.Context, s Subject, prober Prober) Installation {
	found, checks := program(ctx, s.Host.Program())
	s.Found = found
	checks = append(checks, setupState(s), upstreamFiles(s))
	checks = append(checks, files(s, pluginPart)...)
	checks = append(checks, programCopy(s)...)
	plugin, loaded := load(ctx, s, prober)
	checks = append(checks, loaded)
	checks = append(checks, files(s, skillPart)...)
	checks = append(checks, settings(plugin))
	for _, own := range prober.Inspect(ctx, s, plugin) {
		checks = append(slices.DeleteFunc(checks, func(c Check) bool { return c.ID == own.ID }), own)
	}
	for i := range checks {
		checks[i].ID = s.Host.Name() + "." + checks[i].ID
	}
	return Installation{Subject: s, Plugin: plugin, Checks: checks}
}

func program(ctx context.Context, p host.Program) (host.Found, []Check) {
	found, err := p.Find(ctx)
	present := Pass("executable", found.Path)
	switch {
	case err == nil:
		return found, []Check{present, Pass("version", fmt.Sprintf("%s %s", p.Title, found.Version))}
	case errors.Is(err, host.ErrNotFound):
		absent := Fail("executable", err.Error(), fmt.Sprintf("Install %s with '%s', or add its folder to PATH.", p.Title, p.Install))
		return found, []Check{absent, Skip("version", "no executable").Quiet()}
	case errors.Is(err, host.ErrTooOld):
		return host.Found{Path: found.Path}, []Check{present, Fail("version", err.Error(), run(p.Upgrade))}
	}
	return found, []Check{present, Fail("version", err.Error(), fmt.Sprintf("Install a release of %s with '%s'.", p.Title, p.Install))}
}

// programCopy judges the pcgen that the host starts, if it starts one.
func programCopy(s Subject) []Check {
	const id = "program"
	switch _, err := exec.LookPath(s.Program()); {
	case s.Program() == "" || s.origin().Build == "":
		return nil
	case err != nil:
		return []Check{Fail(id, "the copy of pcgen that the host starts is missing: "+s.Program(), run(s.Setup()))}
	case !selfcopy.IsCurrent(s.Program()):
		return []Check{Warn(id, "the host starts another build of pcgen than this one", run(s.Setup()))}
	}
	return []Check{Pass(id, s.Program()).Quiet()}
}

func load(ctx context.Context, s Subject, prober Prober) (*PluginStatus, Check) {
	const id = "plugin.loads"
	title, build := s.Host.Program().Title, s.origin().Build
	switch {
	case s.Found.Version == nil:
		return nil, Skip(id, "needs a supported "+title)
	case build == "":
		return nil, Skip(id, "no plugin is installed").Quiet()
	}
	plugin, err := prober.Load(ctx, s)
	switch {
	case err != nil:
		return nil, failure(id, err)
	case plugin.Build != build:
		return plugin, Fail(id, fmt.Sprintf("%s runs build %s of the plugin, not the installed %s", title, plugin.Build, build),
			"Remove any other copy of the plugin. "+run(s.Setup()))
	}
	return plugin, Pass(id, fmt.Sprintf("%s loaded it, with %s", title, cli.Count(len(plugin.Tools), "tool")))
}

// settings repeats the plugin's own verdict, so that the rules are written once.
func settings(plugin *PluginStatus) Check {
	const id = "settings"
	if plugin == nil {
		return Skip(id, "only a loaded plugin can say").Quiet()
	}
	if len(plugin.Warnings) == 0 {
		return Pass(id, plugin.Summary())
	}
	var names, messages []string
	for _, warning := range plugin.Warnings {
		names, messages = append(names, warning.Setting), append(messages, warning.Message)
	}
	return Fail(id, strings.Join(messages, "\n"), "Correct or remove "+strings.Join(names, ", ")+".")
}

func run(command string) string { return "Run '" + command + "'." }

// BesideAnotherHook is for a host that runs all hooks of a prompt at once, and tells none what the others decide.
const BesideAnotherHook = "another hook gets each prompt too, and a prompt that it refuses is still searched for, though not stored"
