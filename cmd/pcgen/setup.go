package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pcgen/internal/host"
	"pcgen/internal/install"
	"pcgen/internal/server"
)

func installCommands() []*cobra.Command {
	return []*cobra.Command{setupCommand(), rollbackCommand(), uninstallCommand()}
}

func setupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup HOST",
		Short: "Generate the plugin and its Skill, and install them",
		Long: "Generate the plugin and its Skill, and install them in the host's config folder. No Server is needed.\n" +
			"Choices are remembered, so a later setup with no flags keeps them.",
	}
	flags := addSetupFlags(cmd)
	return changing(cmd, func(site host.Site, r *changeReport) (*install.ChangeSet, error) {
		choices, err := flags.choose(cmd, site)
		if err != nil {
			return nil, err
		}
		g, policy, err := generatorFor(choices)
		if err != nil {
			return nil, err
		}
		choices.Policy = policy
		units, err := g.Units(site.Host.Name())
		if err != nil {
			return nil, err
		}
		plugin := &pluginReport{ContractVersion: units[0].Origin.ContractVersion, Tools: g.Tools(), CapturePrompts: g.Captures()}
		if on, models := g.Advisor(site.Host.Name()); on {
			plugin.Advisor, plugin.AdvisorModels = true, models
		}
		if plugin.HostVersion, err = r.checkProgram(cmd, site.Host.Program()); err != nil {
			return nil, err
		}
		request := site.Request(units, choices, plugin.Advisor)
		plan, err := site.PlanSetup(request)
		if err != nil {
			return nil, err
		}

		endpoint, err := server.Find(savedServer(site, choices))
		if err != nil {
			r.Notices = append(r.Notices, "The plugin will reach no Server until you mend "+err.Error())
		}
		plugin.ServerURL, plugin.ServerURLFrom = endpoint.URL, endpoint.From
		r.Notices = append(r.Notices, slices.Concat(g.Notes(), site.Host.Notices(request))...)
		if slices.ContainsFunc(plan.Changes, func(c install.Change) bool { return c.Status == install.Upstreams }) {
			r.Notices = append(r.Notices, takeoverNotice(site.Host))
		}
		if site.Unrecorded() && slices.ContainsFunc(plan.Pending(), func(c install.Change) bool { return c.Kind == install.File }) {
			r.Notices = append(r.Notices, unrecordedNotice(site.Host))
		}
		r.Plugin, r.done, r.idle, r.closing = plugin, "Installed in", "Already up to date in", plugin.closing(site.Host)
		return plan, nil
	})
}

// checkProgram refuses a host that is too old. One that is absent or silent gets a notice, as it may be installed later.
func (r *changeReport) checkProgram(cmd *cobra.Command, program host.Program) (version string, err error) {
	found, err := program.Find(cmd.Context())
	switch {
	case err == nil:
		return found.Version.String(), nil
	case errors.Is(err, host.ErrTooOld):
		return "", fmt.Errorf("%w\nRun '%s', and try again", err, program.Upgrade)
	case errors.Is(err, host.ErrNotFound):
		r.Notices = append(r.Notices, fmt.Sprintf("Warning: %v. Install it with '%s'.", err, program.Install))
	default:
		r.Notices = append(r.Notices, fmt.Sprintf("Warning: %v, so its version was not checked.", err))
	}
	return "", nil
}
