//go:build e2e

package host

import (
	"cmp"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

var GeminiCLI = Kind{
	Name: "gemini-cli", Target: "gemini-cli", Prefix: "POWERCONTEXT_GEMINI_", Driver: geminiDriver{}, Setup: []string{"--allow-reads"},
	Traits: Traits{
		StoresRecall: true, HasStderr: true, StartsPcgen: true, RecallsLate: true, AddedToolBytes: 250, DriverPassesForScript: true,
		NoSubagents: true, NoRules: true, NoCommands: true, NoUpstream: true, NoToolHooks: true, AddsAfter: true,
	},
}

type geminiDriver struct{}

func (geminiDriver) Prepare(t testing.TB, home *sandbox.Home, modelURL string, user Config) {
	t.Helper()
	linkNode(t, home)
	home.Link(t, "gemini", sandbox.Pinned(t, "node_modules/.bin/gemini"))
	maps.Copy(home.Env, map[string]string{
		"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": modelURL, "GEMINI_CLI_NO_RELAUNCH": "1",
		// Over ACP, only this log has the notices that a terminal would show.
		"GEMINI_DEBUG_LOG_FILE": home.Path("gemini.log"),
	})
	settings := object{
		"security": object{"auth": object{"selectedType": "gemini-api-key"}}, "model": object{"name": "gemini-2.5-flash"},
		"general": object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false}, "tools": object{"useRipgrep": false},
		"privacy": object{"usageStatisticsEnabled": false}, "telemetry": object{"enabled": false},
	}
	maps.Copy(settings, user.Extra)
	sandbox.Write(t, home.Path(".gemini", "settings.json"), sandbox.JSON(settings))
	sandbox.Write(t, home.Path(".gemini", "trustedFolders.json"), sandbox.JSON(object{home.Path("..", "projects"): "TRUST_FOLDER"}))
	sandbox.Write(t, home.Path(".gemini", "commands", "check.toml"), `prompt = "`+CommandText+` {{args}}"`)
}

func (geminiDriver) Run(t testing.TB, home *sandbox.Home, dir, prompt string) sandbox.Result {
	t.Helper()
	return home.Run(t, dir, "gemini", "-p", prompt)
}

func (geminiDriver) Delegate(string) model.Step { return nil }

func (geminiDriver) Read(_, path string) model.Step {
	return model.Call("read_file", object{"file_path": path})
}

func (geminiDriver) Create(_, path string) model.Step {
	return model.Call("write_file", object{"file_path": path, "content": "new"})
}

func (geminiDriver) Shell(command string) model.Step {
	return model.Call("run_shell_command", object{"command": command})
}

func (geminiDriver) Start(t testing.TB, home *sandbox.Home) Instance {
	return geminiHost{newFolders(t, home)}
}

type geminiHost struct{ *folders }

var hookMessage = regexp.MustCompile(`(?m)Hook system message: (.*(?:\n[^\[\n].*)*)`)

func (h geminiHost) Notices() (notices []string) {
	log, _ := os.ReadFile(h.home.Env["GEMINI_DEBUG_LOG_FILE"])
	for _, found := range hookMessage.FindAllStringSubmatch(string(log), -1) {
		notices = append(notices, strings.Split(found[1], "\n")...)
	}
	return notices
}

func (h geminiHost) process(t testing.TB, dir string) *peer {
	t.Helper()
	if p := h.running[dir]; p != nil {
		return p
	}
	p := h.start(t, dir, func(event any) bool { return sandbox.Get(event, "id") != nil }, "gemini", "--acp")
	p.call(t, "initialize", object{"protocolVersion": 1, "clientCapabilities": object{}}, nil)
	return p
}

func (h geminiHost) Open(t testing.TB, dir string, options Options) Session {
	t.Helper()
	s := &geminiSession{host: h, dir: dir, startedIn: cmp.Or(options.StartedIn, dir), id: options.Resume}
	if s.id == "" {
		s.in = h.process(t, s.startedIn)
		s.id = sandbox.Text(s.in.call(t, "session/new", object{"cwd": dir, "mcpServers": []any{}}, nil), "sessionId")
	}
	return s
}

type geminiSession struct {
	host               geminiHost
	dir, startedIn, id string
	// in is the process that has the session loaded.
	in *peer
}

func (s *geminiSession) ID() string { return s.id }

func (s *geminiSession) Prompt(t testing.TB, text string, decide func(Ask) Decision) {
	t.Helper()
	if p := s.host.process(t, s.startedIn); p != s.in {
		s.in = p
		p.call(t, "session/load", object{"sessionId": s.id, "cwd": s.dir, "mcpServers": []any{}}, nil)
	}
	s.in.call(t, "session/prompt", object{"sessionId": s.id, "prompt": []object{{"type": "text", "text": text}}}, func(request any) {
		option := "proceed_once"
		if decide(Ask{ourTool.FindString(sandbox.Text(request, "params", "toolCall", "title")), sandbox.JSON(request)}) == Reject {
			option = "cancel"
		}
		result := object{"outcome": object{"outcome": "selected", "optionId": option}}
		sandbox.Must(t, s.in.send(object{"jsonrpc": "2.0", "id": sandbox.Get(request, "id"), "result": result}))
	})
}

func (s *geminiSession) Abort() error {
	return s.in.send(object{"jsonrpc": "2.0", "method": "session/cancel", "params": object{"sessionId": s.id}})
}

func (s *geminiSession) Compact(t testing.TB) {
	t.Helper()
	t.Fatal("Gemini CLI takes no /compress over ACP")
}

func (s *geminiSession) Export(t testing.TB) string {
	t.Helper()
	return sandbox.ReadAll(t, s.host.home.Path(".gemini", "tmp", "*", "chats", "*"+s.id[:8]+".jsonl"))
}
