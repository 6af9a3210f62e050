package memory

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/system/problem"
)

// fix is one way to deal with a finding.
type fix struct {
	// key is what the person types. "k", "s" and "q" are taken.
	key, label string
	// isSure marks one that needs no judgement, which --yes makes.
	isSure bool
	// apply gives a line on what it did, and whether anything of the finding is left.
	apply func(context.Context) (done string, isLeft bool, err error)
}

// forgetting forgets these entries.
func (m Memory) forgetting(key, label string, entries ...Entry) fix {
	return fix{key: key, label: label, apply: func(ctx context.Context) (string, bool, error) {
		var ids, short []string
		for _, e := range entries {
			ids, short = append(ids, e.ID), append(short, e.ShortID())
		}
		_, err := m.Change(ctx, "forget", ids)
		return fmt.Sprintf("Forgotten. 'pcgen memory restore %s' undoes that.", strings.Join(short, " ")), false, err
	}}
}

// editing opens the editor on an entry.
func (m Memory) editing(e Entry) fix {
	return fix{key: "e", label: "edit its text", apply: func(ctx context.Context) (string, bool, error) {
		result, err := m.Edit(ctx, e.ID, "", nil, Fields{})
		if saved, _ := result.(Changed); saved.Changed {
			return "Saved.", false, err
		}
		return "Unchanged.", true, err
	}}
}

// fixEach takes out of c.Findings those that it deals with, and gives the marks of those that the person keeps.
func (m Memory) fixEach(ctx context.Context, c *Checked, yes bool) (kept []string, err error) {
	hasFixes := func(f Finding) bool { return len(f.fixes) > 0 }
	asker := cli.NewAsker(false)
	if !yes && slices.ContainsFunc(c.Findings, hasFixes) && !asker.CanAsk() {
		return nil, problem.BadInput(errors.New("nothing was fixed, as there is no terminal to ask in")).
			WithRemedy("Add --yes to give entries the new names of their moved files.")
	}
	waiting, touched, hasQuit := c.Findings, map[string]bool{}, false
	c.Findings = []Finding{}
	for i, f := range waiting {
		// A finding about an entry that has just been changed may no longer hold, which the next check shows.
		if hasQuit || err != nil || !hasFixes(f) || slices.ContainsFunc(f.Entries, func(e Entry) bool { return touched[e.ID] }) {
			c.Findings = append(c.Findings, f)
			continue
		}
		key := "s"
		if !yes {
			key = choose(ctx, asker, f, fmt.Sprintf("%d of %d", i+1, len(waiting)))
		}
		isLeft := key != "k"
		if at := slices.IndexFunc(f.fixes, func(one fix) bool { return one.key == key || yes && one.isSure }); at >= 0 {
			var done string
			if done, isLeft, err = f.fixes[at].apply(ctx); err == nil {
				m.Tell(done)
			}
			for _, e := range f.Entries {
				touched[e.ID] = true
			}
		}
		switch hasQuit = key == "q"; {
		case isLeft || err != nil:
			c.Findings = append(c.Findings, f)
		case key == "k":
			kept, c.Kept = append(kept, f.mark()), c.Kept+1
		default:
			c.Fixed = append(c.Fixed, f)
		}
	}
	return kept, err
}

// choose asks until it has a key. A bare Enter skips the finding, and an interrupt or the end of input quits.
func choose(ctx context.Context, asker cli.Asker, f Finding, place string) string {
	cli.Printf(os.Stderr, "\n(%s) ", place)
	f.Print(os.Stderr)
	cli.Printf(os.Stderr, "%s", f.preview)
	var keys []string
	for _, one := range slices.Concat(f.fixes, []fix{{key: "k", label: "keep as it is, and do not ask again"}, {key: "s", label: "skip"}, {key: "q", label: "quit"}}) {
		keys = append(keys, one.key)
		cli.Printf(os.Stderr, "    %s  %s\n", one.key, one.label)
	}
	for {
		switch key, ok := asker.Ask(ctx, "Which? [s] "); {
		case !ok:
			return "q"
		case key == "" || slices.Contains(keys, key):
			return key
		}
	}
}
