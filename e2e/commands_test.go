//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// Each host has its own URL parser and regular expressions, and pcgen's engine has others again.
func TestRecallSendsWhatThePluginSends(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := w.Home.Clone(t, strings.Replace(world.Remote(), "git.test", "Bücher.test:443", 1))
		remember(t, w, dir, tabsDecision)
		prompt := "DB_PASSWORD=k8Zr41mQx fails with 😀\n" + strings.Repeat("at the line before\n", 1500) + "token: 7c1e90ab55d24f03\nwhy is that?"
		w.Open(t, dir).Say(prompt)
		fromPlugin := w.Proxy.Await(t, "/v1/context/prepare", "why is that?")
		w.Proxy.Settle(t)
		w.Proxy.Forget()
		w.Pcgen(t, dir, "recall", prompt).OK(t)
		mustEqual(t, "the request of pcgen recall", w.Proxy.Await(t, "/v1/context/prepare", "why is that?").Body, fromPlugin.Body)
		mustLack(t, "the query", fromPlugin.Body, "k8Zr41mQx", "7c1e90ab55d24f03")

		w.Pcgen(t, dir, "disable").OK(t)
		w.Proxy.Forget()
		w.Open(t, dir).Say(tabsQuestion)
		mustEqual(t, "requests with memory off", len(w.Proxy.Seen("/")), 0)
	})
}

func TestCommandsTakeClaudesVariablesAndTheInstalledHeaders(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{NoSetup: true})
	settings := w.Home.Path(".claude", "settings.json")
	sandbox.Write(t, settings, `{"env": {"POWERCONTEXT_CLAUDE_BASE_URL": "`+w.Proxy.URL+`"}}`)
	sandbox.Write(t, w.Home.Path("policy.yaml"), "headers: {X-Team: red}")
	w.Pcgen(t, w.Home.Dir, "setup", "claude", "--policy", "policy.yaml").OK(t)
	dir := w.Project(t)
	w.Open(t, dir).Say("first words")
	scope := w.Proxy.Await(t, "/v1/sources/content", "first words").Field("scope_id")

	shown, _ := shownScope(t, w, dir)
	mustEqual(t, "the Scope that pcgen shows", shown, scope)
	w.Pcgen(t, dir, "recall", "first words").OK(t)
	w.Pcgen(t, dir, "doctor").OK(t)
	for _, exchange := range w.Proxy.Seen("/") {
		mustEqual(t, "X-Team on "+exchange.Path, exchange.Header.Get("X-Team"), "red")
	}
}
