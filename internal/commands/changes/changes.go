// Package changes is what diff does: it finds the two contracts that a user names, and reports what the generator makes of them.
package changes

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/source"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Report is the result of diff.
type Report struct {
	generator.Changes
	Markdown bool `json:"-"`
}

// Compare compares the contracts that two arguments of diff name. "installed" and "server" mean those of the host that
// either argument names, or else of hostName, or else of any.
func Compare(ctx context.Context, names [2]string, policyPath, hostName string) (*Report, error) {
	policy, err := source.Policy(ctx, policyPath)
	if err != nil {
		return nil, err
	}
	var contracts [2]generator.Input
	var leftOut []string
	for i, name := range names {
		var selected []host.Host
		if selected, err = hosts.Select(cmp.Or(hostIn(name), hostName, hostIn(names[1-i]))); err != nil {
			return nil, err
		}
		switch {
		case name == "embedded":
		case name == "server":
			contracts[i], err = source.Choice{FromServer: true}.Read(ctx, installed.ServerOf(selected))
		case name == "installed" || strings.HasPrefix(name, "installed:"):
			var used generator.Input
			var lacking []string
			if contracts[i], used, lacking, err = installedInputs(selected); policy.Name == "" {
				policy, leftOut = used, lacking
			}
		default:
			contracts[i], err = source.FileOrURL(ctx, name)
		}
		if err != nil {
			return nil, err
		}
	}
	changes, err := generator.Diff(contracts[0], contracts[1], policy)
	if err != nil {
		return nil, err
	}
	return &Report{Changes: changes.Without(leftOut)}, nil
}

func hostIn(argument string) string {
	if name, found := strings.CutPrefix(argument, "installed:"); found {
		return name
	}
	return ""
}

// installedInputs gives what setup used for those of the hosts that are set up, and the tools that it left out of all.
func installedInputs(selected []host.Host) (contract, policy generator.Input, leftOut []string, err error) {
	for _, h := range selected {
		site, err := installed.Locate(h, platform.Current())
		if err != nil {
			return contract, policy, leftOut, err
		}
		choices, err := site.Choices()
		switch {
		case err != nil:
			return contract, policy, leftOut, err
		case choices.Contract == nil:
		case contract.Name == "":
			contract, policy = choices.UsedInputs("installed:" + h.Name())
			leftOut = choices.LeftOut.Tools
		case !slices.Equal(contract.Data, choices.Contract) || !slices.Equal(policy.Data, choices.Policy):
			return contract, policy, leftOut, problem.BadInput(problem.Errorf("the hosts were set up from different contracts or policies")).
				WithRemedy("Write %s or installed:%s", contract.Name, h.Name())
		default:
			leftOut = slices.DeleteFunc(leftOut, func(tool string) bool { return !slices.Contains(choices.LeftOut.Tools, tool) })
		}
	}
	if contract.Name == "" {
		err = problem.BadInput(problem.Errorf("this machine has no record of a setup")).WithRemedy("Run 'pcgen setup HOST' first, or compare with embedded")
	}
	return contract, policy, leftOut, err
}

// Err is not nil when something breaks.
func (r *Report) Err() error {
	if slices.ContainsFunc(r.Findings, generator.Finding.Breaks) {
		return cli.Finding("%s", verdict(r.Changes))
	}
	return nil
}

func (r *Report) Print(w io.Writer) {
	if r.Markdown {
		printAsMarkdown(w, r.Changes)
	} else {
		printAsText(w, r.Changes)
	}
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

func printAsText(w io.Writer, changes generator.Changes) {
	oneLine := strings.NewReplacer("\n", " ", "\t", " ")
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, f := range changes.Findings {
		cli.Printf(table, "%s\t%s\t%s: %s\n", f.Level, f.ID, oneLine.Replace(f.Subject), oneLine.Replace(f.Detail))
	}
	table.Flush()
	cli.Printf(w, "%s\n", oneLine.Replace(verdict(changes)))
}

func printAsMarkdown(w io.Writer, changes generator.Changes) {
	cli.Printf(w, "### PowerContext API change\n\n%s\n", safetext.Markdown(verdict(changes)))
	if len(changes.Findings) > 0 {
		cli.Printf(w, "\n| Level | Subject | Change | Id |\n|---|---|---|---|\n")
	}
	for _, f := range changes.Findings {
		cli.Printf(w, "| %s | %s | %s | `%s` |\n", f.Level, safetext.Markdown(f.Subject), safetext.Markdown(f.Detail), f.ID)
	}
}
