package memory

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// batch is how many entries one run of the core saves. Starting it takes about as long as saving three.
const batch = 50

// ImportOptions are the flags of import.
type ImportOptions struct {
	Kind string
	// Feedback is ForMe or ForProject, and answers for each of Claude Code's feedback notes.
	Feedback    string
	DryRun, Yes bool
}

type importBatch struct {
	Run     string         `json:"run"`
	Batch   int            `json:"batch"`
	Changes []importChange `json:"changes"`
}

var (
	withoutPrivateCommand = installed.Command[string, intake.OpenText]("withoutPrivate")
	importEntriesCommand  = installed.Command[importBatch, []string]("importEntries")
)

func (m Memory) privateRule(ctx context.Context) intake.PrivateRule {
	return func(text string) (open intake.OpenText, err error) {
		err = withoutPrivateCommand.Run(ctx, m.Core, text, &open)
		return open, err
	}
}

// Import brings Memory into line with files and folders. It reads them all before it changes an entry.
func (m Memory) Import(ctx context.Context, paths []string, o ImportOptions) (cli.Result, error) {
	found, err := intake.Read(ctx, paths, o.Kind, m.privateRule(ctx))
	if err != nil {
		return nil, problem.BadInput(err)
	}
	r, err := m.importFound(ctx, found, slices.Contains(paths, "-"), o)
	if r == nil {
		return nil, err
	}
	return r, err
}

var errDeclined = errors.New("nothing was imported")

func (m Memory) importFound(ctx context.Context, found intake.Found, hasReadInput bool, o ImportOptions) (*Imported, error) {
	m.warnOfKind(o.Kind)
	for _, warning := range found.Warnings {
		m.Tell("Warning: " + safetext.Line(warning))
	}
	r := newImported(found, o.DryRun)
	changes, err := m.planImport(ctx, found, o.Kind, r)
	if err != nil {
		return nil, err
	} else if len(found.Folders) > 0 && found.Bytes+len(changes)+len(r.Kept) == 0 {
		return nil, nothingIn(found)
	}
	asker := cli.NewAsker(hasReadInput)
	defer asker.Close()
	isAsked := asker.CanAsk() && !o.Yes && !o.DryRun
	personal := sorter{Memory: m, options: o, report: r}
	if isAsked {
		personal.asker = &asker
	}
	if changes, err = personal.sortAll(ctx, found.AboutUser, changes); err != nil {
		return nil, err
	}
	switch {
	case o.DryRun:
		r.recordAll(changes)
		m.warnOfImportedRules(ctx, changes, true)
		return r, r.refusal()
	case isAsked:
		changes, err = m.askAbout(ctx, asker, changes, r)
	case !o.Yes:
		changes = r.withoutLosses(changes, "that needs a yes, which --yes gives")
	}
	if err != nil {
		return nil, err
	} else if err := m.savePreferences(ctx, r); err != nil {
		return r, err
	} else if err := m.changeAll(ctx, changes, r); err != nil {
		failure := problem.From(err)
		return r, failure.WithRemedy("%s", strings.TrimSpace(failure.Remedy+"\nRun the same command again to import the rest."))
	} else if !isAsked {
		m.warnOfImportedRules(ctx, changes, false)
	}
	return r, r.refusal()
}

func nothingIn(found intake.Found) error {
	folders := safetext.Line(strings.Join(found.Folders, ", "))
	remedy := "Name the files that you mean."
	if len(found.PassedOver) > 0 {
		remedy = passedOverNote(found.PassedOver)
	}
	return problem.BadInput(errors.New("there is no instruction file or decision record to import in "+folders)).WithRemedy("%s", strings.TrimSpace(remedy))
}

// askAbout shows what would change, and gives the changes that the person agrees to. Forgetting has its own question.
func (m Memory) askAbout(ctx context.Context, asker cli.Asker, changes []importChange, r *Imported) ([]importChange, error) {
	summary := *r
	summary.DryRun, summary.isSummary = true, true
	summary.Added, summary.Dropped, summary.Mended = nil, nil, nil
	summary.recordAll(changes)
	gains, losses := len(summary.Added)+summary.Pinned+summary.Triggered, len(summary.Dropped)+len(summary.Mended)
	if gains+losses == 0 {
		return changes, nil
	}
	summary.Print(os.Stderr)
	m.warnOfImportedRules(ctx, changes, true)
	if r.wasShown = true; gains > 0 && !asker.Confirm(ctx, "Import this?") {
		return nil, errDeclined
	} else if losses > 0 && !asker.ConfirmLoss(ctx, summary.lossQuestion()) {
		changes = r.withoutLosses(changes, "you said no")
	}
	return changes, ctx.Err()
}

func (m Memory) changeAll(ctx context.Context, changes []importChange, r *Imported) error {
	progress, next := cli.NewProgress(os.Stderr, "Importing", len(changes)), importBatch{Run: strconv.FormatInt(time.Now().UnixNano(), 36)}
	defer progress.End()
	for some := range slices.Chunk(changes, batch) {
		var refusals []string
		next.Batch, next.Changes = next.Batch+1, some
		// An interrupt waits for the batch, so that the count is true.
		err := cmp.Or(importEntriesCommand.Run(context.WithoutCancel(ctx), m.Core, next, &refusals), ctx.Err())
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
