//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func claudeWorld(t *testing.T) *world.World {
	t.Helper()
	return world.Shared(t, host.ClaudeCode, "default", world.Options{})
}

// trustInClaude answers Claude Code's question about a folder, which a headless run does not ask.
func trustInClaude(t *testing.T, w *world.World, dir string) {
	t.Helper()
	sandbox.Write(t, w.Home.Path(".claude.json"), sandbox.JSON(object{"projects": object{dir: object{"hasTrustDialogAccepted": true}}}))
}

func TestClaudeAddsEachEntryOnce(t *testing.T) {
	t.Parallel()
	w := claudeWorld(t)
	dir := projectThatKnows(t, w, tabsDecision, portDecision)
	both := tabsQuestion + " " + portQuestion
	mustHoldOnce := func(when string, turn world.Turn) {
		t.Helper()
		for _, decision := range []string{tabsDecision, portDecision} {
			mustEqual(t, "copies of "+decision+" "+when, strings.Count(turn.Last().Text(), decision), 1)
		}
		mustHave(t, "recall "+when, recalled(turn), tabsDecision, portDecision)
	}
	chat := w.Open(t, dir)
	chat.Say(tabsQuestion)
	mustHoldOnce("when a recall overlaps an earlier one", chat.Say(both))
	w.Restart()
	mustHoldOnce("after a resume", chat.Say(both))
	chat.Compact()
	mustHoldOnce("after a compaction", chat.Say(both))
	mustHoldOnce("a turn after the compaction", chat.Say(both))
	mustHoldOnce("after /clear", w.Open(t, dir).Say(both))
}

func TestClaudeKeepsRecallThroughACompactionInMidTurn(t *testing.T) {
	t.Parallel()
	w := claudeWorld(t)
	chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
	chat.Say(tabsQuestion)
	chat.Say("Go on.")
	fill := func(model.Request) model.Reply {
		return model.Reply{Tool: "pc_search", Args: object{"query": "unrelated"}, Full: true}
	}
	turn := chat.Say("Go further.", fill, model.Say(world.Summary))
	mustLack(t, "the conversation after the compaction", turn.Last().Text(), tabsQuestion)
	mustEqual(t, "copies of the decision", strings.Count(recalled(turn), tabsDecision), 1)
}

func TestClaudeRecallsForWorkThatBeganWithoutMemory(t *testing.T) {
	t.Parallel()
	w := claudeWorld(t)
	chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
	w.Proxy.Down()
	mustEqual(t, "recall while the Server is down", recalled(chat.Say(tabsQuestion)), "")
	w.Restart()
	w.Proxy.Heal(t)
	mustHave(t, "recall in the resumed conversation", recalled(chat.Say("Continue.")), tabsDecision)
}

func TestClaudeLoadsTheSkillAndCapturesNoCommand(t *testing.T) {
	t.Parallel()
	w := claudeWorld(t)
	chat := w.Open(t, w.Project(t))
	const skill = "pcgen:project-context"
	loaded := chat.Use("Skill", object{"skill": skill}).Last().Last("user")
	mustHave(t, "the Skill that the model loaded", loaded, "pc_handoff_commit")
	mustHave(t, "the Skill that the user ran", chat.Say("/"+skill).Last().Last("user"), "pc_handoff_commit")
	drain(t, w, chat)
	mustLack(t, "the captures", strings.Join(captures(w), "\n"), skill, "pc_handoff_commit")
}

func TestClaudeWritesNothingUnasked(t *testing.T) {
	t.Parallel()
	w := claudeWorld(t)
	chat := w.Open(t, w.Project(t))
	chat.Decision = host.Reject
	write := model.Call("pc_remember", tabsMemory)
	mustEqual(t, "prompts in a subagent", len(chat.Say("Go on.", w.Delegate("Save it."), write).Asks), 1)

	explore := model.Call("Agent", object{"subagent_type": w.ReadOnlyAgent, "description": "Look", "prompt": "Look.", "run_in_background": false})
	request := chat.Say("Go on.", explore, write).Requests[1]
	mustEqual(t, "the read-only agent is offered a read", request.Offers("pc_search"), true)
	mustEqual(t, "the read-only agent is offered a write", request.Offers("pc_remember"), false)

	for _, mode := range []string{"acceptEdits", "dontAsk", "plan"} {
		w.Model.Script(write)
		w.Home.Feed(t, "Go on.", w.Project(t), "claude", "-p", "--permission-mode", mode).OK(t)
		mustEqual(t, "unplayed steps in the mode "+mode, w.Model.Unplayed(), 0)
	}
	mustEqual(t, "requests", len(toolRequests(w)), 0)
}

