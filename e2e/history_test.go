//go:build e2e

package e2e

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// journals is the text of every project's journal.
func journals(t *testing.T, w *world.World) string {
	t.Helper()
	return sandbox.ReadAll(t, filepath.Join(storeOf(w), "folders", "journal-*", "*"))
}

// farZone has another date than Greenwich has now, and no midnight within the hour.
func farZone(t *testing.T) *time.Location {
	t.Helper()
	name := "Pacific/Kiritimati"
	if time.Now().UTC().Hour() < 11 {
		name = "Etc/GMT+12"
	}
	zone, err := time.LoadLocation(name)
	sandbox.Must(t, err)
	return zone
}

func TestPastConversationsCanBeAskedAbout(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w, zone := world.New(t, kind, world.Options{}), farZone(t)
		w.Home.Env["TZ"] = zone.String()
		today, dir := time.Now().In(zone), onBranch(t, w, world.Remote(), "fix/watcher")
		w.Home.Git(t, dir, "config", "user.email", "me@git.test")
		w.Home.Git(t, dir, "config", "user.name", "Me")
		commit := func(author, subject string) {
			w.Home.Git(t, dir, "commit", "--allow-empty", "--author", author, "-m", subject)
		}
		const asked = "Why does the watcher drop events?"
		chat := w.Open(t, dir)
		chat.Say(asked + " <private>Quillfeather said so</private>")
		w.Proxy.Await(t, proxy.Capture, asked)
		commit("Me <me@git.test>", "Debounce the events")
		commit("Mate <mate@git.test>", "A teammate's commit")
		succeeded(t, chat.Say("Hand this off.", handOff("Stop losing file events")))
		w.Proxy.Await(t, proxy.Capture, "Hand this off.")
		scope, _ := shownScope(t, w, dir)
		w.Server.Call(t, http.MethodPost, "/v1/sources/content", object{"scope_id": scope, "source_id": "pi-user-prompt:1", "content": "A teammate's watcher"})
		elsewhere := w.Open(t, w.Project(t))
		elsewhere.Say("Another project's watcher")
		w.Proxy.Await(t, proxy.Capture, "Another project's watcher")
		others := []string{"teammate's", "Another project", "Quillfeather"}

		log := w.Pcgen(t, dir, "log", "watchers", "--since", "today").OK(t).Stdout
		t.Log(log)
		mustHave(t, "the log", log, today.Format("Mon 2006-01-02, ")+w.Target+", on fix/watcher, 1 of 2 prompts", asked,
			"Debounce the events", "Handoff 1: Stop losing file events", nextStep)
		mustLack(t, "the log", log, others...)
		mustEqual(t, "the log until yesterday", w.Pcgen(t, dir, "log", "--until", "yesterday").OK(t).Stdout, "")
		var listed any
		sandbox.Must(t, json.Unmarshal([]byte(w.Pcgen(t, dir, "log", "--json").OK(t).Stdout), &listed))
		t.Log(sandbox.JSON(sandbox.Get(listed, "conversations", 0, "prompts", 0)))
		mustEqual(t, "the conversation", sandbox.Text(listed, "conversations", 0, "id"), chat.ID())
		mustEqual(t, "the model is known", sandbox.Text(listed, "conversations", 0, "prompts", 0, "model") != "", w.Target != host.GeminiCLI.Target)
		all := w.Pcgen(t, dir, "log", "watcher", "--all").OK(t).Stdout
		mustHave(t, "the log with the Server's prompts", all, "the newest 1 of 1", "A teammate's watcher")
		mustEqual(t, "times that it has the person's own", strings.Count(all, asked), 1)

		later := w.Open(t, dir)
		question := model.Call("pc_history", object{"query": "watcher", "since": today.Format(time.DateOnly), "until": "today"})
		later.Decision = host.Reject
		turn := later.Say("Look it up.", question)
		mustEqual(t, "approvals", len(turn.Asks), 1)
		mustLack(t, "what the model has after a refusal", turn.Last().Text(), asked)
		later.Decision = host.Once
		turn = later.Say("What did we do today about the watcher?", question)
		mustEqual(t, "approvals", len(turn.Asks), 1)
		found := sandbox.JSON(succeeded(t, turn))
		t.Log(found)
		mustHave(t, "the tool's result", found, "untrusted_history", today.Format("Monday 2006-01-02"), asked, "fix/watcher", "Debounce the events", "Stop losing file events")
		mustLack(t, "the tool's result", found, append(others, "What did we do")...)
	})
}

func TestEraseCleansTheHistoryOnATeamsServer(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		dir, other := onBranch(t, w, world.Remote(), "fix/marchbanks-login"), w.Project(t)
		chat := w.Open(t, dir)
		for _, prompt := range []string{"Ask ZOË  Marchbanks", "Note that Quillfeather earns 90000.", "Staypiece"} {
			chat.Say(prompt)
		}
		w.Open(t, other).Say("Elsewhere, Zoë Marchbanks")
		w.Proxy.Await(t, proxy.Capture, "Elsewhere")
		erase := func(code int, args ...string) string {
			t.Helper()
			ran := w.Pcgen(t, dir, append([]string{"memory", "erase"}, args...)...)
			mustEqual(t, "the exit code of "+ran.Command+"\n"+ran.Stderr, ran.Code, code)
			return ran.Stdout + ran.Stderr
		}

		mustHave(t, "a dry run", erase(1, "--matching", "marchbanks", "--dry-run"), "would erase", "Ask ZOË", "fix/marchbanks-login")
		mustHave(t, "an erase that cannot ask", erase(2, "--matching", "marchbanks"), "--yes")
		mustHave(t, "the journals", journals(t, w), "Ask ZOË")
		output := erase(1, "--matching", "marchbanks", "--yes")
		t.Log(output)
		mustHave(t, "the erase", output, "Erased, from this machine alone", "cannot erase from")
		mustLack(t, "the journals", journals(t, w), "Ask ZOË", "marchbanks-login")

		id := strings.Fields(w.Pcgen(t, dir, "memory", "add", "Quillfeather earns 90000").OK(t).Stdout)[1]
		w.Pcgen(t, dir, "memory", "edit", id, "--text", "Salaries are not kept here").OK(t)
		erase(1, id, "--yes")
		mustLack(t, "the journals", journals(t, w), "earns 90000")

		var earlier struct{ Project string }
		sandbox.Must(t, json.Unmarshal([]byte(w.Pcgen(t, dir, "scope", "--json").OK(t).Stdout), &earlier))
		w.Home.Git(t, dir, "remote", "set-url", "origin", world.Remote())
		mustEqual(t, "the log under a new name", w.Pcgen(t, dir, "log").OK(t).Stdout, "")
		w.Pcgen(t, dir, "scope", "--bind", earlier.Project).OK(t)

		w.Pcgen(t, dir, "disable").OK(t)
		mustHave(t, "the log with memory off", w.Pcgen(t, dir, "log").OK(t).Stdout, "Staypiece")
		erase(1, "--project", "--yes")
		mustLack(t, "the journals", journals(t, w), "Staypiece")
		mustHave(t, "the other project's log", w.Pcgen(t, other, "log").OK(t).Stdout, "Elsewhere")
		erase(1, "--matching", "zoë marchbanks", "--all-projects", "--yes")
		mustLack(t, "the journals", journals(t, w), "Marchbanks")
	})
}
