package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/commands/changes"
	"pcgen/internal/commands/outdir"
	"pcgen/internal/source"
	"pcgen/internal/system/atomicfile"
	"pcgen/policy"
)

func (p *program) generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Write every host's plugin to a folder, without installing it",
		Long: "Write every host's plugin and Skill, the plan as TypeScript, the Go routes and a reference page.\n" +
			"Only files that an earlier run wrote are replaced or removed.",
		Example: "  pcgen generate --from-server --out build/plugins\n  pcgen generate --check",
		Args:    cobra.NoArgs,
	}
	out := cmd.Flags().String("out", "out", "the `DIR` to write")
	check := cmd.Flags().Bool("check", false, "write nothing, print what differs, and exit 1 if anything does")
	readContract, policyPath := addContractReader(cmd), addPolicyFlag(cmd)
	return p.setWork(cmd, func(ctx context.Context, _ []string) (cli.Result, error) {
		contract, err := readContract(ctx)
		if err != nil {
			return nil, err
		}
		policy, err := source.Policy(ctx, *policyPath)
		if err != nil {
			return nil, err
		}
		return outdir.Generate(contract, policy, cmp.Or(*out, "."), *check, tell)
	})
}

func (p *program) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what a change of the Server's API does to the tools",
		Long: `Say what happens to a plugin made from OLD when the Server runs NEW. Exit 1 means that something breaks.

Each is a file, a URL, or one of these words:
  embedded    the contract built into this pcgen
  server      the running Server's
  installed   the one that setup last used, with its policy; installed:HOST names the host, and with it the Server`,
		Example: "  pcgen diff installed server\n  pcgen diff old.yaml new.yaml --markdown",
		Args:    cobra.ExactArgs(2),
	}
	policyPath, hostName := addPolicyFlag(cmd), addHostFlag(cmd)
	asMarkdown := cmd.Flags().Bool("markdown", false, "print the findings for a pull request")
	p.setWork(cmd, func(ctx context.Context, args []string) (cli.Result, error) {
		report, err := changes.Compare(ctx, [2]string(args), *policyPath, *hostName)
		if err != nil {
			return nil, err
		}
		report.Markdown = *asMarkdown
		return report, report.Err()
	})
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	return cmd
}

func (p *program) contractCommand() *cobra.Command {
	pull := &cobra.Command{
		Use:     "pull",
		Short:   "Print a contract as stable YAML, without its prose and examples",
		Example: "  pcgen contract pull --from-server -o openapi/powercontext.yaml",
		Args:    cobra.NoArgs,
	}
	readContract := addContractReader(pull)
	output := pull.Flags().StringP("output", "o", "", "write to this `FILE`")
	p.setWork(pull, func(ctx context.Context, _ []string) (cli.Result, error) {
		contract, err := readContract(ctx)
		if err != nil {
			return nil, err
		}
		text, err := generator.WireFacts(contract)
		if err != nil || *output == "" {
			return textOrError(text, err)
		}
		return textOrError(nil, atomicfile.Write(*output, text, 0o644))
	})
	return group("contract", "Work with the Server's OpenAPI contract", pull)
}

func (p *program) policyCommand() *cobra.Command {
	show := &cobra.Command{Use: "show", Short: "Print the effective policy, as a policy file", Example: "  pcgen policy show --policy team.yaml", Args: cobra.NoArgs}
	path := addPolicyFlag(show)
	p.setWork(show, func(ctx context.Context, _ []string) (cli.Result, error) {
		input, err := source.Policy(ctx, *path)
		if err != nil {
			return nil, err
		}
		return textOrError(generator.EffectivePolicy(input))
	})
	schema := &cobra.Command{Use: "schema", Short: "Print the JSON Schema of policy files, for an editor", Example: "  pcgen policy schema > policy.schema.json", Args: cobra.NoArgs}
	p.setWork(schema, func(context.Context, []string) (cli.Result, error) { return textOrError(policy.Schema, nil) })
	return group("policy", "Work with the policy, which says what the tools are", show, schema)
}

func textOrError(text []byte, err error) (cli.Result, error) {
	if err != nil {
		return nil, err
	}
	return cli.Text{Text: string(text)}, nil
}
