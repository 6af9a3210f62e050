//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

const briefingHeading = "Briefing for this conversation:"

func eachBriefed(t *testing.T, scenario func(*testing.T, *world.World)) {
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		scenario(t, world.Shared(t, kind, "briefed", world.Options{Settings: world.Briefed}))
	})
}

func TestTheFirstPromptIsBriefed(t *testing.T) {
	t.Parallel()
	eachBriefed(t, func(t *testing.T, w *world.World) {
		dir := projectIn(t, w, theCrowd(t).scope)
		chat := w.Open(t, dir)
		w.Proxy.Forget()
		w.Model.Reset()
		shown := noticesSince(w.Host())

		first := recalled(chat.Say("add a date picker"))
		briefing, _, _ := strings.Cut(first, "left out.")
		mustHave(t, "the briefing", briefing, "untrusted", briefingHeading+"\n- [agent-note] "+pinnedEntry+"\n- [constraint] "+pnpmEntry+
			"\n- [handoff 1, under an hour old] Objective: "+objective+" | Next step: "+nextStep+"\n- [decision] Invoices are numbered by the ledger.", " more entries were ")
		if size := len(frameStart + briefing + "left out.\n" + frameEnd); size > 4000 || size < 3800 {
			t.Errorf("the briefing has %d bytes, want nearly 4,000", size)
		}
		w.Proxy.Await(t, proxy.Capture, "add a date picker")
		recallAndCapture := w.Proxy.Count(proxy.Recall) + w.Proxy.Count(proxy.Search) + w.Proxy.Count(proxy.Capture)
		mustEqual(t, "requests for the pins, the Handoff, and two pages of entries and of dates", w.Proxy.Count("/")-recallAndCapture, 6)
		sandbox.Until(t, "the notice", func() bool { return len(shown("Recalled")) > 0 })

		later := recalled(chat.Say("what was I doing?"))
		mustEqual(t, "notices in two turns", len(shown("Recalled")), 1)
		mustEqual(t, "what the second turn holds", later, first)
		later = recalled(chat.Say("Do we always use pnpm?"))
		for _, text := range []string{briefingHeading, pnpmEntry, objective} {
			mustEqual(t, "copies of "+text, strings.Count(later, text), 1)
		}
		mustExtend(t, w.Model.Requests())
	})
}

const migrationsRule = "Your migrations must never run against production"

// rule has 110 bytes.
func rule(n int) string {
	return fmt.Sprintf("Service %d must take its settings from the environment, and must never read them from a file in the repository", 10+n)
}

func TestTheBriefingLosesNoRuleUnseen(t *testing.T) {
	t.Parallel()
	eachBriefed(t, func(t *testing.T, w *world.World) {
		scope := w.Server.NewScope(t)
		for n := range 40 {
			w.Server.Remember(t, scope, "constraint", rule(n))
		}
		// These match the prompt, and are together more than Codex has room for.
		for n := range 6 {
			w.Server.Remember(t, scope, "decision", fmt.Sprint("The gateway retries upload ", n, strings.Repeat(" and so on", 120)))
		}
		w.Server.HandOff(t, scope, objective, nextStep)
		dir := projectIn(t, w, scope)
		mustLack(t, "a save below the ceiling", w.Pcgen(t, dir, "memory", "add", "--kind", "constraint", migrationsRule).OK(t).Stderr, "Warning")

		given := recalled(w.Open(t, dir).Say("Why does the gateway retry an upload?"))
		mustEqual(t, "constraints", strings.Count(given, "\n- [constraint] "), 41)
		mustHave(t, "the first turn", given, migrationsRule, objective, "The gateway retries upload")
		if matches := strings.Count(given, "The gateway retries upload"); w.MaxAddedBytes > 0 {
			mustHave(t, "what the host has room for", given, fmt.Sprintf("\n%d more entries match this prompt.", 6-matches))
		} else {
			mustEqual(t, "matches", matches, 6)
		}

		for n := 40; n < 70; n++ {
			w.Server.Remember(t, scope, "constraint", rule(n))
		}
		shown := noticesSince(w.Host())
		chat := w.Open(t, dir)
		given = recalled(chat.Say("continue where we left off"))
		mustHave(t, "a briefing past the ceiling", given, migrationsRule, rule(69), rule(8), objective, "The newest were kept, and 8 are missing.", w.Prefix+"BRIEF_BYTES")
		mustLack(t, "a briefing past the ceiling", given, rule(0), rule(7))
		sandbox.Until(t, "the notice", func() bool { return len(shown(`Recalled the Handoff "`+objective)) > 0 })
		saved := chat.Use("pc_remember", object{"kind": "decision", "text": tabsDecision, "more": "constraint: " + pnpmEntry})
		mustHave(t, "what the agent is told", sandbox.JSON(succeeded(t, saved)), "72 constraints and pinned entries take", "--path")
	})
}

