//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func exactly(revision int) object { return object{"selection": "exact", "revision": revision} }

// offeredIn gives the numbers of a briefing's Handoffs.
func offeredIn(briefing string) string {
	var numbers []string
	for _, found := range regexp.MustCompile(`- \[handoff (\d+)`).FindAllStringSubmatch(briefing, -1) {
		numbers = append(numbers, found[1])
	}
	return strings.Join(numbers, " ")
}

func task(objective, status string) object {
	return mcpCall("pc_handoff", object{"objective": objective, "state": "The parser is done.", "next_step": nextStep, "status": status})
}

func mcpCall(tool string, args object) object { return object{"name": tool, "arguments": args} }
func opens(objective string) object           { return task(objective, "continuable") }
func picksUp(args object) object              { return mcpCall("pc_handoff_continue", args) }

// converses is one conversation of an MCP client, which is much quicker than a host's. It gives the last call's result.
func (p person) converses(calls ...object) (result string) {
	p.t.Helper()
	for _, result = range p.resultsOf(calls...) {
		mustHave(p.t, "a tool's result", result, `"ok":true`)
	}
	return result
}

func (p person) resultsOf(calls ...object) (results []string) {
	p.t.Helper()
	script := filepath.Join(sandbox.Root(), "e2e", "testdata", "mcp-client.ts")
	ran := p.home.Run(p.t, p.dir, sandbox.Pinned(p.t, "node_modules/.bin/bun"), script, sandbox.Pinned(p.t, "."), "null", sandbox.JSON(calls))
	var seen any
	sandbox.Must(p.t, json.Unmarshal([]byte(ran.OK(p.t).Stdout), &seen))
	for i := range calls {
		results = append(results, sandbox.Text(seen, "results", i, "content", 0, "text"))
	}
	return results
}

func (p person) brief() string { return p.run("recall", "--brief").OK(p.t).Stdout }

func (p person) git(args ...string) {
	p.t.Helper()
	p.home.Git(p.t, p.dir, args...)
}

func TestAConversationReplacesOnlyItsOwnHandoff(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := modelless(t, kind)
		dir := onBranch(t, w, world.Remote(), "work")
		replaces := func(chat *world.Chat, objective string) any {
			t.Helper()
			return sandbox.Get(succeeded(t, chat.Say("Hand off.", handOff(objective))), "data", "replaces")
		}
		writer := w.Open(t, dir)
		mustEqual(t, "what the first replaces", replaces(writer, "Move billing"), nil)
		mustEqual(t, "what another conversation's replaces", replaces(w.Open(t, dir), "Speed up search"), nil)
		reader := w.Open(t, dir)
		turn := reader.Say("pick up the search work", model.Call("pc_handoff_continue", exactly(2)))
		mustEqual(t, "the briefing", offeredIn(recalled(turn)), "2 1")
		succeeded(t, turn)

		w.Restart()
		resume := func(chat *world.Chat) *world.Chat { return w.OpenWith(t, dir, host.Options{Resume: chat.ID()}) }
		mustEqual(t, "what the writer replaces", replaces(resume(writer), "Finish the billing move"), any(1.0))
		mustEqual(t, "what the reader replaces", replaces(resume(reader), "Index the search table"), any(2.0))
		mustEqual(t, "the next briefing", offeredIn(w.Pcgen(t, dir, "recall", "--brief").OK(t).Stdout), "4 3")
	})
}

