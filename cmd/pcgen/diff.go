package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/problem"
	"pcgen/internal/safetext"
	"pcgen/internal/source"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what a change of the Server's API does to the tools",
		Long: `Say what happens to a plugin made from OLD when the Server runs NEW. Exit 1 means that something breaks.

Each is a file, a URL, or one of these words:
  embedded    the contract built into this pcgen
  server      the running Server's
  installed   the one that setup last used, with its policy; installed:HOST names the host`,
		Example: "  pcgen diff installed server\n  pcgen diff old.yaml new.yaml --markdown",
		Args:    cobra.ExactArgs(2),
	}
	policyPath := addPolicyFlag(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the findings as JSON")
	asMarkdown := cmd.Flags().Bool("markdown", false, "print the findings for a pull request")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		changes, err := compare(cmd.Context(), args, *policyPath)
		if err != nil && *asJSON {
			return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), map[string]any{"ok": false, "error": err.Error()}))
		} else if err != nil {
			return err
		}
		ok := !slices.ContainsFunc(changes.Findings, generator.Finding.Breaks)
		switch {
		case *asJSON:
			err = cli.PrintJSON(cmd.OutOrStdout(), struct {
				OK bool `json:"ok"`
				generator.Changes
			}{ok, changes})
		case *asMarkdown:
			printChangesAsMarkdown(cmd.OutOrStdout(), changes)
		default:
			err = printChanges(cmd.OutOrStdout(), changes)
		}
		if err == nil && !ok {
			return cli.ErrReported
		}
		return err
	}
	return cmd
}

func compare(ctx context.Context, names []string, policyPath string) (generator.Changes, error) {
	var contracts [2]generator.Input
	policy, err := readPolicy(policyPath)
	if err != nil {
		return generator.Changes{}, err
	}
	for i, name := range names {
		switch word, host, _ := strings.Cut(name, ":"); {
		case name == "embedded":
		case name == "server":
			contracts[i], err = servedContract(ctx, anyServer)
		case word == "installed":
			var used generator.Input
			if contracts[i], used, err = installedInputs(host); policy.Name == "" {
				policy = used
			}
		default:
			contracts[i], err = source.FileOrURL(ctx, name)
		}
		if err != nil {
			return generator.Changes{}, err
		}
	}
	return generator.Diff(contracts[0], contracts[1], policy)
}

// installedInputs gives what setup used for a host or, with none named, for every host that is set up.
func installedInputs(host string) (contract, policy generator.Input, err error) {
	names := hosts.Names()
	if host != "" {
		names = []string{host}
	}
	for _, name := range names {
		site, err := hosts.Locate(name)
		if err != nil {
			return contract, policy, err
		}
		choices, err := site.Choices()
		switch {
		case err != nil:
			return contract, policy, err
		case choices.Contract == nil:
		case contract.Name == "":
			contract, policy = generator.Input{Name: "installed:" + name, Data: choices.Contract}, installedPolicy(choices)
		case !slices.Equal(contract.Data, choices.Contract) || !slices.Equal(policy.Data, choices.Policy):
			return contract, policy, problem.BadInput(fmt.Errorf("the hosts were set up from different contracts or policies\nWrite %s or installed:%s", contract.Name, name))
		}
	}
	if contract.Name == "" {
		err = problem.BadInput(errors.New("this machine has no record of a setup\nRun 'pcgen setup HOST' first, or compare with embedded"))
	}
	return contract, policy, err
}

func verdict(changes generator.Changes) string {
	var broken []string
	for _, f := range changes.Findings {
		if f.Breaks() && !slices.Contains(broken, f.Subject) {
			broken = append(broken, f.Subject)
		}
	}
	versions := fmt.Sprintf("From API %s to %s", changes.OldVersion, changes.NewVersion)
	switch {
	case len(changes.Findings) == 0:
		return versions + ", nothing changes for the plugin."
	case len(broken) == 0:
		return versions + ", nothing breaks."
	}
	return versions + ", these break until the plugin is regenerated: " + strings.Join(broken, ", ") + "."
}

func printChanges(w io.Writer, changes generator.Changes) error {
	oneLine := strings.NewReplacer("\n", " ", "\t", " ")
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, f := range changes.Findings {
		cli.Printf(table, "%s\t%s\t%s: %s\n", f.Level, f.ID, oneLine.Replace(f.Subject), oneLine.Replace(f.Detail))
	}
	err := table.Flush()
	cli.Printf(w, "%s\n", oneLine.Replace(verdict(changes)))
	return err
}

func printChangesAsMarkdown(w io.Writer, changes generator.Changes) {
	cli.Printf(w, "### PowerContext API change\n\n%s\n", safetext.Markdown(verdict(changes)))
	if len(changes.Findings) > 0 {
		cli.Printf(w, "\n| Level | Subject | Change | Id |\n|---|---|---|---|\n")
	}
	for _, f := range changes.Findings {
		cli.Printf(w, "| %s | %s | %s | `%s` |\n", f.Level, safetext.Markdown(f.Subject), safetext.Markdown(f.Detail), f.ID)
	}
}
