package main

import (
	"context"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/learn"
	"pcgen/internal/hosts"
)

func (p *program) learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn",
		Short: "Learn now from what you have typed in this project",
		Long: `Has your own model read the prompts of this project that the learner has not read yet, from all hosts. Each goes only to
the provider that it was typed to, and each request counts towards the cap of 30 a day. The lessons wait for 'pcgen review'.

With --history it reads past conversations, from the hosts' own files too. It first says what it would send where, and
asks. It starts with the newest, and if it is stopped, the same command goes on from there. No agent is given such a
lesson until you keep it.`,
		Example: "  pcgen learn\n  pcgen learn --history --dry-run\n  pcgen learn --history",
		Args:    cobra.NoArgs,
	}
	var o learn.Options
	cmd.Flags().BoolVar(&o.History, "history", false, "read this project's past conversations")
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "say what would be read, and send nothing to any model")
	cmd.Flags().BoolVar(&o.Yes, "yes", false, "do not ask before reading past conversations")
	cmd.Flags().BoolVar(&o.Retry, "retry", false, "let the models that have failed their trial sit it again")
	return p.setWork(cmd, func(ctx context.Context, _ []string) (cli.Result, error) {
		return learn.Run(ctx, hosts.All(), o, tell)
	})
}
