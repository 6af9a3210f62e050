//go:build e2e

package terminal

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const (
	request  = "Remember: money is stored as integer cents, never floats."
	decision = "Money is stored as integer cents, never as floats."
	question = "Add a money column for refunds"
)

// manners are what a host's terminal shows when it is ready for a prompt, and when it asks for an approval.
var manners = map[string]struct{ program, ready, asks string }{
	"claude-code": {"claude", "❯", "Do you want"},
	"codex":       {"codex", "›", "Allow"},
	"gemini-cli":  {"gemini", "Type your message", "Allow"},
	"pi":          {"pi", "small", "Save to this project's memory?"},
}

type user struct {
	*world.World
	screen
}

// start opens a host in a new user's clone, past the questions that the host asks about itself.
func start(t *testing.T, kind host.Kind, remote string) user {
	t.Helper()
	w := world.New(t, kind, world.Options{Server: world.DefaultServer(t), NoSetup: true})
	dir := w.Home.Path("shop")
	sandbox.Must(t, os.Rename(w.Home.Clone(t, remote), dir))
	sandbox.Write(t, w.Home.Path(".gemini", "trustedFolders.json"), sandbox.JSON(sandbox.Object{dir: "TRUST_FOLDER"}))
	sandbox.Write(t, w.Home.Path(".claude.json"), sandbox.JSON(sandbox.Object{
		"hasCompletedOnboarding": true, "theme": "dark", "customApiKeyResponses": sandbox.Object{"approved": []string{"dummy"}},
		"projects": sandbox.Object{dir: sandbox.Object{"hasTrustDialogAccepted": true}},
	}))
	config := w.Home.Path(".codex", "config.toml")
	sandbox.Write(t, config, fmt.Sprintf("%s\n[projects.%q]\ntrust_level = \"trusted\"\n", sandbox.ReadAll(t, config), dir))
	w.Pcgen(t, dir, "setup", w.Target, "--server-url", w.Proxy.URL).OK(t)

	u := user{w, open(t, w.Home, dir, manners[w.Target].program)}
	if _, asks := w.Driver.(host.Asker); asks {
		u.await("Hooks need review")
		u.press("Down", "Enter")
	}
	u.await(manners[w.Target].ready)
	u.press("End", "End")
	return u
}

// save returns the screen that asks for the approval.
func (u user) save() (asking string) {
	u.t.Helper()
	u.Model.Script(model.Call("pc_remember", sandbox.Object{"kind": "decision", "text": decision}), model.Say("Saved for this project."))
	u.enter(request)
	u.await(manners[u.Target].asks)
	asking = u.text()
	if _, after, _ := strings.Cut(asking, request); !strings.Contains(after, "Money is stored") {
		u.t.Errorf("the approval does not show what will be saved:\n%s", asking)
	}
	u.press("Enter")
	u.await("Saved for this project.")
	return asking
}

func (u user) recall() {
	u.t.Helper()
	u.Model.Script(func(sent model.Request) model.Reply {
		if !strings.Contains(sent.Text(), "[decision] "+decision) {
			return model.Reply{Text: "I was told nothing."}
		}
		return model.Reply{Text: "I will add refund_cents as an integer, as this project has decided."}
	})
	u.enter(question)
	u.await("refund_cents")
	u.await("Recalled")
}

func TestTerminals(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, []host.Kind{host.Pi, host.Codex, host.GeminiCLI, host.ClaudeCode}, func(t *testing.T, kind host.Kind) {
		u := start(t, kind, world.Remote())
		u.save()
		u.recall()
	})
}
