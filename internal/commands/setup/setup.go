// Package setup is what setup, rollback and uninstall do: plan a change to one host's installation, and show or apply it.
package setup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pcgen/generator"
	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/manifest"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/selfcopy"
)

var (
	followServerCommand = installed.Command[string, installed.None]("followServer")
	dropWaitingCommand  = installed.Command[installed.None, installed.None]("dropWaiting")
)

// Action plans a change to a site, and adds to the report what it alone knows.
type Action func(ctx context.Context, site installed.Site, r *Report) (*install.ChangeSet, error)

// run applies the action, or in a dry run only plans it. The report is filled in as far as the work got.
func run(ctx context.Context, site installed.Site, action Action, r *Report, tell func(string)) error {
	r.Host, r.ConfigDir = site.Host.Name(), site.Config
	if !r.DryRun {
		unlock, err := site.Lock(ctx, tell)
		if err != nil {
			return err
		}
		defer unlock()
	}
	changes, err := action(ctx, site, r)
	if err != nil {
		return err
	}
	if err := changes.Blocked(); err != nil {
		r.list(changes, install.Result{})
		return err
	}
	if ctx.Err() != nil { // once begun, a change runs to its end
		return errors.New("interrupted; nothing was changed")
	}
	var result install.Result
	if !r.DryRun {
		if r.beforeChange != nil {
			if err := r.beforeChange(); err != nil {
				return err
			}
		}
		if result, err = changes.Apply(); err != nil {
			return err
		}
		if err := site.SettleProgram(); err != nil {
			r.Notices = append(r.Notices, "Warning: "+err.Error())
		}
		if r.afterChange != nil {
			if err := r.afterChange(); err != nil {
				r.Notices = append(r.Notices, "Warning: bindings and waiting prompts did not follow to the new address: "+err.Error())
			}
		}
	}
	r.Changed, r.finished = len(changes.Pending())+len(r.Changes) > 0, true
	r.list(changes, result)
	return nil
}

// Uninstall is an Action.
func Uninstall(ctx context.Context, site installed.Site, r *Report) (*install.ChangeSet, error) {
	r.headingIfChanged, r.headingIfNot = "Uninstalled from", "Nothing is installed in"
	r.beforeChange = func() error { return dropWaitingCommand.Run(ctx, site.DefaultCore(), installed.None{}, nil) }
	changes, err := site.PlanUninstall()
	if h, ok := site.Host.(leftoverReporter); ok && err == nil && len(changes.Pending()) > 0 {
		r.Notices = append(r.Notices, h.Leftovers(site.Config, changes)...)
	}
	return changes, err
}

// leftoverReporter is a host whose config can hold settings for the plugin that pcgen may not take back.
type leftoverReporter interface {
	// Leftovers has a notice for each that still has an effect after an uninstall.
	Leftovers(configDir string, changes *install.ChangeSet) []string
}

// Rollback is an Action.
func Rollback(_ context.Context, site installed.Site, r *Report) (*install.ChangeSet, error) {
	r.headingIfChanged, r.headingIfNot = "Rolled back the last change in", "Nothing to roll back in"
	changes, err := site.PlanRollback()
	if errors.Is(err, install.ErrNoBackup) {
		err = problem.Errorf("nothing to roll back in %s: %w", site.Config, err)
	}
	return changes, err
}

