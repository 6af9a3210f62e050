//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func digits(id string, count int) string { return id[strings.Index(id, "_")+1:][:count] }

func TestACommandOnOneEntryMakesAHandfulOfRequests(t *testing.T) {
	t.Parallel()
	s := world.DefaultServer(t)
	p, scope := newPerson(t, s), s.NewScope(t)
	p.run("scope", "--bind", scope).OK(t)
	var seeded string
	for i := range 210 {
		seeded = s.Remember(t, scope, "agent-note", fmt.Sprintf("Service %d keeps its queue on port %d", i, 7000+i))
	}
	few := func(said string, args ...string) string {
		t.Helper()
		p.proxy.Forget()
		printed := p.run(args...).Stdout
		mustHave(t, strings.Join(args, " "), printed, said)
		// A pin reads the constraints, to see whether a briefing still holds them.
		isListed := slices.ContainsFunc(p.proxy.Seen(proxy.List), func(sent proxy.Exchange) bool { return sent.Field("kind") != "constraint" })
		if most := map[bool]int{false: 7, true: 12}[slices.Contains(args, "--replaces")]; p.proxy.Count("/") > most || isListed {
			t.Errorf("%v made these requests:\n%s", args, p.proxy.Recent())
		}
		return printed
	}
	each := func(id, text string) {
		t.Helper()
		few("Saved", "memory", "edit", id, "--text", text)
		few("Pinned", "memory", "pin", id)
		mustHave(t, "show", few(text, "memory", "show", id), ", pinned", "\nSaved  20")
		few("Forgot", "memory", "forget", id)
		few(", forgotten", "memory", "show", id)
		few("Restored", "memory", "restore", id)
	}

	// Nothing has been listed on this machine yet.
	few("Entries  210 (210 agent-note)", "status")
	few("Already saved", "memory", "add", "Service 7 keeps its  queue on port 7007")
	each(seeded, "By its whole id")
	printed := strings.Fields(few("Saved", "memory", "add", tabsDecision))[1]
	each(printed, "By the id that was printed")
	few("Nearest to it", "memory", "add", "Service 108 now keeps its queue on port 9000")
	few("Forgot", "memory", "add", "In the place of a pinned one", "--replaces", printed)

	p.proxy.Forget()
	p.memory("list")
	mustEqual(t, "pages", len(p.proxy.Seen(proxy.List)), 3)
	added := p.add(portDecision)
	each(digits(added, 7), "By less of its id")
}

func TestKnownIdsThatAreStaleOrWrongChangeNoOtherEntry(t *testing.T) {
	t.Parallel()
	s := world.DefaultServer(t)
	p, scope := newPerson(t, s), s.NewScope(t)
	p.run("scope", "--bind", scope).OK(t)
	mine := p.add(tabsDecision)
	p.memory("list")

	// A teammate saves entries, until one starts as this one does.
	theirs := s.Remember(t, scope, "decision", "A teammate's")
	for digits(theirs, 1) != digits(mine, 1) {
		theirs = s.Remember(t, scope, "decision", "A teammate's")
	}
	mustHave(t, "a start that two ids have by now", p.refused(2, "forget", digits(mine, 1)), "2 ids start with")
	mustHave(t, "an entry that is not known here", p.memory("show", digits(s.Remember(t, scope, "decision", portDecision), 8)), portDecision)

	records, err := filepath.Glob(p.home.Path(".local/state/pcgen/store/v1/ids-*"))
	sandbox.Must(t, err)
	mustEqual(t, "records", len(records), 1)
	mustHave(t, "the record", sandbox.ReadAll(t, records[0]), mine, theirs)
	mustLack(t, "the record", sandbox.ReadAll(t, records[0]), tabsDecision, "teammate")
	gone := mine[:len(mine)-12] + "000000000000"
	for _, record := range []string{`{"version":1,"ids":["` + gone + `"]}`, `{"version":1,"ids":[7]}`, "{"} {
		sandbox.Write(t, records[0], record)
		mustHave(t, "the entry, with the record "+record, p.memory("show", digits(mine, 8)), tabsDecision)
	}
	mustHave(t, "a whole id of no entry", p.refused(2, "forget", gone), "no entry's id starts with")
	mustLack(t, "the list", p.memory("list", "--all"), "forgotten")
}
