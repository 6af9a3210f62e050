//go:build e2e

package terminal

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestTheReviewScreen(t *testing.T) {
	t.Parallel()
	home := sandbox.NewHome(t)
	home.Link(t, "pcgen", world.Binary(t))
	home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = world.DefaultServer(t).URL
	dir := home.Clone(t, world.Remote())
	const quote, japanese = "cents please, not floats", "移行は必ずステージングで先に実行する"
	world.SeedLessons(t, home, dir,
		sandbox.Object{"id": "a1", "text": "Money is stored as cents", "quote": quote},
		sandbox.Object{"id": "b2", "text": "Answer briefly", "about": "person"},
		sandbox.Object{"id": "c3", "text": japanese},
	)
	s := open(t, home, dir, "pcgen review; echo ended with $?; sleep 600")
	s.await(quote)
	s.press("e")
	s.enter(", always")
	s.await("Edited.")
	s.press("k")
	s.await("About you")
	s.press("k")
	s.await(japanese)
	s.press("d")
	s.await("All done.")
	s.press("u")
	s.await("It waits again.")
	s.press("q")
	s.await("1 left for later.\nended with 0")

	for command, want := range map[string]string{"memory list": "Money is stored as cents, always", "memory list --me": "Answer briefly", "review": japanese} {
		if got := home.Run(t, dir, "pcgen", strings.Fields(command)...).OK(t).Stdout; !strings.Contains(got, want) || strings.Contains(got, quote) {
			t.Errorf("pcgen %s gives %q; want %q, and no quote of a kept lesson", command, got, want)
		}
	}
}
