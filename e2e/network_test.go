//go:build e2e

package e2e

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// teamWorld reaches the Server over HTTPS, and flushes after each capture.
func teamWorld(t *testing.T, kind host.Kind) *world.World {
	t.Helper()
	return world.Shared(t, kind, "team", world.Options{TLS: true, Settings: map[string]string{"FLUSH_ON_CAPTURE": "true"}})
}

func TestHTTPSWithAToken(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := teamWorld(t, kind)
		mustHave(t, "the Server's URL", w.Proxy.URL, "https://")
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
		drain(t, w, chat)
		for _, sent := range w.Proxy.Seen("/") {
			mustEqual(t, "the token went to "+sent.Path, sent.Header.Get("Authorization") == "Bearer "+world.Token, sent.Path != proxy.Health)
		}
		mustKeepSecrets(t, w)
		mustLack(t, "what the model was sent", chat.Use("pc_search", object{"query": "style"}).Last().Body, world.Token)
	})
}

func TestAnUntrustedCertificateGetsNoRequest(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := teamWorld(t, kind)
		chat := w.Open(t, w.Project(t))
		shown := noticesSince(w.Host())
		undo := w.Proxy.Present(t, proxy.SelfSigned(t, filepath.Join(t.TempDir(), "stranger.pem")))
		t.Cleanup(undo)
		w.Proxy.Forget()
		chat.Say(tabsQuestion)
		sandbox.Until(t, "the notice", func() bool { return len(shown("certificate")) > 0 })
		mustHave(t, "the notice", shown("certificate")[0], w.Proxy.URL, "NODE_EXTRA_CA_CERTS")
		mustEqual(t, "requests", len(w.Proxy.Seen("/")), 0)
		undo()
		mend(t, w, chat)
	})
}

// As when the host started before the token was exported.
func TestAMissingTokenGivesOneWarning(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, w.Project(t))
		shown := noticesSince(w.Host())
		w.Proxy.Inject("", proxy.DropToken)
		for range 3 {
			chat.Say(tabsQuestion)
		}
		mustHave(t, "a tool's result", chat.Use("pc_search", object{"query": "style"}).Result(), "unauthorized")
		mend(t, w, chat)
		notices := shown("without memory")
		if len(notices) != 1 {
			t.Fatalf("want one notice, got %q", notices)
		}
		mustHave(t, "the notice", notices[0], w.Prefix+"AUTHORIZATION", "restart")
	})
}

func TestOnlyModelBackedToolsWaitForASlowServer(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		// With the default time limits, so nothing here depends on a quick answer of the Server's.
		w := world.New(t, kind, world.Options{Settings: world.Defaults})
		scope := w.Server.NewScope(t)
		captured := object{"scope_id": scope, "source_id": "notes", "content": "We decided that " + tabsDecision + "."}
		source := sandbox.Get(w.Server.Call(t, http.MethodPost, proxy.Capture, captured), "source")
		chat := w.Open(t, projectIn(t, w, scope))

		w.Proxy.Inject("", proxy.Hang)
		w.Proxy.Inject(proxy.Health, proxy.Answer(http.StatusOK, object{}))
		w.Proxy.Inject("/v1/experience/generate", proxy.Delay(defaultBudget+time.Second/2))
		turn := chat.Say(tabsQuestion,
			model.Call("pc_remember", object{"kind": "decision", "text": tabsDecision}),
			model.Call("pc_experience_generate", object{"source_refs": []any{source}}))
		mustHave(t, "the result of a write that timed out", turn.Requests[1].Last("tool"), "outcome unknown")
		mustEqual(t, "tries of that write", w.Proxy.Count("/v1/memory/remember"), 1)
		mustHave(t, "the Experience", sandbox.JSON(succeeded(t, turn)), tabsDecision)
		w.Proxy.Down() // Or the host's exit would wait for what hangs.
	})
}
