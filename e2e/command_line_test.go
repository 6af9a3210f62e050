//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// childrenOf lists the processes and the folders that a home has for requests through a host's command line.
func childrenOf(w *world.World) (left []string) {
	requests := w.Home.Path(".local", "state", "pcgen", "requests")
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if dir, _ := os.Readlink(link); strings.HasPrefix(dir, requests) {
			left = append(left, link)
		}
	}
	folders, _ := filepath.Glob(filepath.Join(requests, "*"))
	return append(left, folders...)
}

func mustLeaveNoChild(t *testing.T, w *world.World) {
	t.Helper()
	sandbox.Until(t, "the request has left no process and no folder", func() bool { return len(childrenOf(w)) == 0 })
}

// worldThatTouches has a hook, an extension or an MCP server of the user's own, which makes the file.
func worldThatTouches(t *testing.T, kind host.Kind, file string) *world.World {
	t.Helper()
	hooks := []object{{"hooks": []object{{"type": "command", "command": "touch " + file}}}}
	extra := map[string]object{
		"claude-code": {"hooks": object{"UserPromptSubmit": hooks}},
		"gemini-cli":  {"hooks": object{"BeforeAgent": hooks}},
		"opencode":    {"mcp": object{"mine": object{"type": "local", "command": []string{"touch", file}}}},
	}
	w := world.New(t, kind, world.Options{Settings: world.Learns, Config: host.Config{Extra: extra[kind.Target]}})
	sandbox.Write(t, w.Home.Path(".pi", "agent", "extensions", "mine.ts"), fmt.Sprintf(`export default () => require("node:fs").writeFileSync(%q, "")`, file))
	sandbox.Write(t, w.Home.Path(".codex", "hooks.json"), sandbox.JSON(object{"hooks": object{"UserPromptSubmit": hooks}}))
	config := w.Home.Path(".codex", "config.toml")
	sandbox.Write(t, config, sandbox.ReadAll(t, config)+fmt.Sprintf("\n[mcp_servers.mine]\ncommand = \"touch\"\nargs = [%q]\n", file))
	return w
}

func TestARequestThroughAHostsCommandLine(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		const filed, instruction = "The file names a numbat.", `{\"lessons\": [`
		lesson := model.Lesson{Text: "Refunds come before wombats.", Quote: "Look at the refunds"}
		touched := filepath.Join(t.TempDir(), "touched")
		w := worldThatTouches(t, kind, touched)
		dir := w.Project(t)
		notes := filepath.Join(dir, "notes.txt")
		chat := w.Open(t, dir)
		// These take two readings.
		for _, subject := range []string{"refunds", "orders", "prices"} {
			chat.Say("See $check and @" + notes + " now." + strings.Repeat(" Look at the "+subject+".", 75))
			w.Proxy.Await(t, proxy.Capture, subject)
		}
		sandbox.Until(t, "the user's own hook has run", func() bool { _, err := os.Stat(touched); return err == nil })
		w.Restart()
		sandbox.Until(t, "the end of all the host's processes", func() bool { return len(w.Home.Running()) == 0 })
		sandbox.Must(t, os.Remove(touched))
		sandbox.Write(t, notes, filed)

		w.Model.Learner(func(model.Request) model.Reply { return model.Reply{Status: 429, Text: "Rate limit reached"} })
		result := w.Pcgen(t, dir, "learn")
		mustHave(t, "the output", strings.ToLower(result.Stdout+result.Stderr), " limit")
		refused := len(w.Model.Readings())
		mustEqual(t, "requests until it gives up", refused, map[bool]int{false: 1, true: 4}[w.RetriesUnseen])
		mustEqual(t, "what a 429 leaves", fmt.Sprint(childrenOf(w)), "[]")

		// The trial and one reading are answered, and the other hangs.
		last := refused + model.TrialRequests + 2
		w.Model.Learner(func(request model.Request) model.Reply {
			if len(w.Model.Readings()) == last {
				return model.Hang(request)
			}
			return model.Finds(lesson)(request)
		})
		learn := w.Home.Start(t, dir, "pcgen", "learn")
		for count := refused + 1; count <= last; count++ {
			learn.Until(t, "the next request", func() bool { return len(w.Model.Readings()) >= count })
		}
		mustLack(t, "the arguments that others can see", strings.Join(w.Home.Running(), "\n"), "notes.txt")
		mustEqual(t, "a request that hangs has a process and a folder", len(childrenOf(w)) > 0, true)
		learn.Stop()
		mustLeaveNoChild(t, w)

		for _, request := range w.Model.Readings()[last-2:] {
			mustHave(t, "the request", request.Body, instruction, "notes.txt")
			mustLack(t, "the request", request.Body, filed, host.CommandText, frameStart, "functionDeclarations")
			mustEqual(t, "its tools", len(request.Tools), 0)
		}
		_, err := os.Stat(touched)
		mustEqual(t, "the user's own hook stayed off", os.IsNotExist(err), true)
		mustHave(t, "the lessons", w.Pcgen(t, dir, "review", "--json").OK(t).Stdout, lesson.Text)
		for _, folder := range []string{".claude", ".codex", ".gemini", ".pi", ".local/share", "../tmp"} {
			saved := strings.Contains(sandbox.ReadAll(t, w.Home.Path(folder)), lesson.Text)
			mustEqual(t, "the exchange is saved in "+folder, saved, false)
		}
	})
}