// Install is the Action of setup.
func (o Options) Install(ctx context.Context, site installed.Site, r *Report) (*install.ChangeSet, error) {
	r.headingIfChanged, r.headingIfNot = "Installed in", "Already up to date in"
	choices, err := o.choose(ctx, site, r)
	if err != nil {
		return nil, err
	}
	g, units, err := generate(ctx, site, &choices)
	if err != nil {
		return nil, err
	}
	before, _ := site.CoreOf(units).WithServer(ctx) // bad settings get a notice below
	isChanged, err := o.follow(ctx, site, before.Server, &choices)
	if err == nil && isChanged {
		g, units, err = generate(ctx, site, &choices)
	}
	if err != nil {
		return nil, err
	}
	core, serverErr := site.CoreOf(units).WithServer(ctx)
	if choices.LeftOut = o.unserved(ctx, g, core.Server, choices.LeftOut); !choices.LeftOut.Equal(units[0].Origin.LeftOut) {
		if g, units, err = generate(ctx, site, &choices); err != nil {
			return nil, err
		}
	}
	plugin := &pluginReport{ContractVersion: units[0].Origin.ContractVersion, Tools: g.Tools(), ToolsLeftOut: g.LeftOut(), CapturePrompts: g.Captures()}
	advisor, advisorModels := g.Advisor(site.Host.Name())
	if plugin.HostVersion, err = r.checkProgram(ctx, site.Host.Program()); err != nil {
		return nil, err
	}
	request := site.Request(units, choices, advisor)
	changes, err := site.PlanSetup(request, choices)
	if err != nil {
		return nil, err
	}
	if h, ok := site.Host.(host.AdvisorSwitch); ok && !advisor {
		if notice := h.AdvisorLeftOn(request, changes); notice != "" {
			request.Advisor, r.Notices = true, append(r.Notices, notice)
		}
	}
	if request.Advisor {
		plugin.Advisor, plugin.AdvisorModels = true, advisorModels
	}

	r.beforeChange = func() error { return site.UpgradeHome(ctx) }
	if site.Program() != "" && !selfcopy.IsCurrent(site.Program()) {
		r.beforeChange = func() error { return errors.Join(site.UpgradeHome(ctx), selfcopy.Place(site.Program())) }
		r.listProgram(site.Program())
	}

	if serverErr != nil {
		r.Notices = append(r.Notices, "The plugin will reach no Server until you mend this: "+serverErr.Error())
	}
	plugin.ServerURL, plugin.ServerURLFrom = core.Server.URL, core.Server.From
	plugin.site, plugin.server, plugin.mayLearn = site, core.Server, g.Learns()
	plugin.isPersonal = localserver.IsPersonal(core.Server, o.Local)
	if serverErr == nil && core.Server.URL != before.Server.URL && o.Local.Running {
		r.afterChange = func() error { return followServerCommand.Run(ctx, core, before.Server.URL, nil) }
	}
	r.Notices = append(r.Notices, slices.Concat(o.idleFlags(site.Host), g.Notes(), site.Host.Notices(request))...)
	if slices.ContainsFunc(changes.Changes, func(c install.Change) bool { return c.Status == install.FromUpstream }) {
		r.Notices = append(r.Notices, takeoverNotice(site.Host))
	}
	if site.Unrecorded() && slices.ContainsFunc(changes.Pending(), func(c install.Change) bool { return c.Kind == install.File }) {
		r.Notices = append(r.Notices, unrecordedNotice(site.Host))
	}
	r.Plugin = plugin
	return changes, nil
}

func generate(ctx context.Context, site installed.Site, choices *installed.Choices) (*generator.Generator, []manifest.Unit, error) {
	g, err := choices.NextGenerator(ctx)
	if err != nil {
		return nil, nil, err
	}
	units, err := g.Units(site.Host.Name())
	return g, units, err
}

// checkProgram refuses a host that is too old. One that is absent or silent gets a notice, as it may be installed later.
func (r *Report) checkProgram(ctx context.Context, program host.Program) (version string, err error) {
	found, err := program.Find(ctx)
	switch {
	case err == nil:
		return found.Version.String(), nil
	case errors.Is(err, host.ErrTooOld):
		return "", problem.From(err).WithRemedy("Run '%s', and try again", program.Upgrade)
	case errors.Is(err, host.ErrNotFound):
		r.Notices = append(r.Notices, fmt.Sprintf("Warning: %v. Install it with '%s'.", err, program.Install))
	default:
		r.Notices = append(r.Notices, fmt.Sprintf("Warning: %v, so its version was not checked.", err))
	}
	return "", nil
}