func TestSeveralTasksAreOpenUntilTheyEnd(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.git("branch", "-M", "main")
	for i := range 5 {
		p.converses(opens(fmt.Sprint("Task ", i+1)))
	}
	mustEqual(t, "the offer", offeredIn(p.brief()), "5 4 3")
	mustHave(t, "the briefing", p.brief(), "\n2 more Handoffs are open. `pcgen memory handoffs --open` lists them.\n")
	mustHave(t, "the status", p.run("status").Stdout, "Task 5", "and 4 more")
	mustHave(t, "the others", p.converses(picksUp(latest)), `"revision":5,`, `{"revision":1,"branch":"main","objective":"Task 1"}`)

	p.converses(picksUp(exactly(4)), task("Task 4 is done", "complete"))
	mustHave(t, "closing", p.memory("handoffs", "close", "5", "#2", "4", "6"), "Closed Handoff 5: Task 5\nClosed Handoff 2: Task 2\n", "Handoff 6 had ended already.")
	mustEqual(t, "the offer", offeredIn(p.brief()), "3 1")
	mustLack(t, "the briefing", p.brief(), "more Handoff")
	mustHave(t, "the list", p.memory("handoffs"), "on main, closed\n  Task 5", "on main, replaced by 6\n  Task 4", "on main, complete\n  Task 4 is done")
	mustLack(t, "the open ones", p.memory("handoffs", "--open"), "Task 2", "Task 4", "Task 5")
	mustHave(t, "a closed one", p.converses(picksUp(exactly(5))), `"ended":"closed"`)
	for _, wrong := range []string{"99", "Task"} {
		mustEqual(t, "the exit code for "+wrong, p.run("memory", "handoffs", "close", "3", wrong).Code, 2)
	}

	// A look at another branch's task does not end it. Work that leaves the trunk takes its task along.
	p.git("switch", "-qc", "side")
	mustHave(t, "an unrelated Handoff", p.converses(picksUp(exactly(3)), opens("Something else")), `"still_open":[{"revision":3,`)
	mustHave(t, "the same objective", p.converses(picksUp(exactly(3)), opens("task 3")), `"replaces":3`)
	mustHave(t, "the conversation's own", p.converses(picksUp(exactly(9)), picksUp(latest)), "Something else\",\"state")
	p.memory("handoffs", "close", "1", "9", "10")
	mustEqual(t, "the briefing", p.brief(), "")
	mustHave(t, "the latest", p.converses(picksUp(latest)), `"data":{"status":"empty"}`)
}

func TestTheChatsOfOneMCPClientDoNotBuryEachOther(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.converses(opens("Move billing"), opens("Speed up search"), opens("Move billing"), picksUp(exactly(2)), opens("Index the search table"))
	mustEqual(t, "the offer", offeredIn(p.brief()), "4 3")
}

func TestADetachedWorktreeHasItsOwnHandoff(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	one, two, three := p, p, p
	one.dir, two.dir, three.dir = p.home.Worktree(t, p.dir), p.home.Worktree(t, p.dir), p.home.Worktree(t, p.dir)
	one.converses(opens("Move billing"))
	two.converses(picksUp(latest), opens("Speed up search"))
	mustEqual(t, "the offers", offeredIn(one.brief())+", "+offeredIn(two.brief()), "1, 2")
	mustHave(t, "the first's latest", one.converses(picksUp(latest)), `"objective":"Move billing","state"`)
	mustEqual(t, "a third's Handoffs from elsewhere", strings.Count(three.brief(), "From another worktree"), 2)
}

// core/handoff/merged.test.ts has the many ways to merge, and not to.
func TestAMergedBranchIsNoLongerOffered(t *testing.T) {
	t.Parallel()
	server := world.DefaultServer(t)
	p, teammate, remote := newPerson(t, server), newPerson(t, server), world.Remote()
	p.dir, teammate.dir = p.home.Clone(t, remote), teammate.home.Clone(t, remote)
	p.git("branch", "-M", "main")
	for _, branch := range []string{"squashed", "dropped", "merged"} {
		p.git("switch", "-qc", branch, "main")
		sandbox.Write(t, filepath.Join(p.dir, branch+".go"), "package "+branch)
		p.converses(opens("Work on " + branch))
		p.git("add", ".")
		p.git("commit", "-qm", branch)
	}
	p.git("switch", "-q", "main")
	p.git("merge", "-q", "merged")
	p.git("merge", "--squash", "squashed")
	p.git("commit", "-qm", "Squash")
	mustEqual(t, "the offer while the branches are there", offeredIn(p.brief()), "3 2 1")

	p.git("branch", "-D", "merged", "squashed", "dropped")
	p.proxy.Forget()
	mustEqual(t, "the offer", offeredIn(p.brief()), "2")
	mustLack(t, "the briefing", p.brief(), "more Handoff")
	mustHave(t, "the latest", p.converses(picksUp(latest)), "Work on dropped")
	mustHave(t, "the list", p.memory("handoffs"), "on squashed, merged and gone", "on dropped, continuable")
	mustEqual(t, "writes", len(p.proxy.Seen("/commit"))+len(p.proxy.Seen("/v1/work/")), 0)
	mustEqual(t, "the offer in a clone that never had them", offeredIn(teammate.brief()), "3 2 1")
	p.memory("handoffs", "close", "1", "3")
	mustEqual(t, "that offer after closing", offeredIn(teammate.brief()), "2")
}

