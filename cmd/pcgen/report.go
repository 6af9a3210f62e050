package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/report"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

const maxReportDays = 36500

func (p *program) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report",
		Short:   "Show how the advisor has been used",
		Example: "  pcgen report --days 7",
		Long:    "Sum up the advisor's calls on every host, ocAdvisor's included, from the records on this machine.",
		Args:    cobra.NoArgs,
	}
	days := cmd.Flags().Int("days", 30, "cover the last `N` days")
	return p.setWork(cmd, func(context.Context, []string) (cli.Result, error) {
		if *days < 1 || *days > maxReportDays {
			return nil, problem.BadInput(fmt.Errorf("--days is %d; give a number from 1 to %d", *days, maxReportDays))
		}
		files, err := report.Files(platform.Current())
		if err != nil {
			return nil, err
		}
		r, err := report.Read(files, time.Now(), *days)
		if err != nil {
			return nil, fmt.Errorf("cannot read the advisor's records: %w", err)
		}
		return r, nil
	})
}
