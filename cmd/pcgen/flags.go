package main

import (
	"context"

	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/hosts"
	"pcgen/internal/installed"
	"pcgen/internal/source"
)

func addContractFlags(cmd *cobra.Command) *source.Choice {
	choice, flags := &source.Choice{}, cmd.Flags()
	flags.StringVar(&choice.FileOrURL, "contract", "", "read the contract from this `FILE|URL`, in place of the embedded one")
	flags.BoolVar(&choice.FromServer, "from-server", false, "read the contract from the running Server")
	flags.StringVar(&choice.Repository, "source", "", "read the contract from PowerContext's source at `OWNER/REPO|GIT_URL|DIR`")
	flags.StringVar(&choice.Ref, "ref", "", "the branch, tag or commit of --source, as a `REF`")
	cmd.MarkFlagsMutuallyExclusive("contract", "from-server", "source")
	return choice
}

// addContractReader adds the flags of a command that reads a contract for no host in particular.
func addContractReader(cmd *cobra.Command) func(context.Context) (generator.Input, error) {
	choice, hostName := addContractFlags(cmd), addHostFlag(cmd)
	return func(ctx context.Context) (generator.Input, error) {
		selected, err := hosts.Select(*hostName)
		if err != nil {
			return generator.Input{}, err
		}
		return choice.Read(ctx, installed.ServerOf(selected))
	}
}

func addPolicyFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("policy", "", "lay this policy `FILE` over the default")
}

func addHostFlag(cmd *cobra.Command) *string {
	name := cmd.Flags().String("host", "", "use the Server and the plan of this `HOST`, where hosts differ")
	_ = cmd.RegisterFlagCompletionFunc("host", cobra.FixedCompletions(hosts.Names(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return name
}

// ifGiven is nil for a flag that the command line does not have.
func ifGiven[T any](cmd *cobra.Command, flag string, value *T) *T {
	if cmd.Flags().Changed(flag) {
		return value
	}
	return nil
}