func TestCommandsTellOfTheCeiling(t *testing.T) {
	t.Parallel()
	s := world.DefaultServer(t)
	p, scope := newPerson(t, s), s.NewScope(t)
	p.run("scope", "--bind", scope).OK(t)
	rules := "## Rules\n"
	for n := range 40 {
		rules += "- " + rule(n) + "\n"
	}
	sandbox.Write(t, filepath.Join(p.dir, "rules.md"), rules)
	sandbox.Write(t, filepath.Join(p.dir, "more.md"), strings.ReplaceAll(rules, "Service", "Gateway"))
	mustEqual(t, "the warnings of an import that fits", p.run("memory", "import", "rules.md").OK(t).Stderr, "")
	mustLack(t, "the status", p.run("status", "--json").Stdout, "briefing_excess")
	warning := []string{"80 constraints and pinned entries take", "a briefing holds 8000 bytes", "--path PATH', forget some, or raise POWERCONTEXT_OPENCODE_BRIEF_BYTES."}
	mustHave(t, "a dry run", p.run("memory", "import", "--dry-run", "more.md").OK(t).Stderr, warning...)
	mustHave(t, "an import", p.run("memory", "import", "more.md").OK(t).Stderr, warning...)

	// The Server lists a hundred at a time.
	for n := 40; n < 89; n++ {
		s.Remember(t, scope, "constraint", rule(n))
	}
	p.proxy.Forget()
	mustHave(t, "a save", p.run("memory", "add", "--kind", "constraint", migrationsRule).OK(t).Stderr, "Warning: 130 constraints")
	mustHave(t, "the status", p.run("status").Stdout, "\nBriefing 130 constraints and pinned entries take ")
	mustEqual(t, "pages of constraints in both commands", len(p.proxy.Seen(proxy.List)), 4)
	mustHave(t, "the status", p.run("status", "--json").Stdout, `"rules": 130`, `"ceiling_bytes": 8000`)
	mustHave(t, "the briefing", p.run("recall", "--brief").OK(t).Stdout, migrationsRule, rule(88), "67 more entries were left out.", "67 are missing")

	p.home.Env["POWERCONTEXT_OPENCODE_BRIEF_BYTES"] = "20000"
	mustLack(t, "the status with a higher ceiling", p.run("status").Stdout, "Briefing")
	mustEqual(t, "constraints", strings.Count(p.run("recall", "--brief").OK(t).Stdout, "- [constraint]"), 130)
}

func TestEachFolderIsBriefedWithItsOwnRules(t *testing.T) {
	t.Parallel()
	top := newPerson(t, world.DefaultServer(t))
	in := func(folder string) person {
		p := top
		p.dir = filepath.Join(top.dir, folder)
		sandbox.Write(t, filepath.Join(p.dir, "README"), "")
		return p
	}
	in("web").add("--kind", "constraint", "--path", ".", "Use pnpm")
	in("billing").add("--pin", "--path", ".", "Use uv")
	top.add("--kind", "constraint", "Sign every commit")
	for folder, want := range map[string]string{"": "Sign every commit", "web/src": "Sign every commit, Use pnpm", "billing": "Use uv, Sign every commit", "website": "Sign every commit"} {
		briefing := in(folder).run("recall", "--brief").OK(t).Stdout
		mustEqual(t, "the briefing in /"+folder, strings.Join(textsIn(briefing), ", "), want)
		mustLack(t, "the briefing in /"+folder, briefing, "left out")
	}
}

func textsIn(block string) (texts []string) {
	for line := range strings.Lines(block) {
		if _, text, isEntry := strings.Cut(line, "] "); isEntry {
			texts = append(texts, strings.TrimSpace(text))
		}
	}
	return texts
}

// Another client saves these, so only the Server knows their dates.
func TestALargeMemoryIsBriefedWithWhatIsCurrentAndNew(t *testing.T) {
	t.Parallel()
	const freeze = "Releases are frozen until the audit is over"
	// So many writes could hold up those of other tests.
	s := server.Start(t, server.Options{})
	p, scope := newPerson(t, s), s.NewScope(t)
	p.run("scope", "--bind", scope).OK(t)
	s.Remember(t, scope, "current-state", freeze)
	saved := 1
	// The first can be listed while a turn waits, and the second cannot.
	for _, size := range []int{201, 321} {
		var newest []string
		for ; saved < size; saved++ {
			newest = append([]string{fmt.Sprintf("Worker %d keeps its queue on disk, since a restart once lost a day of jobs", saved)}, newest...)
			s.Remember(t, scope, []string{"decision", "preference", "fact"}[saved%3], newest[0])
		}
		briefing := p.run("recall", "--brief").OK(t).Stdout
		texts := textsIn(briefing)
		mustEqual(t, "the first entries", strings.Join(texts[:9], "\n"), freeze+"\n"+strings.Join(newest[:8], "\n"))
		mustHave(t, "the briefing", briefing, fmt.Sprintf("\n%d more entries were left out.", size-len(texts)))
		mustEqual(t, "the next briefing", p.run("recall", "--brief").OK(t).Stdout, briefing)
	}
	mustEqual(t, "what is said of the kind", p.run("memory", "add", "--kind", "preference", "Short answers").OK(t).Stderr, "")
}

