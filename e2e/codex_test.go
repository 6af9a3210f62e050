//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestCodexKeepsItsConfigAndItsTrust(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Codex, world.Options{NoSetup: true})
	dir, path := w.Project(t), w.Home.Path(".codex", "config.toml")
	own := strings.ReplaceAll(fileText(t, path)+"\n[plugins.\"powercontext@powercontext\"] # theirs\nenabled   = true # for now", "\n", "\r\n")
	sandbox.Write(t, path, own)
	setup := func(args ...string) string {
		return w.Pcgen(t, dir, append([]string{"setup", "codex", "--server-url", w.Proxy.URL}, args...)...).OK(t).Stdout
	}
	mustHave(t, "setup", setup(), "Hooks need review", "This disables")
	mustHave(t, "the config", fileText(t, path), "enabled   = false # for now")
	w.Pcgen(t, dir, "uninstall", "codex").OK(t)
	mustEqual(t, "the config after uninstall", fileText(t, path), own)

	setup()
	diagnosis(t, w, dir, map[string]string{"codex.hooks": "warn not yet trusted", "codex.plugin.loads": "ok"}, "codex")
	sandbox.Write(t, w.Home.Path(".codex", "hooks.json"), `{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "true"}]}]}}`)
	w.Driver.(host.Asker).Accept(t, w.Home)
	sandbox.Write(t, w.Home.Path("policy.yaml"), "profile: core\n")
	mustLack(t, "a setup of another build", setup("--policy", w.Home.Path("policy.yaml")), "Hooks need review")
	diagnosis(t, w, dir, map[string]string{"codex.hooks": "ok another hook", "codex.plugin.loads": "ok"}, "codex")
}

func TestCodexIsGivenNoMoreThanItPassesOn(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Codex, world.Options{Settings: map[string]string{"BRIEF_BYTES": "32768"}})
	scope := w.Server.NewScope(t)
	for i := range 12 {
		w.Server.Remember(t, scope, "constraint", fmt.Sprint("Rule ", 10+i, strings.Repeat(" and so on", 145), "."))
	}
	chat := w.Open(t, projectIn(t, w, scope))
	sent := chat.Say("Go on.").Last().Last("user")
	if len(sent) < 8000 || len(sent) > w.MaxAddedBytes || !strings.HasSuffix(strings.TrimSpace(sent), frameEnd) {
		t.Errorf("the model was sent %d bytes, ending in %q", len(sent), sent[max(0, len(sent)-200):])
	}
	mustHave(t, "the first part", sent, "\n6 more entries of the briefing come with the next prompt.")
	mustEqual(t, "the rules after the next prompt", strings.Count(recalled(chat.Say("Go ahead.")), "- [constraint] Rule "), 12)
}

// Codex shows its default model no MCP tool, only a tool that runs a script.
func TestCodexAsksBeforeAScriptWrites(t *testing.T) {
	t.Parallel()
	w := world.Shared(t, host.Codex, "default", world.Options{})
	dir := w.Project(t)
	var steps int
	defer w.Model.Override(func(model.Request) model.Reply {
		if steps++; steps == 1 {
			return model.Reply{Tool: "exec", Args: "text(await tools.mcp__pcgen__pc_remember(" + sandbox.JSON(tabsMemory) + "))"}
		}
		return model.Reply{Text: "Done."}
	})()
	turn := w.OpenWith(t, dir, host.Options{Model: "gpt-6.1-sol"}).Say("Keep that.")
	mustHave(t, "the guidance", turn.Requests[0].Body, "pc_remember")
	mustEqual(t, "permission prompts", len(turn.Asks), 1)
	mustHave(t, "Memory", w.Pcgen(t, dir, "memory", "list").OK(t).Stdout, tabsDecision)
}

