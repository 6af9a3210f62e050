package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/commands/erase"
	"pcgen/internal/commands/memory"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/commands/setup"
	"pcgen/internal/commands/status"
	"pcgen/internal/hosts"
	"pcgen/internal/system/problem"
)

func (p *program) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Show whether memory works in this project",
		Example: "  pcgen status",
		Long: `Shows the project, whether memory is on, the Server, the entries, the open Handoffs, learning, what waits and the hosts.
It exits with 1 when memory is on but would not work. 'pcgen doctor' also starts each host, to see the plugin load.`,
		Args: cobra.NoArgs,
	}
	hostName := addHostFlag(cmd)
	return p.setWork(cmd, func(ctx context.Context, _ []string) (cli.Result, error) {
		cores, err := coresFor(ctx, *hostName)
		if err != nil {
			return nil, err
		}
		return status.Check(ctx, hosts.All(), cores)
	})
}

func (p *program) memoryCommand() *cobra.Command {
	return group("memory", "Read, correct, fill and export this project's Memory",
		p.listCommand(), p.searchCommand(), p.showCommand(), p.addCommand(), p.editCommand(),
		p.changeCommand("forget", "Stop entries from being recalled, without erasing them"),
		p.changeCommand("restore", "Bring forgotten entries back"),
		p.changeCommand("pin", "Put entries first in every briefing"),
		p.changeCommand("unpin", "Undo pin"),
		p.checkCommand(),
		p.eraseCommand(), p.importCommand(), p.exportCommand(), p.promptsCommand(), p.handoffsCommand(), p.openCommand())
}

type memoryWork func(ctx context.Context, m memory.Memory, args []string) (cli.Result, error)

// setMemoryWork is setWork on the project's Memory. A command that takes an ID completes it in the shell.
func (p *program) setMemoryWork(cmd *cobra.Command, work memoryWork) *cobra.Command {
	hostName := addHostFlag(cmd)
	open := func(ctx context.Context, tell func(string)) (memory.Memory, error) {
		selected, err := hosts.Select(*hostName)
		if err != nil {
			return memory.Memory{}, err
		}
		if isForMe(cmd) {
			return memory.Mine(selected, tell)
		}
		return memory.Of(ctx, selected, tell)
	}
	complete := func(cmd *cobra.Command, _ []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
		if m, err := open(cmd.Context(), func(string) {}); err == nil && isForMe(cmd) {
			ids = m.CompletePreference(cmd.Context(), prefix)
		} else if err == nil {
			ids = m.Complete(cmd.Context(), prefix, cmd.Name())
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
	if strings.Contains(cmd.Use, " ID") {
		cmd.ValidArgsFunction = complete
	}
	_ = cmd.RegisterFlagCompletionFunc("replaces", complete) // most commands lack the flag
	work = withMeFlag(cmd, work)
	return p.setWork(cmd, func(ctx context.Context, args []string) (cli.Result, error) {
		m, err := open(ctx, tell)
		if err != nil {
			return nil, err
		}
		return work(ctx, m, args)
	})
}

func addKindFlag(cmd *cobra.Command, usage string) *string {
	kind := cmd.Flags().String("kind", "", usage)
	_ = cmd.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions(memory.Kinds, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return kind
}

func addFieldFlags(cmd *cobra.Command, more string) func() memory.Fields {
	when := cmd.Flags().StringArray("when", nil, "about twelve `WORDS` that someone would type when it matters, and that the text lacks"+more)
	paths := cmd.Flags().StringArray("path", nil, "limit it to this file, folder or pattern; give one for each `PATH`"+more)
	replaces := cmd.Flags().String("replaces", "", "forget the entry with this `ID`, and take over its pin, paths and triggers")
	return func() memory.Fields {
		words := strings.Join(*when, ", ")
		return memory.Fields{When: ifGiven(cmd, "when", &words), Paths: *paths, Replaces: ifGiven(cmd, "replaces", replaces)}
	}
}

func (p *program) listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List the entries, the newest first", Example: "  pcgen memory list --kind constraint", Args: cobra.NoArgs}
	kind, all := addKindFlag(cmd, "list only this `KIND`"), cmd.Flags().Bool("all", false, "list the forgotten entries too")
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, _ []string) (cli.Result, error) {
		return m.List(ctx, *kind, *all)
	})
}

func (p *program) searchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "search QUERY", Short: "Find entries, as recall does", Example: "  pcgen memory search retry budget", Args: cobra.MinimumNArgs(1)}
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, args []string) (cli.Result, error) {
		query := strings.TrimSpace(strings.Join(args, " "))
		if query == "" {
			return nil, problem.BadInput(errors.New("the query is blank"))
		}
		return m.Search(ctx, query)
	})
}