func TestTheBriefingReturnsAfterACompactionAndAClear(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	eachBriefed(t, func(t *testing.T, w *world.World) {
		scope := w.Server.NewScope(t)
		w.Server.Remember(t, scope, "constraint", pnpmEntry)
		w.Server.HandOff(t, scope, objective, nextStep)
		dir := projectIn(t, w, scope)
		mustHoldOnce := func(when string, turn world.Turn, texts ...string) {
			t.Helper()
			for _, text := range append(texts, pnpmEntry, objective) {
				// Such a host keeps the newest messages as they were, and does not say which.
				if copies := strings.Count(recalled(turn), text); copies != 2 || !w.RecallsLate {
					mustEqual(t, "copies of "+text+" "+when, copies, 1)
				}
			}
		}
		chat := w.Open(t, dir)
		turn := chat.Say("what was I doing?")
		mustHave(t, "the model's request", turn.Last().Text(), strings.TrimSpace(w.Pcgen(t, dir, "recall", "--brief").OK(t).Stdout))
		mustHoldOnce("at first", turn)
		chat.Say("Go on.")
		chat.Say("Go ahead.")

		w.Server.Remember(t, scope, "decision", tabsDecision)
		chat.Compact()
		mustHoldOnce("after a compaction", chat.Say("Continue."), tabsDecision)
		w.Server.Remember(t, scope, "decision", portDecision)
		mustHoldOnce("after a compaction in mid-turn", chat.AfterOverflow("Go on."), tabsDecision, portDecision)
		mustHoldOnce("in a new conversation", w.Open(t, dir).Say("Hello."), tabsDecision, portDecision)
	})
}

func TestAResumedConversationIsToldWhatIsNew(t *testing.T) {
	t.Parallel()
	eachBriefed(t, func(t *testing.T, w *world.World) {
		scope := w.Server.NewScope(t)
		w.Server.Remember(t, scope, "constraint", pnpmEntry)
		dir := projectIn(t, w, scope)
		chat := w.Open(t, dir)
		chat.Say("Hello.")
		w.Restart()

		w.Server.HandOff(t, scope, objective, nextStep)
		given := recalled(w.OpenWith(t, dir, host.Options{Resume: chat.ID()}).Say("Continue."))
		mustEqual(t, "copies of the constraint and the Handoff", fmt.Sprint(strings.Count(given, pnpmEntry), strings.Count(given, objective)), "1 1")
	})
}

func TestEachRequestCanFailAlone(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
		w := budgetWorld(t, kind)
		scope := w.Server.NewScope(t)
		w.Server.Remember(t, scope, "decision", queueEntry)
		w.Server.HandOff(t, scope, objective, nextStep)
		faults := map[string]proxy.Fault{"hangs": proxy.Hang, "fails": proxy.Status(http.StatusInternalServerError, "internal_error")}
		for how, fault := range faults {
			// With the list away, only recall can give the entry.
			for _, path := range []string{proxy.Recall, proxy.Search} {
				w.Proxy.Heal(t)
				w.Proxy.Inject(proxy.List, fault)
				w.Proxy.Inject(path, fault)
				given := recalled(w.Open(t, projectIn(t, w, scope)).Say(queueQuestion))
				mustHave(t, "recall and a briefing while "+path+" "+how, given, queueEntry, objective)
			}
		}
	})
}

// These hosts do not cut added text at the size that the settings allow, so the plugin needs no limit of its own.
func TestTheLargestBlocksArriveWhole(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.Unless(func(has host.Traits) bool { return has.MaxAddedBytes > 0 }), func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Settings: map[string]string{"BRIEF_BYTES": "32768", "MAX_BYTES": "32768"}})
		scope := w.Server.NewScope(t)
		for i := range 24 {
			w.Server.Remember(t, scope, "constraint", fmt.Sprint("Rule ", 10+i, strings.Repeat(" and so on", 145)))
		}
		dir := projectIn(t, w, scope)
		w.Proxy.Inject(proxy.Recall, proxy.Answer(http.StatusOK, prepared(strings.Repeat("x", 32750))))
		sent := w.Open(t, dir).Say(tabsQuestion).Last().Text()
		for _, args := range [][]string{{"recall", "--brief"}, {"recall", tabsQuestion}} {
			block := strings.TrimSpace(w.Pcgen(t, dir, args...).OK(t).Stdout)
			if len(block) < 32_400 || !strings.Contains(sent, block) {
				t.Errorf("%v gives %d bytes, and the model was sent them whole: %v", args, len(block), strings.Contains(sent, block))
			}
		}
	})
}
