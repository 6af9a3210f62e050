package main

import (
	"context"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/commands/review"
	"pcgen/internal/hosts"
)

func (p *program) reviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Keep or drop the lessons and Candidates that wait",
		Long: `Shows each lesson that pcgen has drawn from your words in this project, and then each of the Server's Candidates.
One key decides: keep it in the project's Memory, edit it, keep it just for you, or drop it.

Without a terminal, or with --json, it lists them with their ids. --keep makes a lesson about you a preference,
which is not shared. "all" means each lesson that no id names, and no Candidate.`,
		Example: "  pcgen review\n  pcgen review --keep 3f9a --drop all\n  pcgen review --json",
		Args:    cobra.NoArgs,
	}
	keep := cmd.Flags().StringArray("keep", nil, "keep this lesson, or approve this Candidate; give one for each `ID|all`")
	drop := cmd.Flags().StringArray("drop", nil, "drop this lesson, or reject this Candidate; give one for each `ID|all`")
	for _, flag := range []string{"keep", "drop"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, completeWaiting) // the flag exists
	}
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, _ []string) (cli.Result, error) {
		asJSON, _ := cmd.Flags().GetBool("json")
		return review.Run(ctx, m, review.Options{Keep: *keep, Drop: *drop, MayDraw: !asJSON})
	})
}

func completeWaiting(cmd *cobra.Command, _ []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
	hostName, _ := cmd.Flags().GetString("host")
	if selected, err := hosts.Select(hostName); err == nil {
		if m, err := memory.Of(cmd.Context(), selected, func(string) {}); err == nil {
			ids = review.Complete(cmd.Context(), m, prefix)
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
