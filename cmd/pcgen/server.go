package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/setup"
	"pcgen/internal/hosts"
	"pcgen/internal/localserver"
)

func (p *program) serverCommand() *cobra.Command {
	return group("server", "Run a personal Server on this machine",
		p.serverStartCommand(),
		p.setServerWork(&cobra.Command{Use: "stop", Short: "Stop the Server, until the next start", Example: "  pcgen server stop", Args: cobra.NoArgs},
			func(ctx context.Context, s localserver.Server, _ string) (cli.Result, error) {
				return orNone(s.Stop(ctx))
			}),
		p.setServerWork(&cobra.Command{Use: "status", Short: "Show whether the Server runs, and how; exit 1 if it does not", Example: "  pcgen server status --json", Args: cobra.NoArgs},
			func(ctx context.Context, s localserver.Server, _ string) (cli.Result, error) {
				return orNone(s.Status(ctx, setup.Sought(ctx, hosts.All())))
			}),
		p.setServerWork(&cobra.Command{Use: "token", Short: "Print the Server's token, for clients other than pcgen's", Example: "  pcgen server token", Args: cobra.NoArgs},
			func(_ context.Context, s localserver.Server, _ string) (cli.Result, error) {
				return orNone(s.Token())
			}),
		p.serverLogsCommand(),
		p.setServerWork(&cobra.Command{Use: "backup [FILE]", Short: "Copy the database, even while the Server runs", Example: "  pcgen server backup memory.db", Args: cobra.MaximumNArgs(1)},
			func(ctx context.Context, s localserver.Server, file string) (cli.Result, error) {
				return orNone(s.Backup(ctx, file))
			}),
		p.setServerWork(&cobra.Command{Use: "restore FILE", Short: "Start the Server on a backup, and keep the present data as another", Example: "  pcgen server restore memory.db", Args: cobra.MaximumNArgs(1)},
			func(ctx context.Context, s localserver.Server, file string) (cli.Result, error) {
				return orNone(s.Restore(ctx, file))
			}),
		p.serverUpgradeCommand(),
		p.setServerWork(&cobra.Command{Use: "uninstall", Short: "Remove the Server, its settings and its keys, and keep the data", Example: "  pcgen server uninstall", Args: cobra.NoArgs},
			func(ctx context.Context, s localserver.Server, _ string) (cli.Result, error) {
				return orNone(s.Uninstall(ctx))
			}),
		serverRunCommand(),
	)
}

// serverRunCommand is what start and the service manager run.
func serverRunCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "run", Hidden: true, Args: cobra.NoArgs, Annotations: startedByHosts}
	settings := cmd.Flags().String("env-file", "", "the Server's settings")
	_ = cmd.MarkFlagRequired("env-file") // the flag exists
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return localserver.Supervise(cmd.Context(), *settings) }
	return cmd
}

// orNone keeps a nil pointer from becoming a Result.
func orNone[T any, P interface {
	*T
	cli.Result
}](result P, err error) (cli.Result, error) {
	if result == nil {
		return nil, err
	}
	return result, err
}

func (p *program) setServerWork(cmd *cobra.Command, work func(ctx context.Context, s localserver.Server, arg string) (cli.Result, error)) *cobra.Command {
	return p.setWork(cmd, func(ctx context.Context, args []string) (cli.Result, error) {
		s, err := setup.Personal(tell)
		if err != nil {
			return nil, err
		}
		return work(ctx, s, strings.Join(args, ""))
	})
}

// addStartFlags adds those that setup has too.
func addStartFlags(cmd *cobra.Command) func() *localserver.Options {
	port := cmd.Flags().Uint16("port", 0, fmt.Sprintf("the Server's `PORT`, at first %d", localserver.DefaultPort))
	atLogin := cmd.Flags().Bool("at-login", true, "have the service manager start the Server at each login")
	return func() *localserver.Options {
		return &localserver.Options{Port: ifGiven(cmd, "port", port), AtLogin: ifGiven(cmd, "at-login", atLogin)}
	}
}

func (p *program) serverStartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "start",
		Short: "Start the Server, and install it first if need be",
		Long: `Starts the Server on this machine, or restarts it with the settings that you change. Settings are remembered.
A key is read from OPENAI_API_KEY or ANTHROPIC_API_KEY. A change of models is made on a copy of the data, and on any
failure the Server goes back to how it was. The plugins that use it gain or lose the tools that need a model.`,
		Example: `  pcgen server start
  pcgen server start --model gpt-5-mini --embeddings text-embedding-3-small
  pcgen server start --embeddings nomic-embed-text --embeddings-url http://127.0.0.1:11434/v1
  pcgen server start --model none`,
		Args: cobra.NoArgs,
	}
	var model, embeddings localserver.Model
	flags, options := cmd.Flags(), addStartFlags(cmd)
	flags.StringVar(&model.Name, "model", "", "learn from prompts with the model of this `NAME`, or with "+localserver.None)
	flags.StringVar(&model.URL, "model-url", "", "that model's OpenAI-compatible `URL`, unless OpenAI or Anthropic hosts it")
	flags.StringVar(&embeddings.Name, "embeddings", "", "match by meaning with the embedding model of this `NAME`, or with "+localserver.None)
	flags.StringVar(&embeddings.URL, "embeddings-url", "", "that model's OpenAI-compatible `URL`, unless OpenAI hosts it")
	set := flags.StringArray("set", nil, "give another of the Server's settings as `NAME=VALUE`, or remove it with no value")
	return p.setServerWork(cmd, func(ctx context.Context, s localserver.Server, _ string) (cli.Result, error) {
		o := options()
		o.Model, o.Embeddings, o.Set = model, embeddings, *set
		return orNone(setup.StartServer(ctx, s, *o, tell))
	})
}

func (p *program) serverLogsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "logs", Short: "Print the end of the Server's log", Example: "  pcgen server logs --limit 200", Args: cobra.NoArgs}
	limit := addLimitFlag(cmd, 50)
	return p.setServerWork(cmd, func(_ context.Context, s localserver.Server, _ string) (cli.Result, error) {
		return orNone(s.Logs(limit()))
	})
}

func (p *program) serverUpgradeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "upgrade", Short: "Move the Server and its data to a newer release, and regenerate the plugins", Example: "  pcgen server upgrade", Args: cobra.NoArgs}
	release := cmd.Flags().String("to", "", "the `RELEASE`, by default the one that this pcgen was built for")
	return p.setServerWork(cmd, func(ctx context.Context, s localserver.Server, _ string) (cli.Result, error) {
		summary := &setup.Summary{}
		return summary, summary.Upgrade(ctx, s, *release, tell)
	})
}
