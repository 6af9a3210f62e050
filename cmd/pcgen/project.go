package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/project"
	"pcgen/internal/hosts"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
)

func (p *program) recallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "recall QUERY",
		Short: "Print what a prompt in this folder would be given",
		Long: `Prints the block of project memory that the model would be given with QUERY as the prompt.
It runs the plugin's own code, so secrets are removed from the query. Nothing is captured or registered.

--brief prints the briefing instead, which a conversation is given with its first prompt.`,
		Example: "  pcgen recall which database do we use\n  pcgen recall --brief",
	}
	brief := cmd.Flags().Bool("brief", false, "print a new conversation's briefing")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch {
		case !*brief:
			return cobra.MinimumNArgs(1)(cmd, args)
		case len(args) > 0:
			return errors.New("--brief takes no query, since the briefing is the same for every prompt")
		}
		return nil
	}
	hostName := addHostFlag(cmd)
	return p.setWork(cmd, func(ctx context.Context, args []string) (cli.Result, error) {
		query := strings.Join(args, " ")
		if strings.TrimSpace(query) == "" && !*brief {
			return nil, problem.BadInput(errors.New("the query is blank"))
		}
		cores, err := coresFor(ctx, *hostName)
		if err != nil {
			return nil, err
		}
		if *brief {
			return project.Brief(ctx, cores, tell)
		}
		return project.Recall(ctx, cores, query, tell)
	})
}

func (p *program) scopeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scope",
		Short: "Show where this project's memory lies, or attach it to an existing Scope",
		Long: `Shows the project in this folder, its Scope on the Server, and how that was found.

--bind attaches the project to a Scope that exists. Name it by its id, or by another project's name or remote, so
that a fork can share its parent's Memory. The choice is saved on this machine, for each of the hosts' Servers that
has the Scope, and outranks the Server's own binding from the next prompt on.`,
		Example: "  pcgen scope\n  pcgen scope --bind scp_1h1v9mws2s34ba4ajja1exyhf5\n  pcgen scope --bind upstream",
		Args:    cobra.NoArgs,
	}
	bind := cmd.Flags().String("bind", "", "attach the project to the Scope with this `ID`, to that of a project or remote, or to the Server's \"default\"")
	unbind := cmd.Flags().Bool("unbind", false, "forget what --bind saved")
	cmd.MarkFlagsMutuallyExclusive("bind", "unbind")
	hostName := addHostFlag(cmd)
	return p.setWork(cmd, func(ctx context.Context, _ []string) (cli.Result, error) {
		id := strings.TrimSpace(*bind)
		if id == "" && cmd.Flags().Changed("bind") {
			return nil, problem.BadInput(errors.New("--bind needs a Scope's id; 'powercontext scope list' shows them"))
		}
		cores, err := coresFor(ctx, *hostName)
		switch {
		case err != nil:
			return nil, err
		case id != "" || *unbind:
			return project.Bind(ctx, cores, id, tell)
		}
		return project.Show(ctx, cores, tell)
	})
}

func coresFor(ctx context.Context, hostName string) ([]installed.Core, error) {
	selected, err := hosts.Select(hostName)
	if err != nil {
		return nil, err
	}
	return project.Cores(ctx, selected, tell)
}

func (p *program) enableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "enable",
		Short:   "Turn memory on for this project",
		Example: "  pcgen enable",
		Long: `Turns memory on for the project in this folder, on every host, from the next prompt on.
It is needed after 'pcgen disable', and in every project when the policy makes projects opt-in.

If the project's own files name a Server, a Scope or a proxy, it shows them and asks. Until you allow them, the host that reads them stays off.`,
		Args: cobra.NoArgs,
	}
	yes := cmd.Flags().Bool("yes", false, "allow what the project's own files set, without asking")
	return p.setWork(cmd, func(ctx context.Context, _ []string) (cli.Result, error) {
		return project.Enable(ctx, hosts.All(), *yes, tell)
	})
}

func (p *program) disableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "disable",
		Short:   "Turn memory off for this project",
		Example: "  pcgen disable",
		Long: `Turns memory off for the project in this folder, in all its clones and in every folder below,
on every host, from the next prompt on. The plugin then sends the Server nothing from there, and prompts that were
waiting are dropped. What the Server already holds stays there.`,
		Args: cobra.NoArgs,
	}
	return p.setWork(cmd, func(ctx context.Context, _ []string) (cli.Result, error) {
		return project.Switch(ctx, hosts.All(), false, tell)
	})
}
