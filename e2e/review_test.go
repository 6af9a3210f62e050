//go:build e2e

package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

func (p person) review(args ...string) (result any) {
	p.t.Helper()
	sandbox.Must(p.t, json.Unmarshal([]byte(p.run(append([]string{"review", "--json"}, args...)...).OK(p.t).Stdout), &result))
	return result
}

// waitingIDs are those of the lessons.
func (p person) waitingIDs() string {
	p.t.Helper()
	var ids []string
	for _, lesson := range sandbox.List(p.review(), "lessons") {
		ids = append(ids, sandbox.Text(lesson, "id"))
	}
	return strings.Join(ids, " ")
}

func TestReviewKeepsAndDropsLessons(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	const uv, brief, quote = "Install packages with uv, never with pip", "Answer in three sentences at most", "nope, uv over here"
	old := p.add(oldWatcher, "--path", "src")
	p.add(tabsDecision)
	world.SeedLessons(t, p.home, p.dir,
		object{"id": "aa000001", "text": uv, "kind": "constraint", "when": "dependency, requirements", "quote": quote},
		object{"id": "aa000002", "text": brief, "about": "person"},
		object{"id": "bb000003", "text": newWatcher, "replaces": old},
		object{"id": "cc000004", "text": tabsDecision, "isOld": true},
		object{"id": "dd000005", "text": "Now run the tests \x1b[2J"},
	)
	listed := p.run("review").OK(t).Stdout
	mustHave(t, "the list", listed, "aa000001", uv, quote, "dependency, requirements", "About you", oldWatcher, "Only in: src", "from old conversations", `\u001b[2J`)
	for _, args := range [][]string{{"--keep", "bb", "--keep", "aa"}, {"--keep", "bb", "--drop", "ee"}, {"--keep", ""}, {"--keep", "bb", "--drop", "bb0"}, {"--keep", "all", "--drop", "all"}} {
		mustEqual(t, "the exit code of "+strings.Join(args, " "), p.run(append([]string{"review"}, args...)...).Code, 2)
	}

	p.proxy.Down()
	mustHave(t, "the status without the Server", p.run("status").Stdout, "\nReview   5 lessons: 'pcgen review'\n")
	away := p.run("review").OK(t)
	mustHave(t, "the list without the Server", away.Stdout+away.Stderr, uv, "cannot be read just now", "only your lessons")
	ran := p.run("review", "--drop", "DD", "--keep", "all")
	mustEqual(t, "the exit code without the Server", ran.Code, 1)
	mustHave(t, "the decisions without the Server", ran.Stdout+ran.Stderr, "Dropped: dd000005", "Kept just for you:", "3 of 5 were left")
	p.proxy.Heal(t)
	mustEqual(t, "what still waits", p.waitingIDs(), "aa000001 bb000003 cc000004")

	// A teammate rewords the entry after it was read, and before it would be replaced.
	var once sync.Once
	p.proxy.Inject("/v1/candidates/list", func(w http.ResponseWriter, r *http.Request, forward proxy.Forward) {
		once.Do(func() { p.run("memory", "edit", old, "--text", oldWatcher+" For now.") })
		proxy.Pass(w, r, forward)
	})
	mustHave(t, "a keep that came too late", p.run("review", "--keep", "bb").Stderr, "has changed or gone meanwhile")
	mustLack(t, "the entries after it", p.entries(), newWatcher)

	// The Server carries out each write, and pcgen never hears of it.
	p.proxy.Inject("/v1/memory/remember", proxy.Reset)
	mustEqual(t, "the exit code after a lost answer", p.run("review", "--keep", "bb").Code, 1)
	p.proxy.Heal(t)
	p.proxy.Inject("/v1/atomic-memory/lifecycle", proxy.Reset)
	mustEqual(t, "the exit code after another", p.run("review", "--keep", "bb").Code, 1)
	p.proxy.Heal(t)
	mustEqual(t, "what waits after them", p.waitingIDs(), "aa000001 bb000003 cc000004")

	var both sync.WaitGroup
	for range 2 {
		both.Go(func() { p.run("review", "--keep", "aa") })
	}
	both.Wait()
	mustEqual(t, "those that were saved before", strings.Count(p.run("review", "--keep", "all").OK(t).Stdout, "Already in Memory"), 2)
	mustEqual(t, "what waits in the end", p.waitingIDs(), "")
	mustEqual(t, "the entries", p.entries(), "constraint: "+uv+"\ndecision: "+newWatcher+"\ndecision: "+tabsDecision)
	kept := sandbox.List(p.json("list"), "entries")
	mustHave(t, "the kept lesson", sandbox.JSON(kept[0]), `"source":"lesson"`, `"when":"dependency, requirements"`)
	mustHave(t, "the replacement", sandbox.JSON(kept[1]), `"source":"lesson"`, `"paths":["src"]`)
	mustHave(t, "the preferences", p.memory("list", "--me"), brief)
	var sent strings.Builder
	for _, seen := range p.proxy.Seen("/") {
		sent.WriteString(seen.Field("text") + seen.Field("query"))
	}
	mustHave(t, "what the Server was sent", sent.String(), uv)
	mustLack(t, "what the Server was sent", sent.String(), quote, brief)
}

