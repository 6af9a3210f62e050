//go:build e2e

package terminal

import (
	"context"
	"fmt"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const (
	request  = "Remember: money is stored as integer cents, never floats."
	decision = "Money is stored as integer cents, never as floats."
	question = "Add a money column for refunds"
)

var kinds = []host.Kind{host.Pi, host.Codex, host.GeminiCLI, host.ClaudeCode, host.OpenCode1, host.OpenCode2}

// manners are what a host's terminal shows when it is ready for a prompt and when it asks for an approval, the command
// that ends it, and how a one-shot run starts.
var manners = map[string]struct{ program, ready, asks, quit, once string }{
	"claude-code": {"claude", "❯", "Do you want", "/exit", "claude -p"},
	"codex":       {"codex", "›", "Allow", "/quit", "codex exec"},
	"gemini-cli":  {"gemini", "Type your message", "Allow", "/quit", "gemini -p"},
	"opencode":    {"opencode", "Ask anything", "Allow once", "/exit", "opencode run"},
	"pi":          {"pi", "small", "→ Yes", "/quit", "pi -p"},
}

type user struct {
	*world.World
	screen
	dir string
}

// newcomer is a user without pcgen and their clone, past the questions that the host asks about itself.
func newcomer(t *testing.T, kind host.Kind, remote string, settings map[string]string) (*world.World, string) {
	t.Helper()
	w := world.New(t, kind, world.Options{Server: world.DefaultServer(t), NoSetup: true, Settings: settings})
	dir := w.Home.Path("shop")
	sandbox.Must(t, os.Rename(w.Home.Clone(t, remote), dir))
	sandbox.Write(t, w.Home.Path(".gemini", "trustedFolders.json"), sandbox.JSON(sandbox.Object{dir: "TRUST_FOLDER"}))
	sandbox.Write(t, w.Home.Path(".claude.json"), sandbox.JSON(sandbox.Object{
		"hasCompletedOnboarding": true, "theme": "dark", "customApiKeyResponses": sandbox.Object{"approved": []string{"dummy"}},
		"projects": sandbox.Object{dir: sandbox.Object{"hasTrustDialogAccepted": true}},
	}))
	config := w.Home.Path(".codex", "config.toml")
	sandbox.Write(t, config, fmt.Sprintf("%s\n[projects.%q]\ntrust_level = \"trusted\"\n", sandbox.ReadAll(t, config), dir))
	if w.Name == host.OpenCode2.Name {
		// Its service's usual port may belong to the developer's own.
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		sandbox.Must(t, err)
		_, port, _ := net.SplitHostPort(listener.Addr().String())
		sandbox.Must(t, listener.Close())
		w.Home.Run(t, dir, "opencode", "service", "set", "port", port).OK(t)
	}

	return w, dir
}

// start sets pcgen up for a newcomer, and opens the host.
func start(t *testing.T, kind host.Kind, remote string, settings map[string]string) user {
	t.Helper()
	w, dir := newcomer(t, kind, remote, settings)
	w.Pcgen(t, dir, "setup", w.Target, "--server-url", w.Proxy.URL).OK(t)

	u := user{w, open(t, w.Home, dir, manners[w.Target].program), dir}
	t.Cleanup(u.stopService)
	if _, asks := w.Driver.(host.Asker); asks {
		u.await("Hooks need review")
		u.press("Down", "Enter")
	}
	u.await(manners[w.Target].ready)
	u.press("End", "End")
	return u
}

// stopService ends the background service that OpenCode 2.x leaves running.
func (u user) stopService() {
	if u.Name == host.OpenCode2.Name {
		sandbox.Must(u.t, u.Home.Command(context.Background(), u.dir, "opencode", "service", "stop").Run())
	}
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

// Each host cuts what it shows of a call in its own way.
func TestAnApprovalShowsAllThatIsSaved(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, kinds, func(t *testing.T, kind host.Kind) {
		u := start(t, kind, world.Remote(), nil)
		long := strings.Repeat("The export runs at night, and reads from the replica. ", 14) + "Wombat."
		var many []string
		for i := range 20 {
			many = append(many, fmt.Sprintf("constraint: Service %d must drain its queue before a deploy, since it would lose Item%02d", i, i))
		}
		for turn, call := range []struct {
			tool string
			args sandbox.Object
			ends []string
		}{
			{"pc_remember", sandbox.Object{"kind": "decision", "text": long, "more": "decision: Builds use the cache that all of the team's runners share, in Quokka\nnext-step: Ask Numbat\nconstraint: Never run Bilby | when: start Cassowary | paths: Emu"}, []string{"Wombat", "Quokka", "Numbat", "Bilby", "Cassowary", "Emu"}},
			{"pc_remember", sandbox.Object{"kind": "decision", "text": "Use pnpm", "when": "install, add, upgrade or remove a package, dependency, library, lockfile, Galah", "paths": "web, Possum"}, []string{"Galah", "Possum"}},
			{"pc_handoff", sandbox.Object{"objective": "Move the export", "state": long + "\nOpen: Dingo", "next_step": "Ask Echidna", "status": "blocked"}, []string{"Dingo", "Echidna", "blocked"}},
			{"pc_task_outcome", sandbox.Object{"objective": "Drain", "status": "succeeded", "summary": "Drained", "observations": []sandbox.Object{{"text": "Saw Kookaburra", "basis": "declared", "evidence": []string{}}}, "remaining_work": many}, []string{"Kookaburra", "Item00", "Item09", "Item19", "declared"}},
			{"pc_remember", sandbox.Object{"kind": "decision", "text": "Drain with Platypus", "more": []string{"Lines as a list, by Wallaby"}}, []string{"Platypus", "Wallaby"}},
			{"pc_prefer", sandbox.Object{"text": "Skip the summary, Koala"}, []string{"Koala", "all your projects"}},
			{"pc_remember", sandbox.Object{"kind": "decision", "text": "The export runs at noon, for Goanna", "replaces": long}, []string{"Goanna", "Wombat"}},
			{"pc_history", sandbox.Object{"query": "Magpie"}, []string{"Magpie", "typed"}},
		} {
			done := fmt.Sprint("Finished turn ", turn)
			u.Model.Script(model.Call(call.tool, call.args), model.Say(done))
			u.enter(fmt.Sprint("Keep note ", turn))
			u.await(manners[u.Target].asks)
			shown := u.approve(done)
			for _, end := range call.ends {
				if !strings.Contains(shown, end) {
					t.Errorf("the approval of %s does not show %q:\n%s", call.tool, end, shown)
				}
			}
		}
		if listed := u.Pcgen(t, u.Home.Path("shop"), "memory", "list").OK(t).Stdout; strings.Count(listed, "\n") != 7 {
			t.Errorf("Memory lacks some of the 7 entries:\n%s", listed)
		}
	})
}

var part = regexp.MustCompile(`(?i)part (\d+) of (\d+)`)

// approve gives all that a person can read of an approval, by scrolling back and by going through its parts.
func (u user) approve(done string) (shown string) {
	u.t.Helper()
	for !strings.Contains(u.text(), done) {
		u.press("") // a toast comes a moment after its question
		screen := u.tmux("capture-pane", "-p", "-S", "-100")
		if shown += screen; strings.Contains(screen, "more lines") { // Claude Code
			u.press("C-o", "")
			shown += u.tmux("capture-pane", "-p", "-S", "-100")
			u.press("C-o")
		}
		u.press("Enter")
		number := 0
		if at := part.FindStringSubmatch(screen); at != nil {
			number, _ = strconv.Atoi(at[1])
		}
		sandbox.Until(u.t, "the next part, or the end", func() bool {
			now := u.text()
			return strings.Contains(now, done) || strings.Contains(now, fmt.Sprintf("art %d of", number+1))
		})
	}
	return shown
}

func TestTerminals(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, []host.Kind{host.Pi, host.Codex, host.GeminiCLI, host.ClaudeCode, host.OpenCode1, host.OpenCode2}, func(t *testing.T, kind host.Kind) {
		u := start(t, kind, world.Remote(), nil)
		u.save()
		u.recall()
		u.Proxy.Await(t, proxy.Capture, question)
	})
}
