package main

import (
	"github.com/spf13/cobra"

	"pcgen/internal/host"
	"pcgen/internal/install"
)

func uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall HOST",
		Short: "Remove pcgen's files and config edits",
		Long: "Remove pcgen's files and config edits, and restore what setup took over from PowerContext's own installer.\n" +
			"Memory stays on the Server. 'pcgen rollback HOST' brings the installation back.",
	}
	return changing(cmd, func(site host.Site, r *changeReport) (*install.ChangeSet, error) {
		r.done, r.idle = "Uninstalled from", "Nothing is installed in"
		return site.PlanUninstall()
	})
}
