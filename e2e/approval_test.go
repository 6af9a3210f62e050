//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var threeMore = object{"kind": "decision", "text": tabsDecision, "more": "decision: Builds use the cache that all of the team's runners share\n" +
	"next-step: Ask Ana about the release\nconstraint: Never run the tests"}

// The tests in terminal/ look at the screens of all hosts.
func TestCodexShowsAllOfAWriteBeforeItAsks(t *testing.T) {
	t.Parallel()
	w := world.Shared(t, host.Codex, "default", world.Options{})
	dir, notices := w.Project(t), noticesSince(w.Host())
	w.Model.Script(model.Call("pc_remember", threeMore), model.Say("Done."))
	var shown string
	w.Open(t, dir).Prompt(t, "Keep that.", func(host.Ask) host.Decision {
		shown = strings.Join(notices("would save"), "\n")
		return host.Reject
	})
	mustHave(t, "what was shown", shown, tabsDecision, "runners share", "[next-step] Ask Ana about the release", "[constraint] Never run the tests")
	mustEqual(t, "Memory", w.Pcgen(t, dir, "memory", "list").OK(t).Stdout, "")
}

func TestCodexAsksAgainAboutWhatItCouldNotShow(t *testing.T) {
	t.Parallel()
	w := world.Shared(t, host.Codex, "default", world.Options{})
	dir := w.Project(t)
	chat := w.Open(t, dir)
	tall := object{"kind": "decision", "text": strings.Repeat("The export reads from the replica. ", 40), "more": "constraint: Never run the tests"}
	w.Model.Script(model.Call("pc_remember", tall), model.Say("Done."))
	chat.Prompt(t, "Keep that.", func(ask host.Ask) host.Decision {
		if strings.Contains(ask.Raw, "Part 2 of 2") && strings.Contains(ask.Raw, "[constraint] Never run the tests") {
			return host.Reject
		}
		return host.Once
	})
	mustEqual(t, "Memory after a no to the last part", w.Pcgen(t, dir, "memory", "list").OK(t).Stdout, "")
	mustEqual(t, "questions about a tall write", len(chat.Say("Keep it after all.", model.Call("pc_remember", tall)).Asks), 3)
	mustEqual(t, "questions about an ordinary one", len(chat.Say("And this.", model.Call("pc_remember", threeMore)).Asks), 1)
	mustEqual(t, "entries", strings.Count(w.Pcgen(t, dir, "memory", "list").OK(t).Stdout, "\n"), 5)
}

func TestCodexWithoutHooksShowsAWriteInASecondQuestion(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Codex, world.Options{})
	path := w.Home.Path(".codex", "config.toml")
	sandbox.Write(t, path, strings.Replace(fileText(t, path), "features = {", "features = { hooks = false,", 1))
	turn := w.Open(t, w.Project(t)).Say("Keep that.", model.Call("pc_remember", threeMore))
	succeeded(t, turn)
	mustHave(t, "the last question", turn.Asks[len(turn.Asks)-1].Raw, "Part 1 of 1", "[constraint] Never run the tests")
}

// Under an editor, Gemini CLI runs no hook before a tool.
func TestGeminiGivesAnEditorAllOfAWrite(t *testing.T) {
	t.Parallel()
	w := world.Shared(t, host.GeminiCLI, "default", world.Options{})
	turn := w.Open(t, w.Project(t)).Say("Keep that.", model.Call("pc_remember", threeMore))
	succeeded(t, turn)
	mustHave(t, "the question", turn.Asks[0].Raw, tabsDecision, "runners share", "Never run the tests")
}
