package erase

import (
	"context"
	"fmt"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

var preferencesHoldingCommand = installed.Command[string, memory.Preferences]("preferencesHolding")

// Run erases from the project that core works in. Preferences are the person's own file, so it only names those that hold the text.
func Run(ctx context.Context, core installed.Core, local localserver.Server, o Options, tell func(string)) (cli.Result, error) {
	if err := o.check(); err != nil {
		return nil, problem.BadInput(err)
	}
	result, err := run(ctx, core, local, o, tell)
	if o.Matching == nil {
		return result, err
	}
	var held memory.Preferences
	unread := preferencesHoldingCommand.Run(ctx, core, *o.Matching, &held)
	switch report, _ := result.(*Report); {
	case unread != nil:
		tell("Warning: your preferences were not searched: " + unread.Error())
	case report != nil:
		report.Preferences, report.preferencesFile = held.Entries, held.File
	case len(held.Entries) > 0:
		tell(preferencesNote(held.File, held.Entries))
	}
	return result, err
}

func preferencesNote(file string, held []memory.Preference) string {
	lines := []string{fmt.Sprintf("Your preferences in %s hold the text too, and stay until you run 'pcgen memory forget --me ID':", safetext.Line(file))}
	for _, one := range held {
		lines = append(lines, fmt.Sprintf("  preference %s  %s", one.ID, memory.OneLine(one.Text, maxExcerpt)))
	}
	return strings.Join(lines, "\n")
}
