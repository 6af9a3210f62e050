package main

import (
	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/atomicfile"
)

func contractCommand() *cobra.Command {
	pull := &cobra.Command{
		Use:     "pull",
		Short:   "Print a contract as stable YAML, without its prose and examples",
		Example: "  pcgen contract pull --from-server -o openapi/powercontext.yaml",
		Args:    cobra.NoArgs,
	}
	flags := addContractFlags(pull)
	output := pull.Flags().StringP("output", "o", "", "write to this `FILE`")
	pull.RunE = func(cmd *cobra.Command, _ []string) error {
		contract, err := flags.read(cmd.Context(), anyServer)
		if err != nil {
			return err
		}
		text, err := generator.WireFacts(contract)
		if err != nil {
			return err
		}
		if *output != "" {
			return atomicfile.Write(*output, text, 0o644)
		}
		_, err = cmd.OutOrStdout().Write(text)
		return err
	}
	return group("contract", "Work with the Server's OpenAPI contract", pull)
}
