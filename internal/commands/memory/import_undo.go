package memory

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
)

// Undone is the result of import --undo. In a dry run, each list has what would be done.
type Undone struct {
	DryRun bool `json:"dry_run"`
	// Forgotten were added by the import, Restored forgotten, and Reverted given a pin, triggers or paths.
	Forgotten []undoneEntry `json:"forgotten"`
	Restored  []undoneEntry `json:"restored"`
	Reverted  []undoneEntry `json:"reverted"`
	// Kept were changed after the import.
	Kept []undoneEntry `json:"kept"`

	// limit is the most entries that are printed of each list, or 0 for all.
	limit int
}

type undoneEntry struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	Text string `json:"text"`
}

type doneBatch struct {
	Key     string
	Entries []struct {
		undoneEntry
		Outcome   string
		IsChanged bool
	}
}

type undoBatch struct {
	Key string   `json:"key"`
	IDs []string `json:"ids"`
}

var (
	lastImportCommand = installed.Command[installed.None, []doneBatch]("lastImport")
	undoImportCommand = installed.Command[undoBatch, installed.None]("undoImport")
)

func newUndone(isDryRun bool, batches ...doneBatch) *Undone {
	u := &Undone{DryRun: isDryRun, Forgotten: []undoneEntry{}, Restored: []undoneEntry{}, Reverted: []undoneEntry{}, Kept: []undoneEntry{}}
	for _, some := range batches {
		for _, one := range some.Entries {
			list := cmp.Or(map[string]*[]undoneEntry{"new": &u.Forgotten, "returning": &u.Forgotten, "dropped": &u.Restored}[one.Outcome], &u.Reverted)
			if one.IsChanged {
				list = &u.Kept
			}
			*list = append(*list, one.undoneEntry)
		}
	}
	return u
}

func (u *Undone) Print(w io.Writer) {
	verbs := []string{"Forgot", "Restored", "Changed back", "Left alone"}
	if u.DryRun {
		verbs = []string{"Would forget", "Would restore", "Would change back", "Would leave alone"}
	}
	lists, isEmpty := [][]undoneEntry{u.Forgotten, u.Restored, u.Reverted, u.Kept}, true
	for i, entries := range lists {
		if len(entries) == 0 {
			continue
		}
		isEmpty = false
		cli.Printf(w, "%s %s %s.\n", verbs[i], countEntries(len(entries)), []string{"that the import added", "that it forgot", "that it changed", "that someone has changed since"}[i])
		for at, one := range entries {
			if at == u.limit && at > 0 {
				cli.Printf(w, "  … and %d more, which --dry-run prints\n", len(entries)-at)
			}
			if !u.DryRun || at == u.limit && at > 0 {
				break
			}
			cli.Printf(w, "  %s  [%s] %s\n", shortID(one.ID), OneLine(one.Kind, 0), OneLine(one.Text, 0))
		}
	}
	if isEmpty {
		cli.Printf(w, "Nothing was taken back.\n")
	}
}

// UndoImport takes back the last import on this machine that changed the project's Memory.
func (m Memory) UndoImport(ctx context.Context, o ImportOptions) (cli.Result, error) {
	var batches []doneBatch
	if err := lastImportCommand.Run(ctx, m.Core, installed.None{}, &batches); err != nil {
		return nil, err
	} else if len(batches) == 0 {
		return nil, problem.Errorf("there is no import to take back").WithRemedy("Only the last one of this project on this machine can be, and only once. 'pcgen memory forget ID' forgets any entry.")
	}
	summary, asker := newUndone(true, batches...), cli.NewAsker(false)
	if o.DryRun {
		return summary, nil
	} else if asker.CanAsk() && !o.Yes {
		summary.limit = shownEntries
		if summary.Print(os.Stderr); !asker.ConfirmLoss(ctx, "Take the import back?") {
			return nil, errors.New("nothing was taken back")
		}
	}
	progress := cli.NewProgress(os.Stderr, "Undoing", len(slices.Concat(summary.Forgotten, summary.Restored, summary.Reverted, summary.Kept)))
	defer progress.End()
	for i, some := range batches {
		next := undoBatch{Key: some.Key, IDs: []string{}}
		for _, one := range some.Entries {
			next.IDs = append(next.IDs, one.ID)
		}
		if err := cmp.Or(ctx.Err(), undoImportCommand.Run(ctx, m.Core, next, nil)); err != nil {
			failure := problem.From(err)
			return newUndone(false, batches[:i]...), failure.WithRemedy("%s", strings.TrimSpace(failure.Remedy+"\nRun the same command again to take back the rest."))
		}
		progress.Add(len(some.Entries))
	}
	return newUndone(false, batches...), nil
}
