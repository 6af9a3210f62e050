package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/problem"
	"pcgen/internal/project"
)

func recallCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "recall QUERY",
		Short: "Print what a prompt in this folder would be given",
		Long: `Prints the block of project memory that the model would be given with QUERY as the prompt.
Secrets are removed from the query, as the plugin removes them. Nothing is captured or registered.`,
		Example: "  pcgen recall which database do we use",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, query := cmd.Context(), strings.Join(args, " ")
			if strings.TrimSpace(query) == "" {
				return problem.BadInput(errors.New("the query is blank"))
			}
			m, err := openMemory(ctx)
			if err != nil {
				return err
			}
			nothing := func(why string) error {
				cli.Printf(cmd.ErrOrStderr(), "Nothing is recalled: %s.\n", why)
				return nil
			}
			if !m.on() {
				return nothing(fmt.Sprintf("memory is off for %s. 'pcgen enable' turns it on", m.project))
			}
			limits, err := m.limits()
			if err != nil {
				return err
			}
			scope, err := m.project.FindScope(ctx, m.client, m.configuredScope(), m.choices)
			if err != nil {
				return err
			}
			if scope.Source == project.Unregistered {
				return nothing("the project has no Scope yet, and " + scope.How())
			}
			block, err := project.Recall(ctx, m.client, scope, query, limits)
			if err != nil {
				return err
			}
			if block == "" {
				return nothing("no Memory in " + scope.ID + " matches")
			}
			cli.Printf(cmd.OutOrStdout(), "%s\n", block)
			return nil
		},
	}
}

func (m *memory) limits() (limits project.Limits, err error) {
	const least, most = 512, 32768
	limits.Query, limits.MaxBytes = m.generator.RecallLimits()
	if text := m.client.Host.Setting("MAX_BYTES"); text != "" {
		if limits.MaxBytes, err = strconv.Atoi(text); err != nil || limits.MaxBytes < least || limits.MaxBytes > most {
			err = problem.BadInput(fmt.Errorf("%s must be a number from %d to %d, so recall is off", m.client.Host.Variable("MAX_BYTES"), least, most))
		}
	}
	return limits, err
}
