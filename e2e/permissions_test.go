//go:build e2e

package e2e

import (
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var tabsMemory = object{"kind": "decision", "text": tabsDecision}

var ruledKinds = host.Unless(func(has host.Traits) bool { return has.NoRules })

// ruledWorld has rules of the user's.
func ruledWorld(t *testing.T, kind host.Kind) *world.World {
	t.Helper()
	return world.Shared(t, kind, "ruled", world.Options{
		Config: host.Config{Rules: []host.Rule{{Tool: "pc_remember", Effect: "allow"}, {Tool: "pc_memory_revise", Effect: "deny"}, {Tool: "pc_search", Effect: "ask"}}},
	})
}

func TestTheUsersAllowRuleWins(t *testing.T) {
	t.Parallel()
	world.EachOf(t, ruledKinds, func(t *testing.T, kind host.Kind) {
		w := ruledWorld(t, kind)
		chat := w.Open(t, w.Project(t))
		turn := chat.Use("pc_remember", tabsMemory)
		mustEqual(t, "prompts for the allowed write", len(turn.Asks), 0)
		id := sandbox.Text(succeeded(t, turn), "data", "records", 0, "artifact", "artifact_id")
		turn = chat.Use("pc_memory_retire", object{"artifact_id": id, "revision": 1, "state_version": 0})
		mustEqual(t, "prompts for another write", len(turn.Asks), 1)
	})
}

func TestTheUsersDenyRuleWins(t *testing.T) {
	t.Parallel()
	world.EachOf(t, ruledKinds, func(t *testing.T, kind host.Kind) {
		w := ruledWorld(t, kind)
		turn := w.Open(t, w.Project(t)).Use("pc_memory_revise", object{"artifact_id": "a", "etag": `"revision:1"`, "kind": "decision", "text": tabsDecision})
		mustEqual(t, "the denied tool is offered", turn.Requests[0].Offers("pc_memory_revise"), false)
		mustEqual(t, "another write is offered", turn.Requests[0].Offers("pc_memory_retire"), true)
		mustEqual(t, "prompts", len(turn.Asks), 0)
		mustEqual(t, "requests", len(toolRequests(w)), 0)
	})
}

func TestTheUsersAskRuleHoldsForARead(t *testing.T) {
	t.Parallel()
	world.EachOf(t, ruledKinds, func(t *testing.T, kind host.Kind) {
		w := ruledWorld(t, kind)
		chat := w.Open(t, w.Project(t))
		mustEqual(t, "prompts for another read", len(chat.Use("pc_memory_list", object{}).Asks), 0)
		chat.Decision = host.Reject
		mustEqual(t, "prompts for that read", len(chat.Use("pc_search", object{"query": "refused words"}).Asks), 1)
		mustLack(t, "what the Server was sent", sandbox.JSON(w.Proxy.Seen("/")), "refused words")
	})
}

func TestAlwaysCoversLaterCallsOfThatToolOnly(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		w := world.Shared(t, kind, "default", world.Options{})
		chat := w.Open(t, w.Project(t))
		chat.Decision = host.Always
		mustEqual(t, "prompts for the first write", len(chat.Use("pc_remember", tabsMemory).Asks), 1)
		second := chat.Use("pc_remember", object{"kind": "decision", "text": portDecision})
		succeeded(t, second)
		mustEqual(t, "prompts for the second", len(second.Asks), 0)
		mustEqual(t, "prompts for another tool", len(chat.Use("pc_capture_source", object{"content": portDecision}).Asks), 1)
	})
}

func TestNoAgentWritesUnasked(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		w := world.Shared(t, kind, "default", world.Options{})
		dir := w.Project(t)
		write := model.Call("pc_remember", tabsMemory)
		for _, agent := range []string{host.CustomAgent, "plan"} {
			chat := w.OpenWith(t, dir, host.Options{Agent: agent})
			chat.Decision = host.Reject
			mustEqual(t, "prompts in the agent "+agent, len(chat.Say("Go on.", write).Asks), 1)
		}

		chat := w.Open(t, dir)
		chat.Decision = host.Reject
		mustEqual(t, "prompts in a subagent", len(chat.Say("Go on.", w.Delegate("Save it."), write).Asks), 1)

		turn := w.OpenWith(t, dir, host.Options{Agent: w.ReadOnlyAgent}).Say("Go on.", write)
		mustEqual(t, "the read-only agent is offered a write", turn.Requests[0].Offers("pc_remember"), false)

		if w.CodeMode {
			turn := chat.Use("execute", object{"code": "return await tools.pc_remember(" + sandbox.JSON(tabsMemory) + ")"})
			mustEqual(t, "Code Mode is offered", turn.Requests[0].Offers("execute"), true)
			mustHave(t, "the script's result", turn.Result(), "Unknown tool")
		}
		mustEqual(t, "requests", len(toolRequests(w)), 0)
	})
}
