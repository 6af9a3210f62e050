package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/platform"
	"pcgen/internal/problem"
	"pcgen/internal/project"
	"pcgen/internal/state"
)

func enableCommand() *cobra.Command {
	return switchCommand(true, &cobra.Command{
		Use:   "enable",
		Short: "Turn memory on for this project",
		Long: `Turns memory on for the project in this folder, on every host, from the next prompt on.
It is needed after 'pcgen disable', and in every project when the policy makes projects opt-in.`,
	})
}

func disableCommand() *cobra.Command {
	return switchCommand(false, &cobra.Command{
		Use:   "disable",
		Short: "Turn memory off for this project",
		Long: `Turns memory off for the project in this folder, on every host, from the next prompt on.
The plugin then sends the Server nothing from it. What the Server already holds stays there.`,
	})
}

func switchCommand(on bool, cmd *cobra.Command) *cobra.Command {
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		here, stateDir, err := currentProject(cmd.Context())
		if err != nil {
			return err
		}
		if err := here.Choose(cmd.Context(), stateDir, func(c *project.Choices) { c.Enabled = &on }); err != nil {
			return err
		}
		cli.Printf(cmd.OutOrStdout(), "Memory is %s for %s, from the next prompt on.\n", onOrOff(on), here)
		if !on {
			cli.Printf(cmd.OutOrStdout(), "What the Server already holds stays there. 'pcgen enable' turns memory on again.\n")
		}
		return nil
	}
	return cmd
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// currentProject returns the project in the working folder, and the folder that holds the choices for it.
func currentProject(ctx context.Context) (here project.Project, stateDir string, err error) {
	if stateDir, err = state.Dir(platform.Current()); err != nil {
		return here, "", problem.BadInput(err)
	}
	dir, err := os.Getwd()
	if err == nil {
		here, err = project.Identify(ctx, dir)
	}
	return here, stateDir, err
}
