package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/doctor"
	"pcgen/internal/doctor/claudecode"
	"pcgen/internal/doctor/opencode"
	"pcgen/internal/host"
	"pcgen/internal/hosts"
	"pcgen/internal/state"
)

const doctorDeadline = 2 * time.Minute

// probers has an entry for each host of the registry.
var probers = map[string]doctor.Prober{
	"opencode":    opencode.Prober{},
	"claude-code": claudecode.Prober{},
}

func doctorCommands() []*cobra.Command {
	return []*cobra.Command{doctorCommand(), recallCommand(), scopeCommand(), enableCommand(), disableCommand()}
}

func doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor [HOST]",
		Short: "Check that memory works, and say how to mend what does not",
		Long: `With a HOST, checks that host's installation without the Server: the real host loads the plugin.
Without one, checks every host that is set up, the Server, and each plugin against the Server.

It makes no model call, writes nothing to the Server and prints no key. Exit 1 means that a check failed.`,
		Example:   "  pcgen doctor\n  pcgen doctor opencode --json",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: hosts.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, cancel := context.WithTimeout(cmd.Context(), doctorDeadline)
			defer cancel()
			checks, err := diagnose(ctx, args)
			if err != nil {
				return err
			}
			if cmd.Context().Err() != nil {
				return context.Cause(cmd.Context())
			}
			report := doctor.NewReport(checks)
			if asJSON {
				err = cli.PrintJSON(cmd.OutOrStdout(), report)
			} else {
				report.Print(cmd.OutOrStdout(), term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "")
			}
			if err == nil && !report.OK {
				err = cli.ErrReported
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every check as JSON")
	return cmd
}

func diagnose(ctx context.Context, args []string) ([]doctor.Check, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if len(args) == 1 {
		site, err := hosts.Locate(args[0])
		if err != nil {
			return nil, err
		}
		return examine(ctx, site, dir).Checks, nil
	}
	sites, err := installedSites()
	if err != nil {
		return nil, err
	}
	var names []string
	var checks []doctor.Check
	var installations []doctor.Installation
	for _, site := range sites {
		installation := examine(ctx, site, dir)
		names, checks, installations = append(names, site.Host.Name()), append(checks, installation.Checks...), append(installations, installation)
	}
	summary := doctor.Pass("hosts", "set up: "+strings.Join(names, ", ")).Quiet()
	if len(sites) == 0 {
		summary = doctor.Warn("hosts", "no host is set up", fmt.Sprintf("Run 'pcgen setup HOST', where HOST is %s.", strings.Join(hosts.Names(), " or ")))
	}
	return append(append([]doctor.Check{summary}, checks...), doctor.Servers(ctx, installations, anyServer)...), nil
}

// installedSites lists the hosts that setup has been run for, even if their files have since been damaged.
func installedSites() (sites []host.Site, err error) {
	for _, name := range hosts.Names() {
		site, err := hosts.Locate(name)
		if err != nil {
			return nil, err
		}
		if removal, err := site.PlanUninstall(); err != nil || len(removal.Pending()) > 0 {
			sites = append(sites, site)
		}
	}
	return sites, nil
}

// examine plans the setup that a bare re-run would make, and has doctor judge the site by it.
func examine(ctx context.Context, site host.Site, dir string) doctor.Installation {
	s := doctor.Subject{Site: site, Dir: dir}
	s.PlanError = func() (err error) {
		if err = site.Recover(ctx, func(string) {}); err != nil {
			return err
		}
		var g *generator.Generator
		if g, s.Choices, err = remembered(site); err != nil {
			return err
		}
		s.Advisor, _ = g.Advisor(site.Host.Name())
		s.OptIn = g.OptIn()
		if s.Units, err = g.Units(site.Host.Name()); err == nil {
			s.Plan, err = site.PlanSetup(site.Request(s.Units, s.Choices, s.Advisor))
		}
		return err
	}()
	s.Compare = func(served []byte) ([]doctor.Break, error) { return breaks(s.Choices, served) }
	return doctor.Host(ctx, s, probers[site.Host.Name()])
}

// breaks compares the contract that setup used with the one that a Server runs, under the policy that setup used.
func breaks(choices state.Choices, served []byte) (found []doctor.Break, err error) {
	if choices.Contract == nil {
		return nil, errors.New("pcgen has no copy of the contract that setup used")
	}
	changes, err := generator.Diff(generator.Input{Name: "installed", Data: choices.Contract}, generator.Input{Name: "/openapi.json", Data: served}, installedPolicy(choices))
	for _, finding := range changes.Findings {
		if finding.Breaks() {
			found = append(found, doctor.Break{User: finding.Subject, Why: finding.Detail})
		}
	}
	return found, err
}