func TestContinuingGivesLittleMoreThanTheContent(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	facts := []string{
		"The consumer in billing/queue.go is written, and go test ./billing passes.", "Retries use the queue's back-off, and not our own.",
		"TestRefundTwice fails, as the key is not stored yet.", "Nothing is committed: see git status.", "The old cron job still runs, and must stop on the same day.",
	}
	const objective, next = "Move the invoices of billing from the cron job to the queue", "Store the idempotency key in billing/refund.go, and run TestRefundTwice again."
	p.converses(mcpCall("pc_handoff", object{"objective": objective, "state": strings.Join(facts, "\n"), "next_step": next}))
	result, content := p.converses(picksUp(latest)), len(objective+strings.Join(facts, "")+next)
	mustHave(t, "the Handoff", result, append(facts, objective, next)...)
	if t.Logf("%d bytes for %d of content", len(result), content); len(result) > content+200 {
		t.Errorf("the result has over 200 bytes besides its content: %s", result)
	}
}

func TestManyHandoffsTakeFewRequests(t *testing.T) {
	t.Parallel()
	server := world.DefaultServer(t)
	p, scope := newPerson(t, server), server.NewScope(t)
	p.home.Env["POWERCONTEXT_OPENCODE_SCOPE_ID"] = scope
	p.converses(opens("An old task"))
	for i := range 101 {
		server.HandOff(t, scope, fmt.Sprint("Step ", i), nextStep)
	}
	p.proxy.Forget()
	mustEqual(t, "the offer", offeredIn(p.brief()), "102 1")
	mustEqual(t, "requests for the latest, two pages and the old task", len(p.proxy.Seen("/v1/scopes/"+scope+"/artifacts/handoff/")), 4)
}

// A team upgrades one by one.
func TestHandoffsAreSharedWithTheLastRelease(t *testing.T) {
	t.Parallel()
	server := world.DefaultServer(t)
	p, old, remote := newPerson(t, server), newPerson(t, server), world.Remote()
	sandbox.Must(t, os.Remove(old.home.Program("pcgen")))
	old.home.Link(t, "pcgen", sandbox.Pinned(t, releasedProgram))
	p.dir, old.dir = p.home.Clone(t, remote), old.home.Clone(t, remote)
	released := old.converses
	old.git("switch", "-qc", "billing")
	released(opens("Start billing"), mcpCall("pc_capture_working_note", object{"note_kind": "unresolved", "content": "A dead end"}), opens("Go on with billing"))
	old.git("switch", "-qc", "search")
	released(opens("Speed up search"))
	old.git("switch", "-qc", "done")
	released(task("Mend the login", "complete"))
	mustEqual(t, "the offer", offeredIn(p.brief()), "3 2")

	p.git("switch", "-qc", "billing")
	mustHave(t, "its Handoff", p.converses(picksUp(latest)), "Go on with billing", `"state":["The parser is done."]`, nextStep, "A dead end")
	p.converses(opens("A second task"))
	mustEqual(t, "the offer on its branch", offeredIn(p.brief()), "5 2")
	p.converses(picksUp(object{"selection": "exact", "revision": object{"family": "handoff", "artifact_id": "handoff", "revision": 2}}), opens("Finish billing"))
	p.memory("handoffs", "close", "3")
	old.git("switch", "-q", "billing")
	mustHave(t, "what the release continues", released(picksUp(latest)), `"objective":"Finish billing","state"`)
	released(opens("Billing, once more"))
	mustEqual(t, "the offer after its next Handoff", offeredIn(p.brief()), "8 6 5")
}
