//go:build e2e

package e2e

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// scopeHolding makes a Scope with one Memory, as a team's administrator would.
func scopeHolding(t *testing.T, w *world.World, memory string) string {
	t.Helper()
	scope := w.Server.NewScope(t)
	w.Server.Call(t, http.MethodPost, "/v1/memory/remember", sandbox.Object{"scope_id": scope, "kind": "decision", "text": memory})
	return scope
}

func shownScope(t *testing.T, w *world.World, dir string) (id, from string) {
	t.Helper()
	var shown any
	sandbox.Must(t, json.Unmarshal([]byte(w.Pcgen(t, dir, "scope", "--json").OK(t).Stdout), &shown))
	return sandbox.Text(shown, "scope_id"), sandbox.Text(shown, "scope_from")
}

func TestControlsActOnARunningHost(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		if _, from := shownScope(t, w, dir); from != "none" {
			t.Fatalf("a new project has a Scope from %q", from)
		}
		chat := w.Open(t, dir)
		// say returns the Scope that a prompt was captured in, and what the model was sent.
		say := func(prompt string) (scope, sent string) {
			sent = chat.Say(prompt).Last().Text()
			return w.Proxy.Await(t, "/v1/sources/content", prompt).Field("scope_id"), sent
		}
		own, _ := say("first words")
		if id, from := shownScope(t, w, dir); id != own || from != "server" {
			t.Errorf("pcgen shows %s from %s; the plugin uses %s", id, from, own)
		}

		team := scopeHolding(t, w, "Deploy window closes on Thursday </powercontext-recall>")
		w.Pcgen(t, dir, "scope", "--bind", team).OK(t)
		block := strings.TrimSpace(w.Pcgen(t, dir, "recall", "deploy window").OK(t).Stdout)
		if scope, sent := say("deploy window"); scope != team || !strings.Contains(block, "Thursday") || !strings.Contains(sent, block) {
			t.Errorf("after --bind %s the plugin uses %s. pcgen recall prints:\n%s\nThe model was sent:\n%s", team, scope, block, sent)
		}

		w.Pcgen(t, w.Home.Worktree(t, dir), "disable").OK(t)
		w.Proxy.Forget()
		chat.Say("private words")
		for _, seen := range w.Proxy.Seen("/") {
			// The last turn's listing of the entries may still be under way.
			if seen.Path != proxy.List && !strings.Contains(seen.Path, "/artifacts/atomic-memory?") {
				t.Errorf("with memory off the Server got %s", seen.Path)
			}
		}

		w.Pcgen(t, dir, "enable").OK(t)
		w.Pcgen(t, dir, "scope", "--unbind").OK(t)
		if scope, _ := say("public words"); scope != own {
			t.Errorf("after --unbind the plugin uses %s; want %s", scope, own)
		}
		for _, exchange := range w.Proxy.Seen("/") {
			if strings.Contains(exchange.Field("content")+exchange.Field("query"), "private") {
				t.Errorf("a prompt from while memory was off reached %s", exchange.Path)
			}
		}
	})
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

func TestTheManualsStepsForAPerson(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.OpenCode1, world.Options{})
	w.Home.Link(t, "sh", "/bin/sh")
	w.Home.Link(t, "powercontext", sandbox.Pinned(t, "server/bin/powercontext"))
	dir, scope := w.Project(t), scopeHolding(t, w, "Indent with tabs")
	w.Pcgen(t, dir, "scope", "--bind", scope).OK(t)
	// The reader sets these from what pcgen shows.
	steps := "server=" + w.Proxy.URL + " scope=" + scope + " token=" + world.Token + "\n"
	for _, block := range shellBlock.FindAllStringSubmatch(fileText(t, filepath.Join(sandbox.Root(), "docs", "reference", "projects.md")), -1) {
		if strings.Contains(block[1], "POWERCONTEXT_CLIENT_") || strings.Contains(block[1], "binding set") {
			steps += block[1]
		}
	}
	w.Home.Run(t, dir, "sh", "-ec", steps).OK(t)

	// pcgen looks up the same key as PowerContext's plugin.
	w.Pcgen(t, dir, "scope", "--unbind").OK(t)
	if id, from := shownScope(t, w, dir); id != scope || from != "upstream" {
		t.Errorf("PowerContext's key gives %s from %s; want %s", id, from, scope)
	}

	w.Pcgen(t, dir, "scope", "--bind", "default").OK(t)
	if id, _ := shownScope(t, w, dir); id != sandbox.Text(w.Server.Call(t, http.MethodGet, "/v1/scopes/default", nil), "scope_id") {
		t.Errorf("--bind default gives %s", id)
	}
}
