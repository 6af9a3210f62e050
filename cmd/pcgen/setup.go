package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/setup"
	"pcgen/internal/hosts"
	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/source"
	"pcgen/internal/system/problem"
)

func (p *program) setupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup [HOST...]",
		Short: "Install the plugin in each host, and start a Server if asked",
		Long: "Generate the plugin and its Skill, and install them in each host that is named, or else in each that is found.\n" +
			"Choices are remembered, so a later setup keeps them.\n\n" +
			"It asks the Server which models it has, and leaves out the tools that would be of no use. Without --start-server it\n" +
			"also works with no Server and no network, and then goes by that Server's last answer, or offers all tools.",
		Example: "  pcgen setup --start-server\n  pcgen setup opencode --server-url https://memory.example.com",
	}
	startServer, startOptions := cmd.Flags().Bool("start-server", false, "also run 'pcgen server start', point the hosts at that Server, and run doctor"), addStartFlags(cmd)
	flags, contract, policy := cmd.Flags(), addContractFlags(cmd), addPolicyFlag(cmd)
	serverURL := flags.String("server-url", "", "the Server's `URL`, for when the environment names none")
	insecure := flags.Bool("allow-insecure-http", false, "allow plain HTTP to that URL, though it is another machine")
	advisor := flags.Bool("advisor", false, "let the agent consult a stronger model; --advisor=false turns that off")
	learn := flags.Bool("learn", false, "learn from what you type, with your own model; --learn=false turns that off for all hosts")
	reset := flags.Bool("reset", false, "forget the choices of earlier setups, except --learn")
	hostFlags := map[string]*bool{}
	for _, h := range hosts.All() {
		for _, flag := range h.Flags() {
			hostFlags[flag.Name] = flags.Bool(flag.Name, false, flag.Usage)
		}
	}
	return p.changesInstallation(cmd, func(ctx context.Context, summary *setup.Summary, named []host.Host) (err error) {
		start, selected := startOptions(), named
		if !*startServer && (start.Port != nil || start.AtLogin != nil) {
			return problem.BadInput(errors.New("--port and --at-login need --start-server"))
		}
		if named == nil {
			if selected, err = setup.Found(); err != nil {
				return err
			}
		}
		local, err := setup.Personal(tell)
		if err != nil {
			return err
		}
		isBare := flags.NFlag() == 0 && cli.IsTerminal(os.Stdin) && cli.IsTerminal(os.Stdout)
		if isBare && setup.LacksServer(ctx, selected, local) {
			*startServer = cli.Confirm(ctx, "No Server answers. Install one from PyPI if need be, and start it now and at each login?")
		}
		if !*startServer {
			start = nil
		}
		options := setup.Options{
			Policy: ifGiven(cmd, "policy", policy), ServerURL: ifGiven(cmd, "server-url", serverURL),
			AllowInsecureHTTP: ifGiven(cmd, "allow-insecure-http", insecure), Advisor: ifGiven(cmd, "advisor", advisor),
			Learn: ifGiven(cmd, "learn", learn), HostFlags: map[string]bool{}, Reset: *reset,
		}
		if earlier := setup.Installed(selected); named == nil && len(earlier) > 0 {
			options.Like = &earlier[0]
		}
		if *contract != (source.Choice{}) || flags.Changed("contract") {
			options.Contract = contract
		}
		for name, on := range hostFlags {
			if flags.Changed(name) {
				options.HostFlags[name] = *on
			}
		}
		return summary.Setup(ctx, selected, options, local, start, tell)
	})
}

func (p *program) rollbackCommand() *cobra.Command {
	return p.changesInstallation(&cobra.Command{
		Use:     "rollback HOST",
		Short:   "Restore the previous installation",
		Example: "  pcgen rollback opencode",
		Long: fmt.Sprintf("Reverse the last setup or uninstall, with the choices that it remembered.\n"+
			"Each run goes one step further back, up to %d.", install.KeptBackups),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one host: %s", strings.Join(hosts.Names(), ", "))
			}
			return nil
		},
	}, func(ctx context.Context, summary *setup.Summary, named []host.Host) error {
		return summary.Apply(ctx, named, setup.Rollback, tell)
	})
}

func (p *program) uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "uninstall HOST... | --all",
		Short:   "Remove pcgen's files and config edits",
		Example: "  pcgen uninstall codex --dry-run\n  pcgen uninstall --all",
		Long: "Remove pcgen's files and config edits, and restore what setup took over from PowerContext's own installer.\n" +
			"Memory stays on the Server. 'pcgen rollback HOST' brings the installation back.",
	}
	all := cmd.Flags().Bool("all", false, "uninstall from every host that is set up")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if *all == (len(args) > 0) {
			return fmt.Errorf("give either --all or the hosts to uninstall from: %s", strings.Join(hosts.Names(), ", "))
		}
		return nil
	}
	return p.changesInstallation(cmd, func(ctx context.Context, summary *setup.Summary, named []host.Host) error {
		if !*all {
			return summary.Apply(ctx, named, setup.Uninstall, tell)
		}
		local, err := setup.Personal(tell)
		if err != nil {
			return err
		}
		return summary.UninstallAll(ctx, local, tell)
	})
}

// changesInstallation completes a command whose arguments name hosts.
func (p *program) changesInstallation(cmd *cobra.Command, work func(ctx context.Context, summary *setup.Summary, named []host.Host) error) *cobra.Command {
	dryRun := cmd.Flags().Bool("dry-run", false, "show the changes, and make none")
	cmd.Long += "\n\nHOST is one of: " + strings.Join(hosts.Names(), ", ")
	cmd.ValidArgs = hosts.Names()
	if cmd.Args == nil {
		cmd.Args = cobra.ArbitraryArgs
	}
	return p.setWork(cmd, func(ctx context.Context, args []string) (cli.Result, error) {
		summary := &setup.Summary{IsOfOne: len(args) == 1, DryRun: *dryRun}
		var named []host.Host
		for _, name := range args {
			h, err := hosts.Find(name)
			if err != nil {
				return summary, err
			} else if !slices.Contains(named, h) {
				named = append(named, h)
			}
		}
		return summary, work(ctx, summary, named)
	})
}
