package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"pcgen/internal/host"
	"pcgen/internal/install"
)

func rollbackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rollback HOST",
		Short: "Restore the previous installation",
		Long: fmt.Sprintf("Reverse the last setup or uninstall, with the choices that it remembered.\n"+
			"Each run goes one step further back, up to %d.", install.KeptBackups),
	}
	return changing(cmd, func(site host.Site, r *changeReport) (*install.ChangeSet, error) {
		plan, err := site.PlanRollback()
		if errors.Is(err, install.ErrNoBackup) {
			err = fmt.Errorf("nothing to roll back in %s: %w", site.Config, err)
		}
		r.done, r.idle = "Rolled back the last change in", "Nothing to roll back in"
		return plan, err
	})
}
