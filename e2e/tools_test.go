//go:build e2e

package e2e

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// writes are the tools that must ask. The list is apart from the policy, so that a slip there is seen.
var writes = []string{
	"pc_remember", "pc_prefer", "pc_history", "pc_memory_revise", "pc_memory_retire", "pc_capture_source", "pc_capture_working_note",
	"pc_task_outcome", "pc_handoff", "pc_handoff_activate", "pc_handoff_commit", "pc_experience_generate", "pc_skill_generate",
}

// toolUser calls tools in one conversation, and notes which.
type toolUser struct {
	t    *testing.T
	w    *world.World
	chat *world.Chat
	used map[string]bool
	// otherClone is of the same repository as the conversation's folder.
	otherClone string
}

func newToolUser(t *testing.T, w *world.World) toolUser {
	t.Helper()
	remote := world.Remote()
	return toolUser{t, w, w.Open(t, w.Home.Clone(t, remote)), map[string]bool{}, w.Home.Clone(t, remote)}
}

// use returns a tool's data. The first time that a write is used, the user refuses it before approving it.
func (u toolUser) use(tool string, args object) any {
	u.t.Helper()
	return u.result(tool, args)["data"]
}

func (u toolUser) result(tool string, args object) object {
	u.t.Helper()
	isWrite := slices.Contains(writes, tool)
	if isWrite && !u.used[tool] {
		before := len(toolRequests(u.w))
		u.chat.Decision = host.Reject
		turn := u.chat.Use(tool, args)
		u.chat.Decision = host.Once
		if len(turn.Asks) != 1 {
			u.t.Fatalf("%s asked %d times, want once: %s", tool, len(turn.Asks), turn.Result())
		}
		mustEqual(u.t, "requests after "+tool+" was refused", len(toolRequests(u.w)), before)
	}
	u.used[tool] = true
	turn := u.chat.Use(tool, args)
	mustEqual(u.t, tool+" asks", len(turn.Asks) > 0, isWrite)
	return succeeded(u.t, turn)
}

// toolRequests leaves out what the plugin sends by itself.
func toolRequests(w *world.World) []proxy.Exchange {
	return slices.DeleteFunc(w.Proxy.Seen("/"), func(sent proxy.Exchange) bool {
		return sent.Path == proxy.Health || sent.Path == proxy.Recall || sent.Path == "/v1/scopes" || strings.HasPrefix(sent.Path, "/v1/scope-bindings") ||
			strings.HasSuffix(sent.Path, proxy.Search) || sent.Path == proxy.List || sent.Path == "/v1/memory/entries/list" || sent.Path == "/v1/capabilities" ||
			strings.Contains(sent.Path, "/artifacts/atomic-memory?") || sent.Field("metadata", "event") == "user_prompt_submit"
	})
}

func (u toolUser) mustGive(tool string, args object, texts ...string) any {
	u.t.Helper()
	data := u.use(tool, args)
	mustHave(u.t, "the result of "+tool, sandbox.JSON(data), texts...)
	return data
}

func TestEveryToolWorks(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		u := newToolUser(t, w)
		u.memoryLifecycle()
		u.otherTools()
		mustEqual(t, "tools used", len(u.used), toolCount)
	})
}

// otherTools uses those that are not about Memory entries, and checks that this leaves no tool unused.
func (u toolUser) otherTools() {
	first := u.w.Model.Requests()[0]
	u.mustGive("pc_prefer", object{"text": noSummary}, preferencesOf(u.t, u.w))
	u.mustGive("pc_history", object{}, "Go on.")
	source := sandbox.Get(u.use("pc_capture_source", object{"content": "We decided that " + portDecision + "."}), "source")
	u.handoff(source)
	u.learning(source)
	if first.Offers("pc_handoff") {
		u.mustGive("pc_handoff", object{"objective": "Close the old gateway", "state": "It is idle.", "next_step": "Stop it."}, "saved")
	}
	if first.Offers("pc_capture_working_note") {
		u.mustGive("pc_capture_working_note", object{"note_kind": "unresolved", "content": "The gateway's certificate is unchecked."}, "accepted")
	}
	if first.Offers("pc_task_outcome") {
		u.mustGive("pc_task_outcome", object{
			"objective": "Move the gateway", "status": "succeeded", "summary": "It moved.",
			"observations": []object{{"text": "It answers.", "basis": "declared", "evidence": []any{}}},
		}, "task-outcome")
	}
	for _, tool := range ours(first) {
		mustEqual(u.t, tool.Name+" was used", u.used[tool.Name], true)
	}
}

const revisedDecision = "Indentation style here means four spaces"

