package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/history"
	"pcgen/internal/commands/memory"
)

func (p *program) logCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log [WORDS]",
		Short: "List your past conversations in this project",
		Long: `Lists the conversations that you have had in this project on this machine, the newest first, with the prompts
that hold WORDS, the commits that you made meanwhile, and the Handoff.

WHEN is a date, or words such as yesterday, tuesday or "2 weeks", in your time zone.`,
		Example: "  pcgen log\n  pcgen log watcher --since tuesday\n  pcgen log --since 2026-12-01 --until 2026-12-07",
	}
	since := cmd.Flags().String("since", "", "leave out what was typed before `WHEN`")
	until := cmd.Flags().String("until", "", "leave out what was typed after `WHEN`")
	all := cmd.Flags().Bool("all", false, "also look through the Server's prompts, which have no date, and may be a teammate's")
	limit := addLimitFlag(cmd, 10)
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, words []string) (cli.Result, error) {
		return history.Run(ctx, m, history.Options{
			Words: strings.Join(words, " "), Since: ifGiven(cmd, "since", since), Until: ifGiven(cmd, "until", until), Limit: limit(), All: *all,
		})
	})
}
