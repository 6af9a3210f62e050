package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

func (p *program) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "pcgen",
		Short:         "Give coding agents project memory from a PowerContext Server",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		p.generateCommand(), p.diffCommand(), p.contractCommand(), p.policyCommand(),
		p.setupCommand(), p.rollbackCommand(), p.uninstallCommand(), p.doctorCommand(), p.serverCommand(),
		p.statusCommand(), p.memoryCommand(), p.recallCommand(), p.scopeCommand(), p.enableCommand(), p.disableCommand(), p.reportCommand(),
		mcpCommand(), hookCommand(),
	)
	return root
}

// group holds subcommands. It runs, because cobra would otherwise answer a mistyped one with help and exit 0.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

// version is the commit's tag, or its date and hash, as the Go tool stamps them.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