func (u toolUser) memoryLifecycle() {
	t := u.t
	record := sandbox.Get(u.use("pc_remember", object{"kind": "decision", "text": tabsDecision}), "records", 0)
	id := sandbox.Text(record, "artifact", "artifact_id")
	u.mustGive("pc_search", object{"query": "indentation"}, id, tabsDecision)
	u.mustGive("pc_memory_list", object{}, id, tabsDecision)
	u.mustGive("pc_prepare_context", object{"query": tabsQuestion}, tabsDecision)
	mustHave(t, "recall", recalled(u.chat.Say(tabsQuestion)), tabsDecision)

	revision := object{"artifact_id": id, "etag": u.result("pc_memory_get", object{"artifact_id": id})["etag"], "kind": "decision", "text": revisedDecision}
	u.use("pc_memory_revise", revision)
	revision["text"] = "A change from before the last one"
	mustHave(t, "a revision with a stale ETag", u.chat.Use("pc_memory_revise", revision).Result(), "revision_conflict")
	u.mustGive("pc_memory_get", object{"artifact_id": id}, revisedDecision)
	u.mustGive("pc_memory_get", object{"artifact_id": id, "revision": 1}, tabsDecision)
	blocks := recalled(u.chat.Say(tabsQuestion))
	mustHave(t, "recall after the revision", blocks, revisedDecision)

	state := u.mustGive("pc_memory_state", object{"artifact_id": id}, "active")
	u.use("pc_memory_retire", object{"artifact_id": id, "revision": 2, "state_version": sandbox.Get(state, "state_version")})
	u.mustGive("pc_memory_state", object{"artifact_id": id}, "forgotten")
	if after := recalled(u.chat.Say(tabsQuestion)); !u.w.StoresRecall {
		mustLack(t, "recall after the revision", blocks, tabsDecision)
		mustEqual(t, "recall after the retirement", after, "")
	}
}

func (u toolUser) handoff(source any) {
	const objective = "Open the gateway to the team"
	u.mustGive("pc_handoff_activate", object{"objective": objective, "boundary_source": source}, "generated", portDecision)
	draft := u.use("pc_handoff_prepare", object{"objective": objective, "evidence": []object{{"kind": "source", "source_ref": source}}})
	handoff := u.use("pc_handoff_finalize", object{"draft": sandbox.JSON(draft)})
	u.mustGive("pc_handoff_continue", object{"selection": "prepared", "prepared": sandbox.JSON(handoff)}, objective)
	revision := sandbox.Get(u.use("pc_handoff_commit", object{"handoff": handoff}), "reference", "revision")

	u.chat = u.w.Open(u.t, u.otherClone)
	u.mustGive("pc_handoff_continue", object{"selection": "latest"}, objective, portDecision)
	u.mustGive("pc_handoff_continue", object{"selection": "exact", "revision": revision}, objective, portDecision)
	u.ownHandoff(source)
}

// ownHandoff is the first release's way for a Server without a model: the agent writes the draft, as an object.
func (u toolUser) ownHandoff(source any) {
	statement := func(text string) object {
		return object{"text": text, "citations": []object{{"kind": "source", "source_ref": source}}}
	}
	draft := object{
		"objective": "Renew the certificate", "disposition": "continuable", "omissions": []any{},
		"state": []object{statement("The old one ends in May.")}, "next_action": statement("Order a new one."),
	}
	u.use("pc_handoff_commit", object{"handoff": u.use("pc_handoff_finalize", object{"draft": draft})})
	u.chat = u.w.Open(u.t, u.otherClone)
	u.mustGive("pc_handoff_continue", object{"selection": "latest"}, "Renew the certificate", "Order a new one.")
}

// learning generates an Experience and a Skill. A person approves each on the Server, as no tool can.
func (u toolUser) learning(source any) {
	scope := u.w.Proxy.Await(u.t, proxy.Capture, portDecision).Field("scope_id")
	for kind, args := range map[string]object{
		"experience": {"source_refs": []any{source}},
		"skill":      {"source_refs": []any{source}, "origin": "source"},
	} {
		candidate := sandbox.Get(u.use("pc_"+kind+"_generate", args), "candidate")
		id := sandbox.Text(candidate, "candidate_id")
		u.mustGive("pc_review_list", object{}, id)
		u.mustGive("pc_review_get", object{"candidate_id": id}, "pending", portDecision)
		// Releases differ in where Candidates are.
		read := u.w.Proxy.Await(u.t, "/", id).Path
		approved := sandbox.API{URL: u.w.Proxy.URL, Authorization: u.w.Server.Authorization}.Call(u.t, http.MethodPost, path.Dir(read)+"/approve",
			object{"scope_id": scope, "candidate_id": id, "expected_version": sandbox.Get(candidate, "version")})
		u.mustGive("pc_"+kind+"_get", object{"artifact": sandbox.Get(approved, "result_artifact")}, portDecision)
	}
}
