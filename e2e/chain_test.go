//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/world"
)

// Six people, each with another host and a clone of one repository.
func TestEachHostRecallsWhatTheOneBeforeSaved(t *testing.T) {
	t.Parallel()
	const objective = "Move billing to the queue"
	kinds := []host.Kind{host.Pi, host.GeminiCLI, host.Codex, host.OpenCode2, host.ClaudeCode, host.OpenCode1}
	subjects := []string{"billing", "search", "mailer", "upload", "report", "ledger"}
	decision := func(at int) string { return fmt.Sprintf("The %s queue listens on port %d", subjects[at], 7410+at) }
	remote := world.Remote()
	var first *world.Chat
	mustRecall := func(chat *world.Chat, at int) {
		t.Helper()
		given := recalled(chat.Say("Which port does " + subjects[at] + " use?"))
		mustHave(t, "recall of what "+kinds[at].Name+" saved", given, decision(at))
	}
	for at, kind := range kinds {
		w := world.New(t, kind, world.Options{})
		chat := w.Open(t, w.Home.Clone(t, remote))
		if at > 0 {
			mustRecall(chat, at-1)
		}
		succeeded(t, chat.Say("Keep that.", model.Call("pc_remember", object{"kind": "decision", "text": decision(at)})))
		switch kind.Name {
		case host.Pi.Name:
			first = chat
			continue
		case host.Codex.Name:
			succeeded(t, chat.Say("Hand this off.", handOff(objective)))
		case host.OpenCode2.Name:
			mustHave(t, "the Handoff from Codex", chat.Use("pc_handoff_continue", latest).Result(), objective, nextStep)
		}
		w.Restart()
	}
	mustRecall(first, len(kinds)-1)
}
