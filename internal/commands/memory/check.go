package memory

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/provenance"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
)

// finders each give one kind of finding, in the order in which they are listed. A new kind is one more of these.
var finders = []func(context.Context, Memory, toCheck) ([]Finding, error){
	findChangedImports,
	findStale,
	findContradictions,
	findNearDuplicates,
}

// Finding is something about some entries that a person should look at.
type Finding struct {
	// Kind is an id that scripts can rely on.
	Kind    string  `json:"kind"`
	Detail  string  `json:"detail"`
	Entries []Entry `json:"entries"`
	// Paths are those of a stale entry that are gone.
	Paths []StalePath `json:"paths,omitempty"`
	// File is an imported one that has changed, from the project's top.
	File string `json:"file,omitempty"`

	// fixes are what --fix offers. With none, it leaves the finding alone.
	fixes []fix
	// preview is shown before they are offered.
	preview string
}

// mark tells a finding from others, and changes with its entries. It does not give their words back.
func (f Finding) mark() string {
	digest := sha256.New()
	cli.Printf(digest, "%q %q", f.Kind, f.Detail)
	for _, e := range f.Entries {
		cli.Printf(digest, "%q %q %q", e.ID, e.Text, e.Paths)
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

func (f Finding) Print(w io.Writer) {
	cli.Printf(w, "%s: %s\n", f.Kind, OneLine(f.Detail, 0))
	for _, e := range f.Entries {
		cli.Printf(w, "  %s [%s] %s%s\n", e.ShortID(), e.label(), OneLine(e.Text, 0), fieldsNote("", e.Paths))
	}
}

// Checked is the result of check.
type Checked struct {
	// Checked counts the entries in force.
	Checked int `json:"checked"`
	// Findings are those that are left, and Fixed those that --fix has dealt with.
	Findings []Finding `json:"findings"`
	Fixed    []Finding `json:"fixed,omitempty"`
	// Kept counts the findings that the person has chosen to keep as they are.
	Kept int `json:"kept,omitempty"`
	// WithoutTriggers counts the entries that still have none, which is no finding. --fix has written those of GivenTriggers.
	WithoutTriggers int `json:"without_triggers"`
	GivenTriggers   int `json:"given_triggers,omitempty"`

	advice    string
	wasFixing bool
}

func (c Checked) Print(w io.Writer) {
	for _, f := range c.Findings {
		f.Print(w)
		cli.Printf(w, "\n")
	}
	counts := []string{"nothing to fix"}
	if len(c.Findings) > 0 {
		counts[0] = cli.Count(len(c.Findings), "finding")
	}
	if len(c.Fixed) > 0 {
		counts = []string{fmt.Sprintf("%d fixed", len(c.Fixed)), fmt.Sprintf("%d left", len(c.Findings))}
	}
	if c.Kept > 0 {
		counts = append(counts, fmt.Sprintf("%d that you chose to keep", c.Kept))
	}
	cli.Printf(w, "Checked %s: %s.%s\n", countEntries(c.Checked), cli.List(counts, "and"), c.advice)
	if c.GivenTriggers > 0 {
		cli.Printf(w, "Gave triggers to %s.\n", countEntries(c.GivenTriggers))
	}
	if c.WithoutTriggers > 0 && !c.wasFixing {
		cli.Printf(w, "Triggers are missing from %s. With --fix, your model can write them, and look for contradictions.\n", countEntries(c.WithoutTriggers))
	}
}

// LastCheck is what status shows of this machine's last check.
type LastCheck struct {
	CheckedAt string `json:"checked_at"`
	Findings  int    `json:"findings"`
}

func (l LastCheck) String() string {
	return cli.Count(l.Findings, "finding") + " on " + localTime(l.CheckedAt, "2006-01-02")
}

// checkedEntry is an entry in force, with what the core has found out about it.
type checkedEntry struct {
	Entry
	Revision *int
	// Stale are its paths that are gone, and Notes say so as recall does.
	Stale []coreStalePath
	Notes []string
	// Mended has its text and paths after the moves that the main branch has.
	Mended Entry
	// IsMendSure tells that its text is older than those moves.
	IsMendSure bool
	// Provenance and IsKept are those of a provenance.Entry.
	Provenance provenance.Provenance
	IsKept     bool
}

type toCheck struct {
	Entries []checkedEntry
	// Forgotten and Checkout are for the imports.
	Forgotten []*provenance.Entry
	Checkout  checkout
	// Kept are the marks of findings that the person wants no more.
	Kept []string
	// Compared tells, by a pair's key, whether a model has found its entries to contradict each other.
	Compared map[string]bool
	// History is "whole", "shallow" or "none".
	History string
}

type checkNote struct {
	Count    int             `json:"count"`
	Kept     []string        `json:"kept"`
	Compared map[string]bool `json:"compared"`
}

var (
	toCheckCommand   = installed.Command[installed.None, toCheck]("entriesToCheck")
	noteCheckCommand = installed.Command[checkNote, installed.None]("noteCheck")
)

var historyNotes = map[string]string{
	"none":    "Note: this project is not in Git, so its paths were not checked.",
	"shallow": "Note: this clone is shallow, so earlier moves are not seen. 'git fetch --unshallow' brings them.",
}

// CheckOptions are the flags of check.
type CheckOptions struct {
	// Fix asks about each finding. With Yes it asks nothing, and makes only the fixes that need no judgement.
	Fix, Yes bool
	// All also gives the findings that were kept.
	All bool
}

// Check fails when a finding is left. When a fix fails, the result has what was done by then.
func (m Memory) Check(ctx context.Context, o CheckOptions) (cli.Result, error) {
	if o.Yes && !o.Fix {
		return nil, problem.BadInput(errors.New("--yes needs --fix"))
	}
	var found toCheck
	if err := toCheckCommand.Run(ctx, m.Core, installed.None{}, &found); err != nil {
		return nil, err
	}
	if note := historyNotes[found.History]; note != "" {
		m.Tell(note)
	}
	c := &Checked{Checked: len(found.Entries), Findings: []Finding{}, wasFixing: o.Fix}
	// The other fixes need no model, so they go on when it fails.
	var modelErr error
	if o.Fix {
		modelErr = m.catchUp(ctx, found, c, o.Yes)
	}
	c.WithoutTriggers = len(withoutTriggers(found.Entries)) - c.GivenTriggers
	if c.GivenTriggers > 0 {
		// A fix leaves alone an entry whose revision is not the one that was checked.
		again := toCheck{}
		if err := toCheckCommand.Run(ctx, m.Core, installed.None{}, &again); err == nil {
			found.Entries = again.Entries
		}
	}
	for _, find := range finders {
		some, err := find(ctx, m, found)
		if err != nil {
			return nil, err
		}
		c.Findings = append(c.Findings, some...)
	}
	isKept := func(f Finding) bool { return len(found.Kept) > 0 && slices.Contains(found.Kept, f.mark()) }
	if all := len(c.Findings); !o.All {
		c.Findings = slices.DeleteFunc(c.Findings, isKept)
		c.Kept = all - len(c.Findings)
	}

	var err error
	if o.Fix {
		var kept []string
		kept, err = m.fixEach(ctx, c, o.Yes)
		found.Kept = append(found.Kept, kept...)
	}
	if slices.ContainsFunc(c.Findings, func(f Finding) bool { return len(f.fixes) > 0 }) && (!o.Fix || o.Yes) {
		c.advice = " 'pcgen memory check --fix' goes through them with you."
	}
	count := len(slices.DeleteFunc(slices.Clone(c.Findings), isKept))
	// What was chosen before an interrupt still counts.
	noted := noteCheckCommand.Run(context.WithoutCancel(ctx), m.Core, checkNote{count, found.Kept, found.Compared}, nil)
	if err = errors.Join(modelErr, err, noted); err == nil && len(c.Findings) > 0 {
		err = cli.Finding("the check has %s", cli.Count(len(c.Findings), "finding"))
	}
	return c, err
}
