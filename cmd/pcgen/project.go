package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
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

--brief prints the briefing instead, which a conversation is given with its first prompt.
--file prints what the agent is given when it reads or edits that file, which need not exist.`,
		Example: "  pcgen recall which database do we use\n  pcgen recall --brief\n  pcgen recall --file src/chunks.py",
	}
	brief := cmd.Flags().Bool("brief", false, "print a new conversation's briefing")
	file := cmd.Flags().String("file", "", "print what opening the file at this `PATH` is given")
	cmd.MarkFlagsMutuallyExclusive("brief", "file")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch {
		case cmd.Flags().Changed("file") && (len(args) > 0 || strings.TrimSpace(*file) == ""):
			return errors.New("--file takes one path, and no query")
		case *file != "":
			return nil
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
		if strings.TrimSpace(query) == "" && !*brief && *file == "" {
			return nil, problem.BadInput(errors.New("the query is blank"))
		}
		cores, err := coresFor(ctx, *hostName)
		if err != nil {
			return nil, err
		}
		if *brief {
			return project.Brief(ctx, cores, tell)
		}
		if *file != "" {
			return project.ForFile(ctx, cores, *file, tell)
		}
		return project.Recall(ctx, cores, query, tell)
	})
}

func (p *program) scopeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scope",
		Short: "Show where this project's memory lies, or move it to an existing Scope",
		Long: `Shows the project in this folder, its Scope on the Server, and how that was found.

--bind attaches the project to a Scope that exists. Name it by its id, or by another project's name or remote, so
that a fork can share its parent's Memory. The choice is saved on this machine, for each of the hosts' Servers that
has the Scope, and outranks the Server's own binding from the next prompt on.

--join takes the project's entries along: it imports those that the other Scope lacks, and then binds the project to it.
The Scope that it leaves is not changed. In a terminal it shows the entries and asks. If it is cut off, run it again.`,
		Example: "  pcgen scope\n  pcgen scope --bind scp_1h1v9mws2s34ba4ajja1exyhf5\n  pcgen scope --bind upstream\n  pcgen scope --join upstream --dry-run",
		Args:    cobra.NoArgs,
	}
	bind := cmd.Flags().String("bind", "", "attach the project to the Scope with this `ID`, to that of a project or remote, or to the Server's \"default\"")
	unbind := cmd.Flags().Bool("unbind", false, "forget what --bind saved")
	join := cmd.Flags().String("join", "", "copy the project's entries into the Scope with this `ID`, or any other that --bind takes, and attach the project to it")
	dryRun, yes := cmd.Flags().Bool("dry-run", false, "print what --join would copy, and change nothing"), cmd.Flags().Bool("yes", false, "have --join not ask")
	cmd.MarkFlagsMutuallyExclusive("bind", "unbind", "join")
	hostName := addHostFlag(cmd)
	return p.setWork(cmd, func(ctx context.Context, _ []string) (cli.Result, error) {
		id := strings.TrimSpace(*bind + *join)
		for _, flag := range []string{"bind", "join"} {
			if id == "" && cmd.Flags().Changed(flag) {
				return nil, problem.BadInput(errors.New("--" + flag + " needs a Scope's id; 'powercontext scope list' shows them"))
			}
		}
		if *join == "" && (*dryRun || *yes) {
			return nil, problem.BadInput(errors.New("--dry-run and --yes need --join"))
		}
		cores, err := coresFor(ctx, *hostName)
		switch {
		case err != nil:
			return nil, err
		case *join != "":
			return memory.Among(cores, tell).Join(ctx, id, memory.ImportOptions{DryRun: *dryRun, Yes: *yes})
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
