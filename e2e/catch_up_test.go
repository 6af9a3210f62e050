//go:build e2e

package e2e

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// upkeep finds every pair contradictory, and has triggers for the note on migrations alone.
func upkeep(request model.Request) model.Reply {
	if strings.Contains(request.Body, `{\"lessons\": [`) {
		return model.Finds()(request)
	}
	pairs, notes := []object{}, []object{}
	for line := range strings.Lines(request.Last("user")) {
		label, text, _ := strings.Cut(line, ": ")
		if number, err := strconv.Atoi(label); err == nil {
			pairs = append(pairs, object{"pair": number, "verdict": "contradicts"})
			if strings.Contains(text, "migration") {
				notes = append(notes, object{"note": number, "when": "add a column, alter table\x1b[2J"})
			}
		}
	}
	return model.Reply{Text: sandbox.JSON(object{"pairs": pairs, "notes": notes})}
}

func TestOlderMemoryCatchesUp(t *testing.T) {
	t.Parallel()
	world.OneOf(t, []host.Kind{host.ClaudeCode}, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Settings: world.Learns})
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		const migrations, day, halfHour = "Never edit a released migration.", "Sessions last 24 hours.", "A session expires after 30 minutes."
		id, older := p.add(migrations), p.add(day, "--when", "login")
		p.add(halfHour, "--when", "logout")
		w.Model.Learner(upkeep)
		mustHave(t, "a check", p.memory("check"), "nothing to fix", "Triggers are missing from 1 entry")
		mustHave(t, "a fix before any prompt", p.run("memory", "check", "--fix", "--yes").OK(t).Stderr, "no model that you have lately typed to")

		w.Open(t, p.dir).Say("hello")
		w.Proxy.Await(t, proxy.Capture, "hello")
		p.memory("check", "--fix")
		mustEqual(t, "requests without approval", len(w.Model.Readings()), 0)
		saved := sandbox.Text(p.json("show", id), "saved_at")
		fixed := p.refused(1, "check", "--fix", "--yes")
		t.Log(fixed)
		mustHave(t, "the fix", fixed, "haiku", "in 5 requests", "when: add a column", "Gave triggers to 1 entry", "contradiction", day, halfHour)
		mustLack(t, "the fix", fixed, "\x1b")
		mustEqual(t, "its requests", len(w.Model.Readings()), model.TrialRequests+2)
		mustHave(t, "recall by a trigger", p.run("recall", "Please alter the orders table, and add a column").OK(t).Stdout, migrations)
		mustEqual(t, "the entry's date", sandbox.Text(p.json("show", id), "saved_at"), saved)

		mustHave(t, "a later check", p.refused(1, "check", "--fix", "--yes"), "contradiction")
		mustEqual(t, "its requests", len(w.Model.Readings()), model.TrialRequests+2)
		p.memory("forget", older)
		mustHave(t, "the last check", p.memory("check"), "nothing to fix")
	})
}

func TestAnEraseTakesLessons(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	world.SeedLessons(t, p.home, p.dir,
		object{"id": "aaaa0001", "text": "Ask Marchbanks before a release."},
		object{"id": "aaaa0002", "text": "Billing has one owner.", "quote": "only MARCHBANKS touches billing"},
		object{"id": "aaaa0003", "text": "Marchbanks reviews the schema."},
		object{"id": "aaaa0004", "text": "Indent with tabs."})
	p.run("review", "--drop", "aaaa0003").OK(t)
	stored := func() string {
		return strings.ToLower(sandbox.ReadAll(t, filepath.Join(p.home.Path(".local", "state", "pcgen", "store", "v1"), "[ld]*-*")))
	}
	mustHave(t, "the briefing", p.run("recall", "--brief").OK(t).Stdout, "[unreviewed lesson] Indent with tabs.")
	mustHave(t, "a dry run", p.refused(1, "erase", "--matching", "marchbanks", "--dry-run"), "before a release", "Billing has one owner", "reviews the schema")
	mustEqual(t, "its copies after a dry run", strings.Count(stored(), "marchbanks"), 3)
	p.refused(1, "erase", "--matching", "marchbanks", "--yes")
	mustLack(t, "the store", stored(), "marchbanks", "billing")
	mustHave(t, "the store", stored(), "indent with tabs")
	p.refused(1, "erase", "--project", "--yes")
	mustLack(t, "the store", stored(), "indent with tabs")
}
