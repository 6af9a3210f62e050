package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/system/problem"
)

// meForm is what a memory command does with --me, and which of its own flags go with that.
type meForm struct {
	usage, example string
	flags          []string
	work           func(ctx context.Context, cmd *cobra.Command, m memory.Memory, args []string) (cli.Result, error)
}

var meForms = map[string]meForm{
	"add":  {"save it as your own preference, for all projects and no Server", `"Skip the closing summary."`, nil, addPreference},
	"edit": {"change a preference of your own; without an ID, open their file", "", []string{"text"}, editPreference},
	"list": {"list your own preferences", "", nil, func(ctx context.Context, _ *cobra.Command, m memory.Memory, _ []string) (cli.Result, error) {
		return m.ListPreferences(ctx)
	}},
	"forget": {"remove preferences of your own", "4b0d", nil, func(ctx context.Context, _ *cobra.Command, m memory.Memory, ids []string) (cli.Result, error) {
		return m.ForgetPreferences(ctx, ids)
	}},
}

func isForMe(cmd *cobra.Command) bool {
	isSet, _ := cmd.Flags().GetBool("me") // most commands have no such flag
	return isSet
}

// withMeFlag adds --me to a command that has such a form.
func withMeFlag(cmd *cobra.Command, work memoryWork) memoryWork {
	form, has := meForms[cmd.Name()]
	if !has {
		return work
	}
	cmd.Flags().Bool("me", false, form.usage)
	cmd.Example += strings.TrimRight("\n  pcgen memory "+cmd.Name()+" --me "+form.example, " ")
	checkArgs := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if isForMe(cmd) && cmd.Name() == "edit" && !cmd.Flags().Changed("text") && len(args) == 0 {
			return nil
		}
		return checkArgs(cmd, args)
	}
	return func(ctx context.Context, m memory.Memory, args []string) (cli.Result, error) {
		if !isForMe(cmd) {
			return work(ctx, m, args)
		}
		var err error
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if flag.Changed && !slices.Contains(append([]string{"me", "host", "json"}, form.flags...), flag.Name) {
				err = errors.New("--" + flag.Name + " does not go with --me, as a preference is only a text")
			}
		})
		if err != nil {
			return nil, problem.BadInput(err)
		}
		return form.work(ctx, cmd, m, args)
	}
}

func addPreference(ctx context.Context, _ *cobra.Command, m memory.Memory, args []string) (_ cli.Result, err error) {
	text := strings.Join(args, " ")
	if text == "-" {
		if text, err = intake.ReadText("-"); err != nil {
			return nil, problem.BadInput(err)
		}
	}
	return m.Prefer(ctx, text)
}

func editPreference(ctx context.Context, cmd *cobra.Command, m memory.Memory, ids []string) (cli.Result, error) {
	if text := cmd.Flags().Lookup("text"); text.Changed {
		return m.Prefer(ctx, text.Value.String(), ids...)
	} else if len(ids) > 0 {
		return m.EditPreference(ctx, ids[0])
	}
	return m.EditPreferences(ctx)
}
