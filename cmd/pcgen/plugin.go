package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"pcgen/internal/commands/plugin"
	"pcgen/internal/hosts"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
)

// startedByHosts marks a command that must never wait for an installer, as a turn or a login waits for it.
var startedByHosts = map[string]string{"started by hosts": "yes"}

func mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the pc_* tools to any MCP client, on standard input and output",
		Long: `Serves the tools for the project in the client's root, or else in the working folder. Such a client gets no
automatic recall, and its prompts are not captured.`,
		Example: "  pcgen mcp --dir ~/src/shop", Args: cobra.NoArgs, Annotations: startedByHosts,
	}
	hostName, dir := addHostFlag(cmd), cmd.Flags().String("dir", "", "the project's `FOLDER`")
	starter := cmd.Flags().String("started-by", "", "the `HOST` whose plugin this is")
	_ = cmd.Flags().MarkHidden("started-by") // the flag exists
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		selected, err := hosts.Select(cmp.Or(*starter, *hostName))
		if err != nil {
			return err
		}
		cores := make([]installed.Core, 1)
		if *starter != "" { // the plugin itself tells the user of bad settings
			if h, ok := selected[0].(host.Relayer); ok {
				h.CompleteEnvironment()
			}
			cores[0], err = installed.Sites(selected)[0].PluginCore()
		} else {
			cores, _, err = installed.Cores(cmd.Context(), selected, "")
		}
		if err != nil {
			return err
		}
		return plugin.Serve(cmd.Context(), cores[0], plugin.Options{IsStartedByHost: *starter != "", Dir: *dir})
	}
	return cmd
}

func hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "hook HOST",
		Short:   "Answer one event of a host; its plugin runs this",
		Example: `  echo '{"session_id": "1", "prompt": "Which port?"}' | pcgen hook gemini-cli`,
		Args:    cobra.ExactArgs(1), Annotations: startedByHosts,
		RunE: func(cmd *cobra.Command, args []string) error {
			site, err := hosts.Locate(args[0])
			var answer []byte
			if err == nil {
				answer, err = plugin.Hook(cmd.Context(), site, os.Stdin)
			}
			if err != nil {
				return errors.New(err.Error()) // never bad input, whose exit code would block the prompt
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", answer)
			return err
		},
	}
}
