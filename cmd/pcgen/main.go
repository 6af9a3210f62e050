// Command pcgen generates, installs and checks PowerContext plugins for coding agents.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/problem"
	"pcgen/internal/safetext"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, rootCommand())
	stop()
	if err != nil && !errors.Is(err, cli.ErrReported) {
		fmt.Fprintln(os.Stderr, "pcgen:", safetext.Terminal(err.Error()))
	}
	os.Exit(cli.ExitCode(err))
}

// run marks whatever cobra refuses before a command starts as bad usage.
func run(ctx context.Context, root *cobra.Command) error {
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if started = err == nil; started {
			undoInterrupted(cmd)
		}
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		return problem.BadInput(fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath()))
	}
	return err
}

// undoInterrupted runs before every command. A failure stops only those that change an installation, which try again.
func undoInterrupted(cmd *cobra.Command) {
	for _, name := range hosts.Names() {
		if site, err := hosts.Locate(name); err == nil {
			if err := site.Recover(cmd.Context(), aside(cmd)); err != nil {
				aside(cmd)("Warning: " + err.Error())
			}
			return
		}
	}
}

// aside prints what is no part of a command's result.
func aside(cmd *cobra.Command) func(string) {
	return func(message string) { cli.Printf(cmd.ErrOrStderr(), "%s\n", message) }
}
