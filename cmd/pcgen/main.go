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
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, rootCommand())
	stop()
	if err != nil && !errors.Is(err, cli.ErrReported) {
		fmt.Fprintln(os.Stderr, "pcgen:", cli.Printable(err.Error()))
	}
	os.Exit(cli.ExitCode(err))
}

// run marks whatever cobra refuses before a command starts as bad usage.
func run(ctx context.Context, root *cobra.Command) error {
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		return cli.BadInput(fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath()))
	}
	return err
}
