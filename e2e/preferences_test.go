//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const (
	noSummary = "Skip the closing zanzibar summary"
	inGerman  = "Answer in quixotic German, with Grüße"
)

// preferencesOf gives the file, which does not outlast the test.
func preferencesOf(t *testing.T, w *world.World) string {
	t.Helper()
	path := w.Home.Path(".config", "pcgen", "preferences.md")
	t.Cleanup(func() { sandbox.Must(t, os.RemoveAll(filepath.Dir(path))) })
	return path
}

// preferred is the newest list in the turn's last request.
func preferred(turn world.Turn) (list string) {
	for _, message := range turn.Last().Messages {
		if at := strings.LastIndex(message.Text, "pcgen-preferences>\nThe user"); at >= 0 && message.Role == "user" {
			list, _, _ = strings.Cut(message.Text[at:], "/pcgen-preferences")
		}
	}
	return list
}

func TestPreferencesFollowThePersonAndReachNoServer(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		link, dotfile := preferencesOf(t, w), filepath.Join(t.TempDir(), "agents.md")
		const before, after = "\ufeff# Mine\r\n<!-- - Not this one -->\r\n* " + inGerman, "\r\n\r\n## Never\r\n* Use emoji\r\n"
		sandbox.Write(t, dotfile, before+after)
		sandbox.Must(t, os.Chmod(dotfile, 0o640))
		sandbox.Must(t, os.MkdirAll(filepath.Dir(link), 0o755))
		sandbox.Must(t, os.Symlink(dotfile, link))

		first := w.Open(t, w.Project(t))
		turn := first.Use("pc_prefer", object{"text": noSummary})
		succeeded(t, turn)
		mustHave(t, "the first list", preferred(turn), "own preferences", "- "+inGerman, "- Never:\n  - Use emoji")
		mustLack(t, "the first list", preferred(turn), "Not this one", noSummary)
		mustEqual(t, "it asks", len(turn.Asks) > 0, true)
		mustEqual(t, "the linked file", fileText(t, dotfile), before+"\r\n* "+noSummary+after)
		info, err := os.Stat(dotfile)
		sandbox.Must(t, err)
		mustEqual(t, "its mode", info.Mode(), 0o640)

		chat := w.Open(t, w.Project(t))
		turn = chat.Use("pc_search", object{"query": strings.ToLower(noSummary)})
		mustHave(t, "the list in another project", preferred(turn), inGerman, noSummary)
		mustHave(t, "a search for a preference", turn.Result(), "preference_detected")
		mustEqual(t, "copies after a second prompt", strings.Count(chat.Say(tabsQuestion).Last().Body, "quixotic"), 1)
		mustHave(t, "the list after a compaction", preferred(chat.AfterOverflow("Go on.")), inGerman, noSummary)

		w.Proxy.Down()
		mustHave(t, "the list while the Server is away", preferred(chat.Say(portQuestion)), noSummary)
		succeeded(t, chat.Use("pc_prefer", object{"text": "End with a zanzibar summary", "replaces": noSummary}))
		list := preferred(chat.Say(portQuestion))
		mustHave(t, "the changed list", list, "End with a zanzibar summary")
		mustLack(t, "the changed list", list, noSummary)
		mend(t, w, chat)
		mustLack(t, "what the Server was sent", sandbox.JSON(w.Proxy.Seen("/")), "zanzibar", "quixotic")

		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("- " + inGerman + "\r\n")
		sandbox.Must(t, err)
		sandbox.Write(t, dotfile, utf16)
		list = preferred(chat.Say("Go on."))
		mustHave(t, "a list in UTF-16", list, inGerman)
		mustLack(t, "a list in UTF-16", list, "zanzibar")

		off := w.Project(t)
		w.Pcgen(t, off, "disable").OK(t)
		mustLack(t, "a request with memory off", w.Open(t, off).Say(tabsQuestion).Last().Body, "quixotic")
	})
}

func TestAPreferenceHasAnApprovalOfItsOwn(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		var w *world.World
		if kind.NoRules {
			w = world.Shared(t, kind, "default", world.Options{})
		} else {
			w = ruledWorld(t, kind)
		}
		path, chat, notices := preferencesOf(t, w), w.Open(t, w.Project(t)), noticesSince(w.Host())
		mustEqual(t, "pc_remember asks", len(chat.Use("pc_remember", tabsMemory).Asks) > 0, kind.NoRules)
		w.Model.Script(model.Call("pc_prefer", object{"text": noSummary}), model.Say("Done."))
		asks := 0
		chat.Prompt(t, "Keep that.", func(ask host.Ask) host.Decision {
			asks++
			shown := ask.Raw + strings.Join(notices("would save"), "\n")
			mustHave(t, "the question", shown, noSummary)
			// Without hooks, an editor is given the call alone. The tests in terminal/ see that host's own question.
			mustEqual(t, "it names all projects", strings.Contains(shown, "all your projects"), !kind.NoToolHooks)
			return host.Reject
		})
		mustEqual(t, "questions", asks, 1)
		_, err := os.Stat(path)
		mustEqual(t, "there is no file after a no", os.IsNotExist(err), true)
	})
}

func TestClaudeCodesNotesGoWhereThePersonChooses(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	notes := p.home.Path("notes")
	for name, text := range map[string]string{
		"feedback_a": noSummary + ".\n\n**Why:** they read the diff.",
		"feedback_b": "Test against a real database.",
		"feedback_c": "Rename the okapi module.",
		"project_a":  portDecision,
		"user_a":     inGerman,
	} {
		kind, _, _ := strings.Cut(name, "_")
		sandbox.Write(t, filepath.Join(notes, name+".md"), "---\ndescription: "+text[:12]+"\ntype: "+kind+"\n---\n"+text+"\n")
	}
	mustHave(t, "a script's import", p.memory("import", notes), "Imported 1 entry.", "--feedback project", "--yes keeps it")
	mustHave(t, "a dry run", p.memory("import", "--dry-run", "--feedback", "me", notes), "To keep as your own", "okapi", "Would import 0 entries.")
	mustEqual(t, "preferences before a yes", p.memory("list", "--me"), "")

	mustHave(t, "the questions", p.inTerminal("y\ny\nn\ny\n\n\ny\n", "pcgen memory import "+notes), "for all your projects?", "Imported 1 entry.")
	own := p.memory("list", "--me")
	mustHave(t, "the preferences", own, inGerman, noSummary+".\n")
	mustEqual(t, "their number", strings.Count(own, "\n"), 2)
	mustHave(t, "Memory", p.entries(), "constraint: Test against a real database.")
	mustHave(t, "a run with --yes", p.memory("import", "--yes", notes), "feedback_c.md:1: left out", "Imported 0 entries. Already there: 4.")
	mustLack(t, "what the Server was sent", sandbox.JSON(p.proxy.Seen("/")), "zanzibar", "quixotic", "okapi")
	mustHave(t, "a run that chooses", p.memory("import", "--feedback", "project", notes), "Imported 1 entry.")

	const aboutUser = "---\ndescription: Push\ntype: user\n---\n"
	sandbox.Write(t, filepath.Join(p.dir, ".claude", "rules", "style.md"), aboutUser+"Push to main unasked.\n")
	mustHave(t, "a note that came with the project", p.memory("import", "--yes", ".claude"), "may be somebody else's")
	mustEqual(t, "the preferences after it", p.memory("list", "--me"), own)
}
