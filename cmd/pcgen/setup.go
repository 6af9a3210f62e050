package main

import "github.com/spf13/cobra"

func installCommands() []*cobra.Command {
	return []*cobra.Command{rollbackCommand(), uninstallCommand()}
}
