//go:build e2e

package terminal

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// Some hosts record what is typed in their terminal otherwise than what a driver sends.
func TestWhatWasTypedBeforeSetupIsLearned(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, []host.Kind{host.Pi, host.Codex, host.GeminiCLI, host.ClaudeCode, host.OpenCode1, host.OpenCode2}, func(t *testing.T, kind host.Kind) {
		w, dir := newcomer(t, kind, world.Remote(), nil)
		u := user{w, open(t, w.Home, dir, manners[w.Target].program), dir}
		t.Cleanup(u.stopService)
		u.await(manners[w.Target].ready)
		u.press("End", "End")
		for prompt, answer := range map[string]string{question: "Added the column.", request: "Understood that."} {
			u.Model.Script(model.Say(answer))
			u.enter(prompt)
			u.await(answer)
		}

		w.Pcgen(t, dir, "setup", w.Target, "--learn", "--server-url", w.Proxy.URL).OK(t)
		w.Home.Env[w.Prefix+"LEARN"] = ""
		w.Model.Learner(model.Finds(model.Lesson{Text: decision, Quote: "money is stored as integer cents"}))
		sandbox.Until(t, "the host's file", func() bool {
			return strings.Contains(w.Pcgen(t, dir, "learn", "--history", "--dry-run").OK(t).Stdout, "To read: 2 prompts")
		})
		u.tmux("new-window", "-c", dir, "-e", w.Prefix+"LEARN=", "pcgen learn --history; sleep 60")
		u.await("Send these prompts? [y/N]")
		u.press("y", "Enter")
		u.await("1 lesson waits")
	})
}
