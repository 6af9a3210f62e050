//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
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
			"\n- [latest handoff, under an hour old] Objective: "+objective+" | Next step: "+nextStep+"\n- [decision] ", "\nMore than ")
		if size := len(frameStart + briefing + "left out.\n" + frameEnd); size > 4000 || size < 3800 {
			t.Errorf("the briefing has %d bytes, want nearly 4,000", size)
		}
		w.Proxy.Await(t, proxy.Capture, "add a date picker")
		recallAndCapture := w.Proxy.Count(proxy.Recall) + w.Proxy.Count(proxy.Search) + w.Proxy.Count(proxy.Capture)
		mustEqual(t, "the briefing's requests", w.Proxy.Count("/")-recallAndCapture, 4)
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
		sent := w.Open(t, dir).Say("Go on.").Last().Text()
		for _, args := range [][]string{{"recall", "--brief"}, {"recall", "Go on."}} {
			block := strings.TrimSpace(w.Pcgen(t, dir, args...).OK(t).Stdout)
			if len(block) < 32_400 || !strings.Contains(sent, block) {
				t.Errorf("%v gives %d bytes, and the model was sent them whole: %v", args, len(block), strings.Contains(sent, block))
			}
		}
	})
}