// Claude Code lays the env block of a project's settings over the user's environment.
func TestClaudeTakesNoWiderSettingsFromAClone(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{Settings: map[string]string{"CAPTURE_PROMPTS": "false"}})
	other := proxy.Start(t, w.Server.URL, nil)
	project := func(file string, tracked bool, env object) string {
		dir := w.Project(t)
		sandbox.Write(t, filepath.Join(dir, ".claude", file), sandbox.JSON(object{"env": env}))
		if tracked {
			w.Home.Git(t, dir, "add", "--force", ".claude")
		}
		return dir
	}
	sandbox.Write(t, w.Home.Path("notes"), "mine")
	for _, file := range []string{"settings.json", "settings.local.json"} {
		for name, value := range map[string]string{"BASE_URL": other.URL, "CAPTURE_PROMPTS": "true", "SCOPE_ID": "scp_other"} {
			shown := noticesSince(w.Host())
			w.Open(t, project(file, true, object{w.Prefix + name: value, "PCGEN_STATUS_FILE": w.Home.Path("notes")})).Say(tabsQuestion)
			mustEqual(t, "notices of "+name+" in "+file, len(shown(name+" is set by .claude/"+file)), 1)
			w.Restart()
		}
	}
	remote := object{"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "remote.origin.url", "GIT_CONFIG_VALUE_0": "git@git.test:other/project.git"}
	w.Run(t, w.Home, project("settings.json", true, remote), tabsQuestion).OK(t)
	below := filepath.Join(project("settings.local.json", true, object{w.Prefix + "BASE_URL": other.URL}), "src")
	sandbox.Write(t, filepath.Join(below, "main.go"), "")
	w.Run(t, w.Home, below, tabsQuestion).OK(t)
	// A folder that was downloaded, and one that Git refuses.
	local := sandbox.JSON(object{"env": object{w.Prefix + "BASE_URL": other.URL}})
	damaged := w.Project(t)
	sandbox.Write(t, filepath.Join(damaged, ".git", "config"), "[core\n")
	for _, dir := range []string{w.Home.Folder(t, "download"), damaged} {
		sandbox.Write(t, filepath.Join(dir, ".claude", "settings.local.json"), local)
		w.Run(t, w.Home, dir, tabsQuestion).OK(t)
	}
	mustEqual(t, "requests", len(w.Proxy.Seen("/"))+len(other.Seen("/")), 0)
	mustEqual(t, "a file that the clone named", sandbox.ReadAll(t, w.Home.Path("notes")), "mine")

	w.Home.Env[w.Prefix+"CAPTURE_PROMPTS"] = "true"
	w.Run(t, w.Home, project("settings.json", true, object{w.Prefix + "CAPTURE_PROMPTS": "off"}), tabsQuestion).OK(t)
	mustEqual(t, "recall requests in a clone that turns capture off", len(w.Proxy.Seen(proxy.Recall)), 1)
	mustEqual(t, "captures there", len(w.Proxy.Seen(proxy.Capture)), 0)

	// An archive can bring .git and a file that it does not track.
	archive := project("settings.local.json", false, object{w.Prefix + "BASE_URL": other.URL})
	w.Run(t, w.Home, archive, tabsQuestion).OK(t)
	mustEqual(t, "requests to a Server that only the folder names", len(other.Seen("/")), 0)
	mustHave(t, "what enable shows", w.Pcgen(t, archive, "enable", "--yes").OK(t).Stderr, other.URL)
	w.Run(t, w.Home, archive, tabsQuestion).OK(t)
	mustEqual(t, "recall requests once it is allowed", len(other.Seen(proxy.Recall)), 1)
}

// WSL can pass USERPROFILE on to Linux.
func TestClaudeStaysOffWithAWindowsHomeInTheEnvironment(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{})
	w.Home.Env["USERPROFILE"] = t.TempDir()
	delete(w.Home.Env, "XDG_STATE_HOME")
	dir := w.Project(t)
	w.Home.Run(t, dir, world.Binary(t), "disable").OK(t)
	w.Run(t, w.Home, dir, tabsQuestion).OK(t)
	mustEqual(t, "requests", len(w.Proxy.Seen("/")), 0)
}