func (p *program) showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Print one entry. The start of its id is enough", Example: "  pcgen memory show 7c1e", Args: cobra.ExactArgs(1)}
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, args []string) (cli.Result, error) {
		return m.Show(ctx, args[0])
	})
}

func (p *program) addCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "add TEXT", Short: `Save an entry, or standard input for "-"`, Args: cobra.MinimumNArgs(1),
		Example: `  pcgen memory add "We chose SQLite, since the tool must run offline."` + "\n" + `  pcgen memory add --kind constraint "Always use pnpm." --path web --when "install, add or upgrade a package, npm, yarn"` +
			"\n" + `  pcgen memory add "We moved to PostgreSQL, since we need replicas." --replaces 7c1e`,
	}
	kind := addKindFlag(cmd, "the entry's `KIND`, by default decision or that of the entry it replaces; a constraint is in every briefing")
	fields, pin := addFieldFlags(cmd, ""), cmd.Flags().Bool("pin", false, "pin it too")
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, args []string) (cli.Result, error) {
		text := strings.Join(args, " ")
		if text == "-" {
			var err error
			if text, err = intake.ReadText("-"); err != nil {
				return nil, problem.BadInput(err)
			}
		}
		return m.Add(ctx, *kind, text, fields(), *pin)
	})
}

func (p *program) editCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "edit ID", Short: "Change an entry, in $EDITOR unless a flag is given", Example: "  pcgen memory edit 7c1e --text \"Always use pnpm 10.\"\n  pcgen memory edit 7c1e --path web --path docs --when \"\"", Args: cobra.ExactArgs(1)}
	text, kind := cmd.Flags().String("text", "", "the whole new `TEXT`"), addKindFlag(cmd, "the new `KIND`")
	fields := addFieldFlags(cmd, `; "" clears them`)
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, args []string) (cli.Result, error) {
		return m.Edit(ctx, args[0], *kind, ifGiven(cmd, "text", text), fields())
	})
}

func (p *program) changeCommand(action, short string) *cobra.Command {
	cmd := &cobra.Command{Use: action + " ID...", Short: short, Example: "  pcgen memory " + action + " 7c1e", Args: cobra.MinimumNArgs(1)}
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, ids []string) (cli.Result, error) {
		return m.Change(ctx, action, ids)
	})
}

func (p *program) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Find entries that are out of date, or that repeat or contradict each other",
		Long: `Lists the entries that name a path which Git has moved or removed, those that say nearly the same, and the imported files that have changed.
It exits with 1 if there are any. --fix leaves alone what only this branch has moved or removed.
While learning is on, --fix also offers to have your own model write missing triggers and look for contradictions.`,
		Example: "  pcgen memory check\n  pcgen memory check --fix",
		Args:    cobra.NoArgs,
	}
	var o memory.CheckOptions
	cmd.Flags().BoolVar(&o.Fix, "fix", false, "go through the findings, and ask what to do with each")
	cmd.Flags().BoolVar(&o.Yes, "yes", false, "with --fix, ask nothing: give entries the new names of their moved files, and let your model write triggers and look for contradictions")
	cmd.Flags().BoolVar(&o.All, "all", false, "list the findings that you chose to keep too")
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, _ []string) (cli.Result, error) {
		return m.Check(ctx, o)
	})
}

func (p *program) eraseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "erase ID... | --matching TEXT | --project",
		Short: "Remove entries and prompts for good, from your own Server",
		Long: `Shows what would go, asks, and removes it with every version and copy, from the Server and from its backups. The Server
is away for some seconds, and prompts wait meanwhile. Only a Server that 'pcgen server' runs can be erased from.
With any other, it still cleans the history and the waiting prompts on this machine, and exits with 1.`,
		Example: "  pcgen memory erase 7c1e\n  pcgen memory erase --matching \"Jane Doe\" --dry-run\n  pcgen memory erase --project",
	}
	var o erase.Options
	flags := cmd.Flags()
	matching := flags.String("matching", "", "erase all that holds this `TEXT`, in any letter case; \"-\" reads it from standard input")
	flags.BoolVar(&o.AllProjects, "all-projects", false, "with --matching, look in every project")
	flags.BoolVar(&o.Project, "project", false, "erase all that the Server holds of this project")
	flags.BoolVar(&o.DryRun, "dry-run", false, "show what would go, and erase nothing")
	flags.BoolVar(&o.Yes, "yes", false, "erase without asking")
	flags.BoolVar(&o.DeleteBackups, "delete-backups", false, "delete each backup that cannot be cleaned, without asking")
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, ids []string) (cli.Result, error) {
		local, err := setup.Personal(tell)
		if err == nil && *matching == "-" {
			*matching, err = intake.ReadText("-")
		}
		if err != nil {
			return nil, problem.BadInput(err)
		}
		o.IDs, o.Matching = ids, ifGiven(cmd, "matching", matching)
		return erase.Run(ctx, m.Core, local, o, tell)
	})
}

