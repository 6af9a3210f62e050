package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/install"
	"pcgen/internal/setup"
	"pcgen/internal/source"
)

func (p *program) setupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup HOST",
		Short: "Generate the plugin and its Skill, and install them",
		Long: "Generate the plugin and its Skill, and install them in the host's config folder. No Server is needed.\n" +
			"Choices are remembered, so a later setup with no flags keeps them.",
	}
	flags, contract, policy := cmd.Flags(), addContractFlags(cmd), addPolicyFlag(cmd)
	serverURL := flags.String("server-url", "", "the Server's `URL`, for when the environment names none")
	insecure := flags.Bool("allow-insecure-http", false, "allow plain HTTP to that URL, though it is another machine")
	advisor := flags.Bool("advisor", false, "let the agent consult a stronger model; --advisor=false turns that off")
	reset := flags.Bool("reset", false, "forget the choices of earlier setups")
	hostFlags := map[string]*bool{}
	for _, h := range hosts.All() {
		for _, flag := range h.Flags() {
			hostFlags[flag.Name] = flags.Bool(flag.Name, false, flag.Usage)
		}
	}
	return p.changesInstallation(cmd, func() setup.Action {
		options := setup.Options{
			Policy: ifGiven(cmd, "policy", policy), ServerURL: ifGiven(cmd, "server-url", serverURL),
			AllowInsecureHTTP: ifGiven(cmd, "allow-insecure-http", insecure), Advisor: ifGiven(cmd, "advisor", advisor),
			HostFlags: map[string]bool{}, Reset: *reset,
		}
		if *contract != (source.Choice{}) || flags.Changed("contract") {
			options.Contract = contract
		}
		for name, on := range hostFlags {
			if flags.Changed(name) {
				options.HostFlags[name] = *on
			}
		}
		return options.Install
	})
}

func (p *program) rollbackCommand() *cobra.Command {
	return p.changesInstallation(&cobra.Command{
		Use:   "rollback HOST",
		Short: "Restore the previous installation",
		Long: fmt.Sprintf("Reverse the last setup or uninstall, with the choices that it remembered.\n"+
			"Each run goes one step further back, up to %d.", install.KeptBackups),
	}, func() setup.Action { return setup.Rollback })
}

func (p *program) uninstallCommand() *cobra.Command {
	return p.changesInstallation(&cobra.Command{
		Use:   "uninstall HOST",
		Short: "Remove pcgen's files and config edits",
		Long: "Remove pcgen's files and config edits, and restore what setup took over from PowerContext's own installer.\n" +
			"Memory stays on the Server. 'pcgen rollback HOST' brings the installation back.",
	}, func() setup.Action { return setup.Uninstall })
}

// changesInstallation completes a command that changes one host's installation. action is called once the flags are read.
func (p *program) changesInstallation(cmd *cobra.Command, action func() setup.Action) *cobra.Command {
	dryRun := cmd.Flags().Bool("dry-run", false, "show the changes, and make none")
	names := strings.Join(hosts.Names(), ", ")
	cmd.Long += "\n\nHOST is one of: " + names
	cmd.ValidArgs = hosts.Names()
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one host: %s", names)
		}
		return nil
	}
	return p.setWork(cmd, func(ctx context.Context, args []string) (cli.Result, error) {
		report := setup.NewReport(*dryRun)
		site, err := hosts.Locate(args[0])
		if err != nil {
			return report, err
		}
		return report, setup.Run(ctx, site, action(), report, tell)
	})
}
