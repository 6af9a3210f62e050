//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var latest = object{"selection": "latest"}

func handOff(objective string) model.Step {
	return model.Call("pc_handoff", object{"objective": objective + "\n", "state": "- The parser is done.\r\n\n- Two tests fail. ", "next_step": nextStep})
}

// modelless is a world whose Server has no settings, as a new user's has none.
func modelless(t *testing.T, kind host.Kind) *world.World {
	t.Helper()
	return world.Shared(t, kind, "modelless", world.Options{Server: world.DefaultServer(t), Settings: world.Briefed})
}

func onBranch(t *testing.T, w *world.World, remote, branch string) string {
	t.Helper()
	dir := w.Home.Clone(t, remote)
	w.Home.Git(t, dir, "checkout", "-q", "-b", branch)
	return dir
}

func TestEachBranchKeepsItsHandoff(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) { checkBranches(t, modelless(t, kind)) })
}

func checkBranches(t *testing.T, w *world.World) {
	const billing, search = "Move billing to the queue", "Speed up the search page"
	remote := world.Remote()
	ann, bob := onBranch(t, w, remote, "ann/billing"), onBranch(t, w, remote, "bob/süche")
	turn := w.Open(t, ann).Say("Hand this off.", handOff(billing))
	succeeded(t, turn)
	if len(turn.Asks) != 1 {
		t.Fatalf("the user was asked %d times, want once", len(turn.Asks))
	}
	mustHave(t, "the permission prompt", turn.Asks[0].Raw, billing, "Two tests fail.", nextStep)
	succeeded(t, w.Open(t, bob).Say("Hand this off.", handOff(search)))

	chat := w.Open(t, ann)
	turn = chat.Say("what was I doing?", model.Call("pc_handoff_continue", latest))
	mustHave(t, "Ann's briefing", recalled(turn), "- [handoff 1", billing, "1 more Handoff is open.")
	mustLack(t, "Ann's briefing", recalled(turn), search)
	data := succeeded(t, turn)["data"]
	mustHave(t, "Ann's Handoff", sandbox.JSON(data), billing, `"The parser is done."`, `"Two tests fail."`)
	mustEqual(t, "the other branch", sandbox.Text(data, "others", 0, "branch"), "bob/süche")
	other := succeeded(t, chat.Use("pc_handoff_continue", object{"selection": "exact", "revision": sandbox.Get(data, "others", 0, "revision")}))
	mustEqual(t, "Bob's objective", sandbox.Text(other, "data", "objective"), search)

	mustHave(t, "a third branch's briefing", recalled(w.Open(t, onBranch(t, w, remote, "third")).Say("Hello.")), search, "From another branch: bob/süche")
	mustHave(t, "the list", w.Pcgen(t, bob, "memory", "handoffs").OK(t).Stdout, "on bob/süche, continuable\n  "+search, "on ann/billing, continuable\n  "+billing)

	w.Home.Git(t, bob, "checkout", "-q", "--detach")
	succeeded(t, w.Open(t, bob).Say("Hand this off.", handOff("Find the commit that broke it")))
	mustHave(t, "Ann's briefing after a Handoff from a detached head", w.Pcgen(t, ann, "recall", "--brief").OK(t).Stdout, billing)
}

func TestWhoeverContinuesGetsTheNotes(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
		w, remote := modelless(t, kind), world.Remote()
		chat := w.Open(t, onBranch(t, w, remote, "work"))
		note := func(chat *world.Chat, text string) {
			t.Helper()
			succeeded(t, chat.Use("pc_capture_working_note", object{"note_kind": "unresolved", "content": text + "\n"}))
		}
		given := func() string {
			t.Helper()
			return sandbox.JSON(succeeded(t, w.Open(t, onBranch(t, w, remote, "work")).Use("pc_handoff_continue", latest))["data"])
		}
		note(chat, "Long done with")
		mustHave(t, "notes with no Handoff", given(), "Long done with")
		succeeded(t, chat.Say("Hand off.", handOff("The first task")))
		for i := range 5 {
			note(chat, fmt.Sprint("Dead end ", i))
		}
		note(chat, "Dead end 0")
		note(w.Open(t, onBranch(t, w, remote, "other")), "Of another branch")
		succeeded(t, chat.Say("Hand off.", handOff(objective)))
		succeeded(t, chat.Use("pc_task_outcome", object{
			"objective": "Move the gateway\n", "status": "succeeded", "summary": "It moved at last.\n",
			"observations": []object{{"text": " It answers.\n", "basis": "declared", "evidence": []any{}}},
		}))

		found := given()
		mustHave(t, "the Handoff", found, objective, "Dead end 4", "It moved at last.")
		mustEqual(t, "copies of a note that was made twice", strings.Count(found, "Dead end 0"), 1)
		mustLack(t, "the Handoff", found, "Long done with", "Of another branch")
	})
}

func TestAHandoffThatMeetsAnotherIsMadeAgain(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
		w := modelless(t, kind)
		scope := w.Server.NewScope(t)
		dir := projectIn(t, w, scope)
		var once sync.Once
		w.Proxy.Inject("/v1/handoff/commit", func(reply http.ResponseWriter, r *http.Request, forward proxy.Forward) {
			once.Do(func() { w.Server.HandOff(t, scope, "Got there first", nextStep) })
			proxy.Pass(reply, r, forward)
		})
		turn := w.Open(t, dir).Say("Hand off.", handOff(objective))
		mustEqual(t, "the revision", sandbox.Get(succeeded(t, turn), "data", "revision"), any(2.0))
		mustEqual(t, "permission prompts", len(turn.Asks), 1)
		mustHave(t, "the list", w.Pcgen(t, dir, "memory", "handoffs").OK(t).Stdout, "Got there first", objective)
	})
}

func TestToolsThatNeedAModelFailBeforeTheApproval(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Server: world.DefaultServer(t), Policy: "profile: full\n"})
		chat, source := w.Open(t, w.Project(t)), object{"name": "content", "source_id": "one"}
		for _, call := range []struct {
			tool, advice string
			args         object
		}{
			{"pc_handoff_activate", "Use pc_handoff,", object{"objective": objective, "boundary_source": source}},
			{"pc_experience_generate", "pc_remember", object{"source_refs": []any{source}}},
			{"pc_skill_generate", "Skill file", object{"source_refs": []any{source}, "origin": "source"}},
		} {
			turn := chat.Use(call.tool, call.args)
			mustHave(t, "the result of "+call.tool, turn.Result(), "has no model", call.advice)
			mustEqual(t, "the user was asked about "+call.tool, len(turn.Asks) > 0, w.StartsPcgen)
		}
	})
}
