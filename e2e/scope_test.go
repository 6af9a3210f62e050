//go:build e2e

package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestProjectsDoNotShareMemory(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		fallback := sandbox.Text(w.Server.Call(t, http.MethodPost, "/v1/scope-bindings/resolve", object{}), "scope_id")
		for name, pair := range map[string][2]string{
			"two repositories cloned under one name": {w.Project(t), w.Project(t)},
			"two folders outside git":                {w.Home.Folder(t, "notes-a"), w.Home.Folder(t, "notes-b")},
		} {
			remember(t, w, pair[0], tabsDecision)
			remember(t, w, pair[1], portDecision)
			both := tabsQuestion + " " + portQuestion
			first, second := recalled(w.Open(t, pair[0]).Say(both)), recalled(w.Open(t, pair[1]).Say(both))
			mustHave(t, "recall in the first of "+name, first, tabsDecision)
			mustLack(t, "recall in the first of "+name, first, portDecision)
			mustHave(t, "recall in the second of "+name, second, portDecision)
			mustLack(t, "recall in the second of "+name, second, tabsDecision)
		}
		for _, sent := range w.Proxy.Seen("/") {
			mustLack(t, "a request to "+sent.Path, sent.Body, fallback)
		}
	})
}

func TestAProjectWithoutAScopeHasNoMemory(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		w.Proxy.Inject("/v1/scopes", proxy.Status(http.StatusForbidden, "forbidden"))
		chat := w.Open(t, w.Project(t))
		const words = "A project without a Scope"
		turn := chat.Say(words, model.Call("pc_remember", object{"kind": "decision", "text": words}))
		mustHave(t, "the tool's result", turn.Result(), "forbidden", "pcgen scope --bind")
		mustLack(t, "what the Server was sent", sandbox.JSON(w.Proxy.Seen("/")), words)
		mend(t, w, chat)
	})
}

func TestAScopeOfUpstreamsPluginIsKept(t *testing.T) {
	t.Parallel()
	world.EachUnless(t, func(has host.Traits) bool { return has.NoUpstream }, func(t *testing.T, w *world.World) {
		remote, scope := world.Remote(), w.Server.NewScope(t)
		dir := w.Home.Clone(t, remote)
		key := object{"integration": w.Target, "kind": "workspace", "external_id": fmt.Sprintf("%x", sha256.Sum256([]byte(dir)))}
		upstream := sandbox.API{URL: w.Proxy.URL, Authorization: w.Server.Authorization}
		upstream.Call(t, http.MethodPut, "/v1/scope-bindings", object{"key": key, "scope_id": scope})
		upstream.Call(t, http.MethodPost, "/v1/memory/remember", object{"scope_id": scope, "kind": "decision", "text": tabsDecision})

		mustHave(t, "recall in that folder", recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
		mustHave(t, "recall in another clone", recalled(w.Open(t, w.Home.Clone(t, remote)).Say(tabsQuestion)), tabsDecision)
		mustEqual(t, "Scopes created", len(w.Proxy.Seen("/v1/scopes"))-len(w.Proxy.Seen("/v1/scopes/")), 0)
	})
}

// With a token, the Server refuses to create a Scope while it is creating another.
func TestAConflictWhileRegisteringIsTriedAgain(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		w.Proxy.Inject("/v1/scopes", func(reply http.ResponseWriter, r *http.Request, forward proxy.Forward) {
			w.Proxy.Inject("/v1/scopes", proxy.Pass)
			proxy.Status(http.StatusConflict, "binding-version")(reply, r, forward)
		})
		w.Proxy.Inject(proxy.Recall, proxy.Answer(http.StatusOK, prepared(tabsDecision)))
		mustHave(t, "the first turn's recall", recalled(w.Open(t, w.Project(t)).Say(tabsQuestion)), tabsDecision)
	})
}
