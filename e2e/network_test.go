//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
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

const (
	requestTimeout = 3 * time.Second
	turnBudget     = 6 * time.Second
)

// hurriedWorld has the default time limits. A loaded machine may miss them for no fault, so its tests retry.
func hurriedWorld(t *testing.T, kind host.Kind) *world.World {
	t.Helper()
	return world.Shared(t, kind, "hurried", world.Options{Settings: world.Defaults})
}

// useUntilOK repeats a tool call until it succeeds.
func useUntilOK(t *testing.T, w *world.World, chat *world.Chat, tool string, args object) (turn world.Turn) {
	t.Helper()
	sandbox.Until(t, tool+" to succeed", func() bool {
		w.Proxy.Settle(t)
		turn = chat.Use(tool, args)
		return strings.HasPrefix(turn.Result(), `{"ok":true`)
	})
	return turn
}

// awaitRecall asks until a turn is given the decision.
func awaitRecall(t *testing.T, w *world.World, chat *world.Chat) {
	t.Helper()
	sandbox.Until(t, "recall to work", func() bool {
		w.Proxy.Settle(t)
		return strings.Contains(recalled(chat.Say(tabsQuestion)), tabsDecision)
	})
}

func TestOnlyModelBackedToolsWaitForASlowServer(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := hurriedWorld(t, kind)
		chat := w.Open(t, w.Project(t))
		source := sandbox.Get(succeeded(t, useUntilOK(t, w, chat, "pc_capture_source", object{"content": "We decided that " + tabsDecision + "."})), "data", "source")

		w.Proxy.Forget()
		w.Proxy.Inject("", proxy.Hang)
		w.Proxy.Inject("/v1/experience/generate", proxy.Delay(turnBudget+time.Second/2))
		turn := chat.Say(tabsQuestion,
			model.Call("pc_remember", object{"kind": "decision", "text": tabsDecision}),
			model.Call("pc_experience_generate", object{"source_refs": []any{source}}))
		mustHave(t, "the result of a write that timed out", turn.Requests[1].Last("tool"), "outcome unknown")
		mustEqual(t, "tries of that write", len(w.Proxy.Seen("/v1/memory/remember")), 1)
		mustHave(t, "the Experience", sandbox.JSON(succeeded(t, turn)), tabsDecision)
		mend(t, w, chat)
	})
}
