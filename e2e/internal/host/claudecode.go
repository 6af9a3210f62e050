//go:build e2e

package host

import (
	"crypto/rand"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

var ClaudeCode = Kind{
	Name: "claude-code", Target: "claude-code", Prefix: "POWERCONTEXT_CLAUDE_",
	Traits: Traits{StoresRecall: true, SideRetries: 2, ReadOnlyAgent: "Explore", DriverPassesForScript: true}, Driver: claudeDriver{},
}

type claudeDriver struct{}

func (claudeDriver) Prepare(t testing.TB, home *sandbox.Home, modelURL string, user Config) {
	t.Helper()
	home.Link(t, "claude", sandbox.Pinned(t, "node_modules/.bin/claude"))
	maps.Copy(home.Env, map[string]string{
		"ANTHROPIC_BASE_URL": modelURL, "ANTHROPIC_API_KEY": "dummy", "CLAUDE_CODE_TMPDIR": home.Env["TMPDIR"],
		"DISABLE_TELEMETRY": "1", "DISABLE_AUTOUPDATER": "1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
	})
	if !user.Stock {
		tuneBun(home)
	}
	// Auto mode would ask the scripted model whether each call is safe.
	permissions := object{"defaultMode": "default"}
	for _, rule := range user.Rules {
		permissions[rule.Effect] = append(sandbox.List(permissions, rule.Effect), model.PluginPrefix+rule.Tool)
	}
	settings := object{"model": "sonnet", "permissions": permissions}
	maps.Copy(settings, user.Extra)
	sandbox.Write(t, home.Path(".claude", "settings.json"), sandbox.JSON(settings))
	sandbox.Write(t, home.Path(".claude", "agents", CustomAgent+".md"), "---\nname: "+CustomAgent+"\ndescription: Defined by the user\n---\nHelp.\n")
}

func (claudeDriver) Run(t testing.TB, home *sandbox.Home, dir, prompt string) sandbox.Result {
	t.Helper()
	return home.Feed(t, prompt, dir, "claude", "-p")
}

func (claudeDriver) Delegate(task string) model.Step {
	return model.Call("Agent", object{"subagent_type": "general-purpose", "description": "Delegated", "prompt": task, "run_in_background": false})
}

func (claudeDriver) Read(dir, path string) model.Step {
	return model.Call("Read", object{"file_path": dir + "/" + path})
}

func (claudeDriver) Create(dir, path string) model.Step {
	return model.Call("Write", object{"file_path": dir + "/" + path, "content": "new"})
}

func (claudeDriver) Shell(command string) model.Step {
	return model.Call("Bash", object{"command": command})
}

func (claudeDriver) Start(t testing.TB, home *sandbox.Home) Instance {
	h := &claudeHost{home: home, logs: t.TempDir(), running: map[string]*claudeProcess{}}
	t.Cleanup(h.Stop)
	return h
}

// claudeHost is a user with one Claude Code in each folder, who starts a new conversation there with /clear.
type claudeHost struct {
	home    *sandbox.Home
	logs    string
	running map[string]*claudeProcess

	mu      sync.Mutex
	notices []string
}

func (h *claudeHost) Open(t testing.TB, dir string, options Options) Session {
	t.Helper()
	s := &claudeSession{host: h, dir: dir, options: options, id: options.Resume}
	if p := h.running[dir]; p != nil && s.id == "" && p.options == options {
		s.id = p.turn(t, "/clear", nil)
	} else {
		s.id = h.start(t, dir, options).id
	}
	return s
}

// start replaces the folder's process. The new one ends with the test, as an idle one holds much memory.
func (h *claudeHost) start(t testing.TB, dir string, options Options) *claudeProcess {
	t.Helper()
	h.stop(dir)
	h.running[dir] = startClaude(t, h.home, dir, options, filepath.Join(h.logs, rand.Text()+".log"), func(notice string) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.notices = append(h.notices, notice)
	})
	t.Cleanup(func() { h.stop(dir) })
	return h.running[dir]
}

func (h *claudeHost) stop(dir string) {
	if p := h.running[dir]; p != nil {
		p.stop()
		delete(h.running, dir)
	}
}

func (h *claudeHost) Stop() {
	for dir := range h.running {
		h.stop(dir)
	}
}

func (h *claudeHost) Notices() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.notices)
}

func (h *claudeHost) Logs(t testing.TB) string {
	t.Helper()
	return sandbox.ReadAll(t, filepath.Join(h.logs, "*.log"))
}

type claudeSession struct {
	host    *claudeHost
	dir, id string
	options Options
}

func (s *claudeSession) ID() string { return s.id }

// process resumes the conversation if another has taken its place.
func (s *claudeSession) process(t testing.TB) *claudeProcess {
	t.Helper()
	if p := s.host.running[s.dir]; p != nil && p.id == s.id {
		return p
	}
	options := s.options
	options.Resume = s.id
	return s.host.start(t, s.dir, options)
}

func (s *claudeSession) Prompt(t testing.TB, text string, decide func(Ask) Decision) {
	t.Helper()
	s.process(t).turn(t, text, func(request any) object {
		tool := strings.TrimPrefix(sandbox.Text(request, "tool_name"), model.PluginPrefix)
		if decide(Ask{tool, sandbox.JSON(request)}) == Reject {
			return object{"behavior": "deny", "message": "The user refused."}
		}
		return object{"behavior": "allow", "updatedInput": sandbox.Get(request, "input")}
	})
}

func (s *claudeSession) Abort() error { return s.host.running[s.dir].control("interrupt") }

// View implements Viewer.
func (s *claudeSession) View(t testing.TB) {
	t.Helper()
	p := s.process(t)
	request := object{"subtype": "ui_attach", "surface": "vscode", "client_id": "test"}
	sandbox.Must(t, p.send(object{"type": "control_request", "request_id": rand.Text(), "request": request}))
	p.await(t, "control_response", nil)
}

func (s *claudeSession) Compact(t testing.TB) {
	t.Helper()
	s.process(t).turn(t, "/compact", nil)
}

func (s *claudeSession) Export(t testing.TB) string {
	t.Helper()
	s.host.stop(s.dir) // It writes the transcript lazily.
	return sandbox.ReadAll(t, s.host.home.Path(".claude", "projects", "*", s.id+".jsonl"))
}
