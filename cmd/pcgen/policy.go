package main

import (
	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/policy"
)

func policyCommand() *cobra.Command {
	show := &cobra.Command{Use: "show", Short: "Print the effective policy, as a policy file", Args: cobra.NoArgs}
	path := addPolicyFlag(show)
	show.RunE = func(cmd *cobra.Command, _ []string) error {
		input, err := readPolicy(*path)
		if err != nil {
			return err
		}
		text, err := generator.EffectivePolicy(input)
		if err == nil {
			_, err = cmd.OutOrStdout().Write(text)
		}
		return err
	}
	schema := &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of policy files, for an editor", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(policy.Schema)
			return err
		},
	}
	return group("policy", "Work with the policy, which says what the tools are", show, schema)
}
