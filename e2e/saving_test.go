//go:build e2e

package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var threeEntries = object{"kind": "decision", "text": tabsDecision, "more": "- Constraint: " + pnpmEntry + "\n\n- " + portDecision + "\n"}

func TestEachSlashCommandReachesTheModelAndNotTheServer(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	eachWithCommands(t, func(t *testing.T, w *world.World) {
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		chat := w.Open(t, p.dir)
		turn := chat.Say("/pc-init only the gateway", model.Call("pc_remember", threeEntries))
		mustHave(t, "the model's request", turn.Last().Text(), "Find the lasting facts", "only the gateway")
		succeeded(t, turn)
		if len(turn.Asks) != 1 {
			t.Fatalf("the user was asked %d times, want once", len(turn.Asks))
		}
		mustHave(t, "the permission prompt", turn.Asks[0].Raw, tabsDecision, pnpmEntry, portDecision)
		mustEqual(t, "the entries", p.entries(), "decision: "+portDecision+"\nconstraint: "+pnpmEntry+"\ndecision: "+tabsDecision)

		for command, words := range map[string]string{"/pc-save": "what it has settled", "/pc-handoff": "one call of `pc_handoff`", "/pc-memory": "Show the user what"} {
			mustHave(t, "the request for "+command, chat.Say(command).Last().Text(), words)
		}
		drain(t, w, chat)
		mustLack(t, "what the Server was sent", sent(w), "lasting facts", "pcgen-command", "one call of", "settled")
	})
}

func TestAPartialFailureSaysWhatWasSaved(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, w.Project(t))
		var writes atomic.Int32
		w.Proxy.Inject("/v1/memory/remember", func(reply http.ResponseWriter, r *http.Request, forward proxy.Forward) {
			if writes.Add(1) == 2 {
				proxy.Reset(reply, r, forward)
			} else {
				proxy.Pass(reply, r, forward)
			}
		})
		mustHave(t, "the result", chat.Use("pc_remember", threeEntries).Result(), `\nsaved: `+tabsDecision, `\nperhaps saved`, `\nnot saved: `+portDecision)
		mustHave(t, "the second try", chat.Use("pc_remember", threeEntries).Result(), "there already: "+tabsDecision, "there already: "+pnpmEntry, `"saved: `+portDecision)

		turn := chat.Use("pc_remember", object{"kind": "decision", "text": "Short", "more": strings.Repeat("构", 2731)})
		mustHave(t, "an entry that is too long", turn.Result(), "line 1 of more cannot be saved, as it is longer than 8192 bytes")
		mustEqual(t, "the user was asked", len(turn.Asks) > 0, w.StartsPcgen)
	})
}

func TestRevisingBehindAProxyAndAfterForgetting(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
		w := modelless(t, kind)
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		id, chat := p.add(tabsDecision), w.Open(t, p.dir)
		// So does nginx when it compresses.
		w.Proxy.Inject("", func(reply http.ResponseWriter, r *http.Request, forward proxy.Forward) {
			answer := forward()
			if etag := answer.Header().Get("ETag"); etag != "" {
				answer.Header().Set("ETag", "W/"+etag)
			}
			proxy.Pass(reply, r, func() *httptest.ResponseRecorder { return answer })
		})
		revise := func() world.Turn {
			etag := sandbox.Text(succeeded(t, chat.Use("pc_memory_get", object{"artifact_id": id})), "etag")
			return chat.Use("pc_memory_revise", object{"artifact_id": id, "etag": etag, "kind": "decision", "text": revisedDecision})
		}
		succeeded(t, revise())
		p.memory("pin", id)
		mustEqual(t, "the entry", p.entries(), "decision*: "+revisedDecision)

		p.memory("forget", id)
		mustHave(t, "revising a forgotten entry", revise().Result(), "entry_forgotten", "pcgen memory restore "+id)
	})
}

func TestSeveralEntriesAsAModelWritesThem(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		more := "1. **Constraint:** No ORM, because:\n   - it hid slow queries\n2. Next step: remove Redis\n[current-state] Half done"
		succeeded(t, w.Open(t, p.dir).Use("pc_remember", object{"kind": "decision", "text": "Tabs", "more": more}))
		mustEqual(t, "the entries", p.entries(), "current-state: Half done\nnext-step: remove Redis\nconstraint: No ORM, because:\n- it hid slow queries\ndecision: Tabs")
	})
}
