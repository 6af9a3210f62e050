package main

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/doctor"
	"pcgen/internal/hosts"
)

func (p *program) doctorCommand() *cobra.Command {
	return p.setWork(&cobra.Command{
		Use:   "doctor [HOST]",
		Short: "Check that memory works, and say how to mend what does not",
		Long: `With a HOST, checks that host's installation without the Server: the real host loads the plugin.
Without one, checks every host that is set up, the Server, and each plugin against the Server.

It calls no model but the Server's embedder, stores nothing and prints no key. Exit 1 means that a check failed.`,
		Example:   "  pcgen doctor\n  pcgen doctor opencode --json",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: hosts.Names(),
	}, func(ctx context.Context, args []string) (cli.Result, error) {
		name := strings.Join(args, "")
		selected, err := hosts.Select(name)
		if err != nil {
			return nil, err
		}
		report, err := doctor.Diagnose(ctx, selected, name == "")
		if err != nil {
			return nil, err
		}
		report.Colour = cli.IsTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
		return report, report.Err()
	})
}