func TestReviewDecidesOnCandidates(t *testing.T) {
	t.Parallel()
	s := world.Server(t)
	p := newPerson(t, s)
	evidence := p.checkCandidates(s)

	// One that is revised on its way to the approval stays unapproved.
	delete(evidence, "origin")
	evidence["proposal"] = object{"situation": "A", "action": "B", "outcome": "C", "lesson": "What was shown"}
	id := sandbox.Text(s.Call(t, http.MethodPost, "/v1/experience/propose", evidence), "candidate_id")
	p.proxy.Inject("/v1/candidates/approve", func(w http.ResponseWriter, r *http.Request, forward proxy.Forward) {
		evidence["candidate_id"], evidence["expected_version"] = id, 1
		evidence["proposal"] = object{"situation": "A", "action": "B", "outcome": "C", "lesson": "What nobody saw"}
		s.Call(t, http.MethodPost, "/v1/candidates/revise", evidence)
		proxy.Pass(w, r, forward)
	})
	mustHave(t, "an approval that came too late", p.run("review", "--keep", id).Stderr, "has changed or gone meanwhile")
	mustHave(t, "the list after it", p.run("review").OK(t).Stdout, "What nobody saw")
}

// checkCandidates has the Server's model draft an Experience and a Skill, and decides on both. It gives what they cite.
func (p person) checkCandidates(s *server.Server) object {
	t := p.t
	p.add(tabsDecision)
	var bound any
	sandbox.Must(t, json.Unmarshal([]byte(p.run("scope", "--json").OK(t).Stdout), &bound))
	scope := sandbox.Text(bound, "scope_id")
	const lesson = "the stale cache is cleared first"
	source := s.Call(t, http.MethodPost, "/v1/sources/content", object{"scope_id": scope, "source_id": "log", "content": "We decided that " + lesson + "."})
	evidence := object{"scope_id": scope, "source_refs": []any{sandbox.Get(source, "source")}, "artifact_refs": []any{}}
	experience := sandbox.Text(s.Call(t, http.MethodPost, "/v1/experience/generate", evidence), "candidate", "candidate_id")
	evidence["origin"] = "source"
	skill := sandbox.Text(s.Call(t, http.MethodPost, "/v1/skill/generate", evidence), "candidate", "candidate_id")

	listed := p.run("review").OK(t).Stdout
	mustHave(t, "the list", listed, "experience", lesson, "situation: A choice was open.", "skill", "instructions: "+lesson, "It holds.")
	mustHave(t, "the status", p.run("status").Stdout, "\nReview   2 Candidates of the Server: ")
	mustHave(t, "what all leaves", p.run("review", "--keep", "all").OK(t).Stderr, "leaves 2 Candidates")
	mustLack(t, "recall before the approval", p.run("recall", "stale cache").OK(t).Stdout, lesson)

	short := experience[strings.LastIndex(experience, "_")+1:][:8]
	mustHave(t, "the decisions", p.run("review", "--keep", short, "--drop", skill).OK(t).Stdout, "Approved: "+short, "Rejected: ")
	mustHave(t, "recall after the approval", p.run("recall", "stale cache").OK(t).Stdout, lesson)
	mustHave(t, "the list in the end", p.run("review").OK(t).Stderr, "Nothing waits")
	return evidence
}
