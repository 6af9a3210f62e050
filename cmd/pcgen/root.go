package main

import "github.com/spf13/cobra"

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "pcgen",
		Short:         "Give coding agents project memory from a PowerContext Server",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(generateCommands()...)
	root.AddCommand(installCommands()...)
	root.AddCommand(doctorCommands()...)
	root.AddCommand(reportCommand())
	return root
}
