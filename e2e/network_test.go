//go:build e2e

package e2e

import (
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
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := teamWorld(t, kind)
		mustHave(t, "the Server's URL", w.Proxy.URL, "https://")
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
		drain(t, w, chat)
		for _, sent := range w.Proxy.Seen("/") {
			mustEqual(t, "the token sent to "+sent.Path, sent.Header.Get("Authorization"), "Bearer "+world.Token)
		}
		mustKeepSecrets(t, w)
		mustLack(t, "what the model was sent", chat.Use("pc_search", object{"query": "style"}).Last().Body, world.Token)
	})
}

func TestAnUntrustedCertificateGetsNoRequest(t *testing.T) {
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{TLS: true})
		delete(w.Home.Env, "NODE_EXTRA_CA_CERTS")
		delete(w.Home.Env, "SSL_CERT_FILE")
		shown := noticesSince(w.Host())
		w.Open(t, w.Project(t)).Say(tabsQuestion)
		sandbox.Until(t, "the notice", func() bool { return len(shown(w.Proxy.URL)) > 0 })
		mustEqual(t, "requests", len(w.Proxy.Seen("/")), 0)
	})
}

// A host that started before the token was exported has only the URL that setup saved.
func TestAMissingTokenGivesOneWarning(t *testing.T) {
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{})
		delete(w.Home.Env, w.Prefix+"AUTHORIZATION")
		chat := w.Open(t, w.Project(t))
		for range 3 {
			chat.Say(tabsQuestion)
		}
		mustHave(t, "a tool's result", chat.Use("pc_search", object{"query": "style"}).Result(), "unauthorized")
		notices := w.Host().Notices()
		if len(notices) != 1 {
			t.Fatalf("want one notice, got %q", notices)
		}
		mustHave(t, "the notice", strings.ToLower(notices[0]), strings.ToLower(w.Prefix+"AUTHORIZATION"), "restart")
	})
}

func TestALoopbackServerBypassesTheHTTPProxy(t *testing.T) {
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		if kind.ProxiesLoopback {
			return // Doctor warns of it instead.
		}
		w := world.New(t, kind, world.Options{})
		// The host sends its model requests through it, so it passes everything to the model.
		corporate := proxy.Start(t, w.Model.URL, nil)
		w.Home.Env["HTTP_PROXY"], w.Home.Env["http_proxy"] = corporate.URL, corporate.URL
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
		drain(t, w, chat)
		for _, sent := range corporate.Seen("/") {
			mustLack(t, "a request that the proxy saw to "+sent.Path, sent.Header.Get("Authorization"), world.Token)
		}
	})
}

const shortBudget = 1500 * time.Millisecond

// hurriedWorld gives up on the Server soon. On a loaded machine it may do so for no fault, so its tests retry.
func hurriedWorld(t *testing.T, kind host.Kind) *world.World {
	t.Helper()
	return world.Shared(t, kind, "hurried", world.Options{Settings: map[string]string{"REQUEST_TIMEOUT_MS": "1000", "HTTP_BUDGET_MS": "1500"}})
}

// useUntilOK repeats a tool call until it succeeds.
func useUntilOK(t *testing.T, chat *world.Chat, tool string, args object) (turn world.Turn) {
	t.Helper()
	sandbox.Until(t, tool+" to succeed", func() bool {
		turn = chat.Use(tool, args)
		return strings.HasPrefix(turn.Result(), `{"ok":true`)
	})
	return turn
}

// awaitRecall asks in new conversations until a turn is given the decision.
func awaitRecall(t *testing.T, w *world.World, dir string) {
	t.Helper()
	sandbox.Until(t, "recall to work", func() bool { return strings.Contains(recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision) })
}

func TestOnlyModelBackedToolsWaitForASlowServer(t *testing.T) {
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := hurriedWorld(t, kind)
		chat := w.Open(t, w.Project(t))
		source := sandbox.Get(succeeded(t, useUntilOK(t, chat, "pc_capture_source", object{"content": "We decided that " + tabsDecision + "."})), "data", "source")

		w.Proxy.Inject("", proxy.Delay(2*shortBudget))
		turn := chat.Say(tabsQuestion,
			model.Call("pc_remember", object{"kind": "decision", "text": tabsDecision}),
			model.Call("pc_experience_generate", object{"source_refs": []any{source}}))
		mustHave(t, "the result of a write that timed out", turn.Requests[1].Last("tool"), "outcome unknown")
		mustEqual(t, "tries of that write", len(w.Proxy.Seen("/v1/memory/remember")), 1)
		mustHave(t, "the Experience", sandbox.JSON(succeeded(t, turn)), tabsDecision)
	})
}
