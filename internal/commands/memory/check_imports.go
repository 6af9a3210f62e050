package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/commands/memory/provenance"
)

// findChangedImports gives a finding for each file, with the entries that it no longer says.
func findChangedImports(ctx context.Context, m Memory, checked toCheck) (findings []Finding, _ error) {
	if !slices.ContainsFunc(checked.Entries, func(e checkedEntry) bool { return e.File != "" }) {
		return nil, nil
	}
	entries, byID := slices.Clone(checked.Forgotten), map[string]Entry{}
	for _, e := range checked.Entries {
		byID[e.ID] = e.Entry
		entries = append(entries, &provenance.Entry{ID: e.ID, Kind: e.Kind, Text: e.Text, SavedAt: e.SavedAt, Paths: e.Paths, Provenance: e.Provenance, IsKept: e.IsKept})
	}
	changed, err := provenance.ChangedFiles(ctx, m.followOptions(ctx, checked.Checkout, ""), entries)
	for _, file := range changed {
		f := Finding{Kind: "changed-import", Detail: describeChange(file), File: file.File, Entries: []Entry{}}
		for _, dropped := range file.Dropped {
			f.Entries = append(f.Entries, byID[dropped.ID])
		}
		if len(file.Added) > 0 || slices.ContainsFunc(file.Dropped, func(one provenance.Dropped) bool { return one.Doubt == "" }) {
			f.fixes = []fix{m.importingAgain(file)}
		}
		findings = append(findings, f)
	}
	return findings, err
}

func describeChange(file provenance.Changed) string {
	var parts []string
	if count := len(file.Added); count > 0 {
		parts = append(parts, "has "+strings.Replace(countEntries(count), " ", " new ", 1))
	}
	switch count := len(file.Dropped); {
	case file.IsGone:
		parts = append(parts, "is gone")
	case count > 0:
		parts = append(parts, "no longer says "+countEntries(count))
	}
	detail := file.File + " " + strings.Join(parts, ", and ")
	if at := slices.IndexFunc(file.Dropped, func(one provenance.Dropped) bool { return one.Doubt != "" }); at >= 0 {
		detail += fmt.Sprintf(" (%s)", file.Dropped[at].Doubt)
	}
	return detail
}

// importingAgain is no sure fix, because the import shows its own summary and asks.
func (m Memory) importingAgain(file provenance.Changed) fix {
	return fix{key: "i", label: "import it again", apply: func(ctx context.Context) (string, bool, error) {
		var result cli.Result
		var err error
		if name := fromHere(file.Name); file.IsGone {
			result, err = m.importFound(ctx, intake.Found{Folders: []string{name}}, false, ImportOptions{})
		} else {
			result, err = m.Import(ctx, []string{name}, ImportOptions{Kind: file.Kind})
		}
		r, isDone := result.(*Imported)
		if errors.Is(err, errDeclined) {
			return "Nothing was imported.", true, nil
		} else if !isDone || err != nil && !cli.IsFinding(err) {
			return "", true, err
		}
		var said strings.Builder
		r.Print(&said)
		return strings.TrimSpace(said.String()), len(r.Kept)+len(r.Refused) > 0, nil
	}}
}