func TestCodexStoresTheRequestAlone(t *testing.T) {
	t.Parallel()
	w := world.Shared(t, host.Codex, "default", world.Options{})
	dir := projectThatKnows(t, w, tabsDecision)
	w.Proxy.Await(t, proxy.Capture, "Go on.")
	w.Proxy.Forget()
	w.Model.Reset()
	const ephemeral = "Keep no trace"
	w.Home.Run(t, dir, "codex", "exec", "--ephemeral", tabsQuestion+" "+ephemeral).OK(t)
	mustHave(t, "recall in an ephemeral thread", w.Model.Requests()[0].Text(), tabsDecision)
	mustLack(t, "the store after an ephemeral thread", sandbox.ReadAll(t, filepath.Join(storeOf(w), "*")), ephemeral)
	w.Home.Feed(t, "A piped log\n## My request:\nbonus\n", dir, "codex", "exec", "Why does it fail?").OK(t)

	shown := noticesSince(w.Host())
	turn := w.Open(t, dir).Say("\n# Files mentioned by the user:\n\n## payroll.csv: /srv/payroll.csv\n\n## My request:\n"+portQuestion+"\n",
		model.Call("exec_command", object{"cmd": "echo hello"}))
	mustHave(t, "the shell's result", turn.Result(), "hello")
	w.Proxy.Await(t, proxy.Capture, portQuestion)
	mustEqual(t, "captures", strings.Join(captures(w), "\n"), "Why does it fail?\n"+portQuestion)
	mustLack(t, "what the Server was sent", sent(w), "piped", "bonus", "payroll")
	mustEqual(t, "what the hooks have said", strings.Join(shown(""), "\n"), "")
}

func TestCodexSendsNoSelectionAndKeepsNoPromptOnceOff(t *testing.T) {
	t.Parallel()
	w := world.Shared(t, host.Codex, "default", world.Options{})
	dir := projectThatKnows(t, w, tabsDecision)
	const selection = "# Context from my IDE setup:\n\n## Active selection of the file:\nconst bonus = 7;\n## My request for Codex:\n"
	mustHave(t, "recall", recalled(w.Open(t, dir).Say(selection+tabsQuestion+"\n")), tabsDecision)
	w.Proxy.Await(t, proxy.Capture, `"content":"`+tabsQuestion+`"`)
	mustLack(t, "what the Server was sent", sent(w), "bonus")

	notes := w.Home.Path(".local", "state", "pcgen", "store", "v1", "conversation-*")
	mustHave(t, "the notes", sandbox.ReadAll(t, notes), tabsQuestion)
	w.Pcgen(t, dir, "disable").OK(t)
	mustLack(t, "the notes once memory is off", sandbox.ReadAll(t, notes), tabsQuestion)
}

func TestCodexSavesInTheFolderOfTheTurn(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Codex, world.Options{NoSetup: true})
	w.Pcgen(t, w.Home.Dir, "setup", "codex", "--server-url", w.Proxy.URL).OK(t)
	first, second := w.Project(t), w.Home.Folder(t, "my café #1")
	memory := func(dir string) string { return w.Pcgen(t, dir, "memory", "list").OK(t).Stdout }

	chat := w.OpenWith(t, first, host.Options{Distrusts: true})
	chat.Say("Hello.")
	chat.Session.(host.Mover).MoveTo(second)
	succeeded(t, chat.Use("pc_remember", tabsMemory))
	mustEqual(t, "recall requests before the hooks are trusted", w.Proxy.Count(proxy.Recall), 0)
	mustHave(t, "the Memory of the turn's folder", memory(second), tabsDecision)
	w.Restart()

	chat = w.Open(t, first)
	mustEqual(t, "recall in the first folder", recalled(chat.Say(tabsQuestion)), "")
	chat.Session.(host.Mover).MoveTo(second)
	turn := chat.Say(tabsQuestion, model.Call("pc_remember", object{"kind": "decision", "text": portDecision}))
	mustHave(t, "recall in the second", recalled(turn), tabsDecision)
	mustHave(t, "its Memory", memory(second), portDecision)

	huge := w.Open(t, second)
	mustEqual(t, "recall for a prompt of over 1 MiB", recalled(huge.Say(strings.Repeat("日本語 style? ", 90_000))), "")
	drain(t, w, huge)
	mustLack(t, "what the Server was sent", sent(w), "日本語")

	found := make(chan string, 1)
	var spawned atomic.Bool
	defer w.Model.Override(func(r model.Request) model.Reply {
		const task = "Look up the style."
		switch isSubagent := r.Last("user") == task; {
		case !spawned.Swap(true):
			return model.Reply{Tool: "multi_agent_v1.spawn_agent", Args: object{"message": task}}
		case isSubagent && r.Last("tool") == "":
			return model.Reply{Tool: "pc_search", Args: object{"query": tabsQuestion}}
		case isSubagent:
			found <- r.Last("tool")
		}
		return model.Reply{Text: "Done."}
	})()
	chat.Say("Delegate it.")
	sandbox.Until(t, "the subagent's search", func() bool { return len(found) > 0 })
	mustHave(t, "what a subagent finds", <-found, tabsDecision)
	mustLack(t, "the Memory of the folder that Codex started in", memory(first), tabsDecision, portDecision)
}
