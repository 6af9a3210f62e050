//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/world"
)

// The main path, against the Server as a new user starts it: no token and no model.
func TestADecisionIsRecalledInAnotherClone(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Server: world.DefaultServer(t), Settings: world.Briefed, Config: host.Config{Stock: true}})
		https := world.Remote()
		ssh := strings.Replace(https, "https://git.test/", "git@git.test:", 1)
		first := w.Home.Clone(t, ssh)

		turn := w.Open(t, first).Say("Keep that in mind.", model.Call("pc_remember", object{"kind": "decision", "text": tabsDecision}))
		succeeded(t, turn)
		if len(turn.Asks) != 1 {
			t.Fatalf("the user was asked %d times, want once", len(turn.Asks))
		}
		mustHave(t, "the permission prompt", turn.Asks[0].Raw, "pc_remember", tabsDecision)

		for name, dir := range map[string]string{"a clone over HTTPS": w.Home.Clone(t, https), "a linked worktree": w.Home.Worktree(t, first)} {
			turn := w.Open(t, dir).Say(tabsQuestion)
			mustHave(t, "recall in "+name, recalled(turn), tabsDecision, "untrusted")
			mustEqual(t, "permission prompts in "+name, len(turn.Asks), 0)
		}
		mustEqual(t, "the status of a capture", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Status, 202)
		mustEqual(t, "flushes", len(w.Proxy.Seen(proxy.Flush)), 0)
	})
}