func (p *program) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Save the entries of an export, Markdown, decision records or Claude Code's memory",
		Long: `Saves the entries that files hold, or standard input for "-". A folder means its tracked instruction files and decision
records. Run it again when they change: it adds what is new, and offers to forget what the main branch no longer says.
In a terminal it shows a summary and asks. Elsewhere it adds at once, and forgets only with --yes.`,
		Example: "  pcgen memory import .\n  pcgen memory import --dry-run docs/adr NOTES.md\n  pcgen memory import --undo",
	}
	kind, dryRun := addKindFlag(cmd, "give entries from Markdown this `KIND`"), cmd.Flags().Bool("dry-run", false, "print what would change, and change nothing")
	yes, undo := cmd.Flags().Bool("yes", false, "do not ask, and forget what the files no longer say"), cmd.Flags().Bool("undo", false, "take the last import back")
	feedback := cmd.Flags().String("feedback", "", "`WHOSE` Claude Code's feedback notes become: me, as your own preferences, or project")
	cmd.Args = func(cmd *cobra.Command, paths []string) error {
		if *feedback != "" && *feedback != memory.ForMe && *feedback != memory.ForProject {
			return errors.New("--feedback is me or project")
		}
		if !*undo {
			return cobra.MinimumNArgs(1)(cmd, paths)
		} else if len(paths) > 0 || *kind != "" {
			return errors.New("--undo takes no path and no --kind")
		}
		return nil
	}
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, paths []string) (cli.Result, error) {
		options := memory.ImportOptions{Kind: *kind, Feedback: *feedback, DryRun: *dryRun, Yes: *yes}
		if *undo {
			return m.UndoImport(ctx, options)
		}
		return m.Import(ctx, paths, options)
	})
}

func (p *program) exportCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "export", Short: "Print all entries, for import or for reading", Example: "  pcgen memory export > memory.jsonl", Args: cobra.NoArgs}
	format := cmd.Flags().String("format", "jsonl", "`FORMAT` is jsonl, or markdown to read")
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, _ []string) (cli.Result, error) {
		switch strings.ToLower(*format) {
		case "jsonl":
			return m.Export(ctx, false)
		case "markdown", "md":
			return m.Export(ctx, true)
		}
		return nil, problem.BadInput(errors.New("--format is jsonl or markdown"))
	})
}

func addLimitFlag(cmd *cobra.Command, value uint16) func() int {
	limit := cmd.Flags().Uint16("limit", value, "show the newest `N`")
	return func() int { return int(*limit) }
}

func (p *program) promptsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "prompts", Short: "Show the prompts that were captured, and those that wait", Example: "  pcgen memory prompts --limit 5", Args: cobra.NoArgs}
	limit := addLimitFlag(cmd, 20)
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, _ []string) (cli.Result, error) {
		return m.Prompts(ctx, limit())
	})
}

func (p *program) handoffsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "handoffs", Short: "List the Handoffs of all branches, the newest first", Example: "  pcgen memory handoffs --open", Args: cobra.NoArgs}
	limit := addLimitFlag(cmd, 10)
	open := cmd.Flags().Bool("open", false, "leave out those that are replaced, finished, closed or merged")
	closing := &cobra.Command{Use: "close NUMBER...", Short: "End Handoffs, so that nobody is offered them", Example: "  pcgen memory handoffs close 12", Args: cobra.MinimumNArgs(1)}
	cmd.AddCommand(p.setMemoryWork(closing, func(ctx context.Context, m memory.Memory, numbers []string) (cli.Result, error) {
		return m.CloseHandoffs(ctx, numbers)
	}))
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, _ []string) (cli.Result, error) {
		return m.Handoffs(ctx, limit(), *open)
	})
}

func (p *program) openCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "open", Short: "Open the Server's dashboard at this project", Example: "  pcgen memory open", Args: cobra.NoArgs}
	return p.setMemoryWork(cmd, func(ctx context.Context, m memory.Memory, _ []string) (cli.Result, error) { return m.Open(ctx) })
}
