package memory

import (
	"context"
	"path/filepath"
	"slices"

	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/commands/memory/provenance"
	"pcgen/internal/installed"
)

// fileDraft is an entry as a file has it.
type fileDraft struct {
	draft
	Earlier []string `json:"earlier,omitempty"`
}

type importPlan struct {
	CanPin   bool
	Verdicts []struct {
		// ID names the entry that is there already.
		Outcome, Reason, ID string
		// These are as they would be saved.
		Text, When string
		Paths      []string
	}
	Followed []*provenance.Entry
	Checkout checkout
}

type checkout struct{ Root, Name string }

var planImportCommand = installed.Command[[]fileDraft, importPlan]("planImport")

// importChange is one write. templates/runtime/commands/import-changes.ts has the outcomes.
type importChange struct {
	intake.Entry
	ID         string                `json:"id"`
	Outcome    string                `json:"outcome"`
	Provenance provenance.Provenance `json:"provenance,omitzero"`

	isMisread bool
}

// isLoss is true for a change that takes something out of force, everywhere or in some folders.
func (c importChange) isLoss() bool { return c.Outcome == "dropped" || c.Outcome == "unlimited" }

func draftOf(entry intake.Entry) draft {
	fields := Fields{Paths: entry.Paths}
	if entry.When != "" {
		fields.When = &entry.When
	}
	return draft{Kind: entry.Kind, Text: entry.Text, Fields: fields, Pinned: entry.Pinned}
}

func (m Memory) followOptions(ctx context.Context, at checkout, kind string) provenance.Options {
	return provenance.Options{Root: at.Root, Name: at.Name, Kind: kind, Private: m.privateRule(ctx)}
}

// planImport gives the changes, and counts in r what needs none. Forgetting comes last, so that an import that is cut off
// has forgotten no rule whose successor it lacks.
func (m Memory) planImport(ctx context.Context, found intake.Found, kind string, r *Imported) (changes []importChange, err error) {
	drafts := make([]fileDraft, len(found.Entries))
	for i, entry := range found.Entries {
		drafts[i] = fileDraft{draftOf(entry), entry.Earlier}
	}
	var plan importPlan
	if err := planImportCommand.Run(ctx, m.Core, drafts, &plan); err != nil {
		return nil, err
	} else if !plan.CanPin && slices.ContainsFunc(drafts, func(d fileDraft) bool { return d.Pinned }) {
		m.Tell("Warning: this Server cannot pin entries, so they are imported without their pins.")
	}
	follower, isSaid := provenance.Follow(ctx, m.followOptions(ctx, plan.Checkout, kind), plan.Followed, found.Files, found.Folders), map[string]bool{}
	propose := func(one importChange, doubt string) {
		if doubt != "" {
			r.keep(one, doubt)
		} else {
			changes = append(changes, one)
		}
	}
	for i, verdict := range plan.Verdicts {
		entry := found.Entries[i]
		one := importChange{Entry: entry, ID: verdict.ID, Outcome: verdict.Outcome, Provenance: follower.Of(entry)}
		one.Text, one.When, one.Paths = verdict.Text, verdict.When, verdict.Paths
		isFirst := !isSaid[one.ID]
		switch isSaid[one.ID] = true; {
		case one.Outcome == "refused":
			r.record(one, verdict.Reason)
		case one.Outcome == "forgotten":
			r.Forgotten++
		case one.Outcome == "edited", one.Outcome == "new" && follower.WasEdited(entry):
			r.Edited++
		case one.Outcome == "returning" && !follower.MayReturn(one.ID, one.Provenance):
			r.LeftOut = append(r.LeftOut, intake.Skip{Place: one.Place, Reason: "a newer version of its file has dropped it ('pcgen memory restore " + shortID(one.ID) + "' brings it back)"})
		case one.Outcome == "unlimited":
			if r.Present++; isFirst && entry.File != "" && follower.IsFollowed(one.ID) {
				propose(one, follower.Unsettled(entry.File))
			}
		case one.Outcome != "present":
			changes = append(changes, one)
		default:
			if r.Present++; isFirst && follower.HasMoved(one.ID, one.Provenance) {
				one.Outcome, one.Pinned = "moved", false
				changes = append(changes, one)
			}
		}
	}
	for _, dropped := range follower.Dropped(isSaid) {
		entry := intake.Entry{Place: fromHere(dropped.File), Kind: dropped.Kind, Text: dropped.Text, Paths: dropped.Paths}
		propose(importChange{entry, dropped.ID, "dropped", dropped.Mark, dropped.IsMisread}, dropped.Doubt)
	}
	return changes, ctx.Err()
}

// fromHere gives a file's full name as the user would type it.
func fromHere(name string) string {
	if path, err := filepath.Rel(intake.RealPath("."), name); err == nil && len(path) < len(name) {
		return path
	}
	return name
}
