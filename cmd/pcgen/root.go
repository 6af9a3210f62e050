package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"pcgen"
)

func init() { cobra.EnableCommandSorting = false }

func (p *program) rootCommand(out io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:           "pcgen",
		Short:         "Give coding agents project memory from a PowerContext Server",
		Example:       "  pcgen setup --start-server\n  pcgen status",
		Version:       pcgen.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	section("Every day", p.statusCommand(), p.memoryCommand(), p.reviewCommand(), p.logCommand(), p.learnCommand(), p.recallCommand(), p.scopeCommand(), p.disableCommand(), p.enableCommand(), p.reportCommand())
	section("Installing and checking", p.setupCommand(), p.doctorCommand(), p.serverCommand(), p.rollbackCommand(), p.uninstallCommand())
	section("Generating from the contract", p.diffCommand(), p.generateCommand(), p.contractCommand(), p.policyCommand())
	section("Started by editors and hosts", mcpCommand(), hookCommand())
	// The completion command keeps the writer that it finds now.
	root.SetOut(out)
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  pcgen completion zsh"
	return root
}

// group holds subcommands. It runs, because cobra would otherwise answer a mistyped one with help and exit 0.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.Example, _, _ = strings.Cut(commands[0].Example, "\n")
	cmd.AddCommand(commands...)
	return cmd
}
