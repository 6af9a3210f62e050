package memory

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pcgen/internal/installed"
)

// StalePath is a file or folder that Git has moved or removed. A folder ends in a slash.
type StalePath struct {
	From string `json:"from"`
	// To is empty when it was removed.
	To string `json:"to,omitempty"`
	// Reach is how far the change has come: "main", "branch" or "uncommitted".
	Reach string `json:"reach"`
}

// coreStalePath also has how the entry names it, which the core needs back for a mend.
type coreStalePath struct {
	StalePath
	Written string `json:"written"`
	Name    string `json:"name"`
	IsLimit bool   `json:"isLimit"`
}

type mend struct {
	ID       string          `json:"id"`
	Revision *int            `json:"revision,omitempty"`
	Stale    []coreStalePath `json:"stale"`
}

var mendCommand = installed.Command[mend, bool]("mendPaths")

// findStale offers no fix for what only this branch has done, since the entry is still true for everyone else.
func findStale(_ context.Context, m Memory, checked toCheck) (findings []Finding, _ error) {
	for _, e := range checked.Entries {
		if len(e.Stale) == 0 {
			continue
		}
		f := Finding{Kind: "stale", Detail: strings.Join(e.Notes, "; "), Entries: []Entry{e.Entry}}
		for _, path := range e.Stale {
			if !slices.Contains(f.Paths, path.StalePath) {
				f.Paths = append(f.Paths, path.StalePath)
			}
		}
		if e.Mended.Text != e.Text || !slices.Equal(e.Mended.Paths, e.Paths) {
			f.fixes = append(f.fixes, m.mending(e))
			f.preview = fmt.Sprintf("  With the new names: %s%s\n", OneLine(e.Mended.Text, 0), fieldsNote("", e.Mended.Paths))
		}
		if slices.ContainsFunc(e.Stale, func(p coreStalePath) bool { return p.Reach == "main" && !p.IsLimit }) {
			f.fixes = append(f.fixes, m.editing(e.Entry))
		}
		if slices.ContainsFunc(f.Paths, func(p StalePath) bool { return p.Reach == "main" }) {
			f.fixes = append(f.fixes, m.forgetting("f", "forget it", e.Entry))
		}
		findings = append(findings, f)
	}
	return findings, nil
}

// mending is not sure for an imported entry, which would count as edited, and outlive its line in the file.
func (m Memory) mending(e checkedEntry) fix {
	return fix{key: "u", label: "use the new names", isSure: e.IsMendSure && e.File == "", apply: func(ctx context.Context) (string, bool, error) {
		var isMended bool
		if err := mendCommand.Run(ctx, m.Core, mend{e.ID, e.Revision, e.Stale}, &isMended); !isMended {
			return fmt.Sprintf("Somebody has changed %s meanwhile, so it was left alone.", e.ShortID()), true, err
		}
		isLeft := slices.ContainsFunc(e.Stale, func(p coreStalePath) bool { return p.To == "" || p.Reach != "main" })
		return fmt.Sprintf("Saved %s: %s%s", e.ShortID(), OneLine(e.Mended.Text, 0), fieldsNote("", e.Mended.Paths)), isLeft, nil
	}}
}
