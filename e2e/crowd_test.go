//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/score"
	"pcgen/e2e/internal/world"
)

const (
	queueEntry    = "The billing queue listens on port 7413."
	queueQuestion = "Which port does the billing queue use?"
	pinnedEntry   = "The product sells berths in marinas."
	pnpmEntry     = "Always use pnpm."
	repeatedEntry = "Invoices are numbered without gaps."
	teamEntry     = "Every service logs as JSON."
	objective     = "Move invoicing to the new ledger"
	nextStep      = "Backfill the March totals"
)

// prompts are as people write them, each with the entry that it must recall.
var prompts = map[string]string{
	"Traceback (most recent call last):\n  File \"/srv/app/worker.py\", line 88, in connect\n    sock.connect(address)\n" +
		"ConnectionRefusedError: [Errno 111] Connection refused\n" + queueQuestion: queueEntry,
	"why does resolveTenantQuota throw on large files?": "Call resolveTenantQuota before every upload.",
	"where is max_retry_budget set?":                    "The retry budget is five attempts.",
	"결제 큐의 포트는 무엇입니까?":                                  "결제 큐는 7413 포트를 사용한다.",
	"请问一下，我们这个项目里退款的期限到底是多少天？我记不清了":                     "退款期限为三十天。",
}

// crowd is a Scope on the shared Server in which the entries above lie among 150 others. It references team.
type crowd struct{ scope, team string }

func theCrowd(t *testing.T) crowd {
	t.Helper()
	s := world.Server(t)
	return world.Once(t, "crowd", func(t testing.TB) crowd {
		team := s.NewScope(t)
		s.Remember(t, team, "decision", teamEntry)
		scope := s.NewScope(t, team)
		for _, entry := range score.Padding() {
			s.Remember(t, scope, "agent-note", entry.Text)
		}
		for _, text := range prompts {
			s.Remember(t, scope, "decision", text)
		}
		for range 9 {
			s.Remember(t, scope, "decision", repeatedEntry)
		}
		s.Remember(t, scope, "decision", "Invoices are numbered by the ledger.")
		s.Remember(t, scope, "constraint", pnpmEntry)
		s.Pin(t, scope, s.Remember(t, scope, "agent-note", pinnedEntry))
		s.HandOff(t, scope, objective, nextStep)
		return crowd{scope, team}
	})
}

// projectIn is a new project whose memory lies in a Scope.
func projectIn(t *testing.T, w *world.World, scope string) string {
	t.Helper()
	dir := w.Project(t)
	w.Proxy.Reuse(scope)
	w.Pcgen(t, dir, "scope", "--bind", scope).OK(t)
	return dir
}

func TestRealPromptsRecallAmongManyEntries(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		c := theCrowd(t)
		dir := projectIn(t, w, c.scope)
		for prompt, entry := range prompts {
			// The weak hits may differ between the two: the Server scores over all Scopes, which other tests are filling.
			line := "\n- [decision] " + entry + "\n"
			mustHave(t, "recall for "+prompt, recalled(w.Open(t, dir).Say(prompt)), line)
			mustHave(t, "pcgen recall for "+prompt, w.Pcgen(t, dir, "recall", prompt).OK(t).Stdout, line)
		}

		chat := w.Open(t, dir)
		numbered := recalled(chat.Say("How are invoices numbered?"))
		mustEqual(t, "copies of a text that was saved nine times", strings.Count(numbered, repeatedEntry), 1)
		mustHave(t, "recall beside that text", numbered, "numbered by the ledger")

		w.Proxy.Forget()
		mustHave(t, "recall from a referenced Scope", recalled(chat.Say("Does every service log as JSON?")), "- [memory, from Scope "+c.team+"] "+teamEntry)
		mustEqual(t, "recall requests and searches", fmt.Sprint(w.Proxy.Count(proxy.Recall), w.Proxy.Count(proxy.Search)), "1 1")
	})
}

func TestAnEntryForgottenFromOutsideIsTakenBack(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		w, c := world.Shared(t, kind, "default", world.Options{}), theCrowd(t)
		// The hosts share the Scope, so each has an entry of its own.
		name := strings.NewReplacer("-", "", ".", "").Replace(kind.Name)
		entry, question := "The "+name+" exporter is slow.", "And "+name+"?"
		// As the newest, it would lead the briefings that other tests are given of this Scope meanwhile.
		id := w.Server.Remember(t, c.scope, "decision", entry+"\n\npcgen1_20200101T000000Z_person")
		chat := w.Open(t, projectIn(t, w, c.scope))
		mustHave(t, "recall", recalled(chat.Say(question)), entry)

		// The second prompt starts the conversation's first check, so no earlier one can be in its way.
		w.Server.Forget(t, c.scope, id)
		chat.Say(queueQuestion)
		mustHave(t, "the check", w.Proxy.Await(t, id+proxy.State, "").Reply, "forgotten")
		later := recalled(chat.Say(question))
		mustHave(t, "recall one prompt later", later, queueEntry)
		mustLack(t, "recall one prompt later", later, entry)
	})
}

func TestASearchHitCanBeRevisedAndRetired(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		const entry, revised = "The retry budget is five attempts.", "The retry budget is six attempts."
		chat := w.Open(t, projectThatKnows(t, w, entry, entry+"\n"))
		mustEqual(t, "saves of a repeated text", len(w.Proxy.Seen("/v1/memory/remember")), 1)
		hit := func(text string) (args object, etag any) {
			found := sandbox.Get(succeeded(t, chat.Use("pc_search", object{"query": "where is max_retry_budget set?"})), "data", "hits", 0)
			mustEqual(t, "the hit", sandbox.Text(found, "memory", "text"), text)
			return object{
				"artifact_id":   sandbox.Get(found, "memory", "artifact", "artifact_id"),
				"revision":      sandbox.Get(found, "memory", "artifact", "revision"),
				"state_version": sandbox.Get(found, "memory", "state_version"),
			}, sandbox.Get(found, "etag")
		}
		args, etag := hit(entry)
		succeeded(t, chat.Use("pc_memory_revise", object{"artifact_id": args["artifact_id"], "etag": etag, "kind": "decision", "text": revised}))
		args, _ = hit(revised)
		succeeded(t, chat.Use("pc_memory_retire", args))
		hit("")
		mustHave(t, "saving a text that was forgotten", chat.Use("pc_remember", object{"kind": "decision", "text": revised}).Result(), `"changed":true`)
	})
}
