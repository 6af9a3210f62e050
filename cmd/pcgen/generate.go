package main

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/manifest"
	"pcgen/internal/outdir"
)

func generateCommands() []*cobra.Command {
	return []*cobra.Command{generateCommand(), diffCommand(), contractCommand(), policyCommand()}
}

func generateCommand() *cobra.Command {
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
	contractFlags, policyPath := addContractFlags(cmd), addPolicyFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		contract, err := contractFlags.read(cmd.Context(), anyServer)
		if err != nil {
			return err
		}
		policy, err := readPolicy(*policyPath)
		if err != nil {
			return err
		}
		g, err := generator.New(contract, policy, generator.Saved{})
		if err != nil {
			return err
		}
		unit, err := g.All()
		if err != nil {
			return err
		}
		for _, note := range g.Notes() {
			cli.Printf(cmd.ErrOrStderr(), "Note: %s\n", note)
		}
		dir := cmp.Or(*out, ".")
		differences, err := outdir.Compare(dir, unit)
		if err != nil {
			return err
		} else if *check {
			return printDifferences(cmd.OutOrStdout(), dir, differences)
		}
		if err := outdir.Apply(dir, differences); err != nil {
			return err
		}
		printWritten(cmd.OutOrStdout(), dir, unit, len(g.Tools()), differences)
		return nil
	}
	return cmd
}

func printWritten(w io.Writer, dir string, unit manifest.Unit, tools int, differences []outdir.Difference) {
	written := 0
	for _, d := range differences {
		switch {
		case d.Status != outdir.Stale:
			written++
			if d.Edited {
				cli.Printf(w, "Replaced %s, and your edit of it. Make such changes in a policy file.\n", filepath.Join(dir, d.Name))
			}
		case d.Foreign:
			cli.Printf(w, "Kept %s, which is no longer generated but was edited.\n", filepath.Join(dir, d.Name))
		default:
			cli.Printf(w, "Removed %s, which is no longer generated.\n", filepath.Join(dir, d.Name))
		}
	}
	outcome := "Wrote " + count(written, "file") + " in " + dir
	if written == 0 {
		outcome = dir + " is up to date"
	}
	cli.Printf(w, "%s: %s for API %s.\n", outcome, count(tools, "tool"), unit.Origin.ContractVersion)
}

func printDifferences(w io.Writer, dir string, differences []outdir.Difference) error {
	if len(differences) == 0 {
		cli.Printf(w, "%s is up to date.\n", dir)
		return nil
	}
	for _, d := range differences {
		if name := filepath.Join(dir, d.Name); d.Status == outdir.Changed {
			cli.Printf(w, "%s", udiff.Unified(name, name+" (generated)", strings.ReplaceAll(string(d.Have), "\r\n", "\n"), string(d.Want)))
		}
	}
	for _, d := range differences {
		cli.Printf(w, "%-8s %s\n", d.Status, filepath.Join(dir, d.Name))
	}
	cli.Printf(w, "%s is out of date. Run the same command without --check.\n", dir)
	return cli.ErrReported
}
