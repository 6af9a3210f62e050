package memory

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// batch is how many entries one run of the core saves. Starting it takes about as long as saving three.
const batch = 50

// Imported is the result of import.
type Imported struct {
	DryRun bool `json:"dry_run"`
	// Added were saved or, in a dry run, would be.
	Added []intake.Entry `json:"added"`
	// Present, Forgotten and Edited count the entries that were skipped, as Memory has or had their words.
	Present   int `json:"present"`
	Forgotten int `json:"forgotten"`
	Edited    int `json:"edited"`
	// Pinned counts the entries that were there, and lacked only their pin.
	Pinned int `json:"pinned"`
	// Refused cannot be saved, and LeftOut are files that hold nothing in force.
	Refused []intake.Skip `json:"refused"`
	LeftOut []intake.Skip `json:"left_out"`
}

func (r *Imported) Print(w io.Writer) {
	verb := "Imported"
	if r.DryRun {
		verb = "Would import"
		for _, entry := range r.Added {
			cli.Printf(w, "%s  [%s] %s\n", safetext.Line(entry.Place), OneLine(entry.Kind, 0), OneLine(entry.Text, 0))
		}
	}
	for _, skip := range r.LeftOut {
		cli.Printf(w, "%s: left out, as %s\n", safetext.Line(skip.Place), skip.Reason)
	}
	for _, skip := range r.Refused {
		cli.Printf(w, "%s: refused, as %s\n", safetext.Line(skip.Place), skip.Reason)
	}
	parts := []string{verb + " " + countEntries(len(r.Added)) + "."}
	for i, count := range []int{r.Present, r.Forgotten, r.Edited, r.Pinned, len(r.Refused)} {
		if count > 0 {
			parts = append(parts, fmt.Sprintf([]string{"Already there: %d.", "Forgotten earlier: %d.", "Edited since: %d.", "Pinned again: %d.", "Refused: %d."}[i], count))
		}
	}
	cli.Printf(w, "%s\n", strings.Join(parts, " "))
}

// Import saves the entries in files and folders that Memory lacks. It reads them all before it saves one.
func (m Memory) Import(ctx context.Context, paths []string, kind string, dryRun bool) (cli.Result, error) {
	found, err := intake.Read(paths, kind, func(text string) (open intake.OpenText, err error) {
		err = withoutPrivateCommand.Run(ctx, m.Core, text, &open)
		return open, err
	})
	if err != nil {
		return nil, problem.BadInput(err)
	}
	m.warnOfKind(kind)
	for _, warning := range found.Warnings {
		m.Tell("Warning: " + safetext.Line(warning))
	}
	r := &Imported{DryRun: dryRun, Added: []intake.Entry{}, Refused: []intake.Skip{}, LeftOut: found.LeftOut}
	wanted, err := m.planImport(ctx, found.Entries, r)
	if err != nil {
		return nil, err
	}
	if dryRun {
		for _, one := range wanted {
			r.record(one, "")
		}
	} else if err := m.saveAll(ctx, wanted, r); err != nil {
		failure := problem.From(err)
		return r, failure.WithRemedy("%s", strings.TrimSpace(failure.Remedy+"\nRun the same command again to import the rest."))
	}
	if len(r.Refused) > 0 {
		return r, cli.Finding("%s could not be imported", countEntries(len(r.Refused)))
	}
	return r, nil
}

type importPlan struct {
	CanPin   bool
	Verdicts []struct {
		Outcome, Reason string
		Address         any
	}
}

var (
	withoutPrivateCommand = installed.Command[string, intake.OpenText]("withoutPrivate")
	planImportCommand     = installed.Command[[]draft, importPlan]("planImport")
	importEntriesCommand  = installed.Command[[]draft, []string]("importEntries")
)

type wantedEntry struct {
	intake.Entry
	address any
}

func (w wantedEntry) draft() draft { return draft{w.Kind, w.Text, w.Pinned, w.address} }

func (r *Imported) record(one wantedEntry, refusal string) {
	switch {
	case refusal != "":
		r.Refused = append(r.Refused, intake.Skip{Place: one.Place, Reason: refusal})
	case one.address != nil:
		r.Pinned++
	default:
		r.Added = append(r.Added, one.Entry)
	}
}

func (m Memory) planImport(ctx context.Context, entries []intake.Entry, r *Imported) (wanted []wantedEntry, err error) {
	drafts := make([]draft, len(entries))
	for i, entry := range entries {
		drafts[i] = wantedEntry{Entry: entry}.draft()
	}
	var plan importPlan
	if err := planImportCommand.Run(ctx, m.Core, drafts, &plan); err != nil {
		return nil, err
	}
	for i, verdict := range plan.Verdicts {
		switch one := (wantedEntry{entries[i], verdict.Address}); verdict.Outcome {
		case "present":
			r.Present++
		case "forgotten":
			r.Forgotten++
		case "edited":
			r.Edited++
		case "refused":
			r.record(one, verdict.Reason)
		default:
			wanted = append(wanted, one)
		}
	}
	if !plan.CanPin && slices.ContainsFunc(drafts, func(d draft) bool { return d.Pinned }) {
		m.Tell("Warning: this Server cannot pin entries, so they are imported without their pins.")
	}
	return wanted, nil
}

func (m Memory) saveAll(ctx context.Context, wanted []wantedEntry, r *Imported) error {
	progress := cli.NewProgress(os.Stderr, "Importing", len(wanted))
	defer progress.End()
	for some := range slices.Chunk(wanted, batch) {
		drafts := make([]draft, len(some))
		for i, one := range some {
			drafts[i] = one.draft()
		}
		var refusals []string
		// An interrupt waits for the batch, so that the count is true.
		err := cmp.Or(importEntriesCommand.Run(context.WithoutCancel(ctx), m.Core, drafts, &refusals), ctx.Err())
		for i, refusal := range refusals {
			r.record(some[i], refusal)
		}
		if err != nil {
			return err
		}
		progress.Add(len(some))
	}
	return nil
}
