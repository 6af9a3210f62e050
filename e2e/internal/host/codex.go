//go:build e2e

package host

import (
	"fmt"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

var Codex = Kind{
	Name: "codex", Target: "codex", Prefix: "POWERCONTEXT_CODEX_", Driver: codexDriver{},
	Traits: Traits{StoresRecall: true, NoSubagents: true, NoRules: true, StartsPcgen: true, AddsAfter: true, MaxAddedBytes: 9900, AddedToolBytes: 35},
}

type codexDriver struct{}

const codexConfig = `# The user's own.
model = "small"
model_provider = "mock"
model_auto_compact_token_limit = 500000
approval_policy = "on-request"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { apps = false, remote_plugin = false, daemon_auto_start = false }

[model_providers.mock]
name = "mock"
base_url = "%s/v1"
wire_api = "responses"
`

// linkNode is for a host that npm starts through a script.
func linkNode(t testing.TB, home *sandbox.Home) {
	t.Helper()
	if _, err := exec.LookPath(home.Program("node")); err != nil {
		path, err := exec.CommandContext(t.Context(), "node", "-p", "process.execPath").Output()
		sandbox.Must(t, err)
		home.Link(t, "node", strings.TrimSpace(string(path)))
	}
}

func (codexDriver) Prepare(t testing.TB, home *sandbox.Home, modelURL string, _ Config) {
	t.Helper()
	linkNode(t, home)
	home.Link(t, "codex", sandbox.Pinned(t, "node_modules/.bin/codex"))
	sandbox.Write(t, home.Path(".codex", "config.toml"), fmt.Sprintf(codexConfig, modelURL))
	sandbox.Write(t, home.Path(".codex", "skills", "check", "SKILL.md"), "---\nname: check\ndescription: The user's own\n---\n"+CommandText)
}

func (d codexDriver) Run(t testing.TB, home *sandbox.Home, dir, prompt string) sandbox.Result {
	t.Helper()
	d.Accept(t, home)
	return home.Run(t, dir, "codex", "exec", "--skip-git-repo-check", prompt)
}

// Accept implements Asker.
func (codexDriver) Accept(t testing.TB, home *sandbox.Home) {
	t.Helper()
	h := codexHost{newFolders(t, home), new(atomic.Value)}
	h.process(t, home.Dir, true)
	h.Stop()
}

func (codexDriver) Delegate(string) model.Step { return nil }

func (codexDriver) Read(_, path string) model.Step {
	return model.Call("exec_command", object{"cmd": "sed -n '1,80p' " + path})
}

func (codexDriver) Create(_, path string) model.Step {
	return model.Call("exec_command", object{"cmd": "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: " + path + "\n+new\n*** End Patch\nEOF"})
}

func (codexDriver) Shell(command string) model.Step {
	return model.Call("exec_command", object{"cmd": command})
}

func (codexDriver) Start(t testing.TB, home *sandbox.Home) Instance {
	return codexHost{newFolders(t, home), new(atomic.Value)}
}

type codexHost struct {
	*folders
	// turn is the id of the newest.
	turn *atomic.Value
}

// process also plays the person who trusts the hooks at a start, or does not.
func (h codexHost) process(t testing.TB, dir string, trusts bool) *peer {
	t.Helper()
	if p := h.running[dir]; p != nil {
		return p
	}
	p := h.start(t, dir, func(event any) bool {
		method := sandbox.Text(event, "method")
		if method == "turn/started" {
			h.turn.Store(sandbox.Text(event, "params", "turn", "id"))
		}
		if method == "hook/completed" {
			for _, entry := range sandbox.List(event, "params", "run", "entries") {
				if sandbox.Text(entry, "kind") != "context" {
					h.notice(sandbox.Text(entry, "text"))
				}
			}
		}
		return sandbox.Get(event, "id") != nil || method == "turn/completed"
	}, "codex", "app-server")
	p.call(t, "initialize", object{"clientInfo": object{"name": "test", "version": "0"}, "capabilities": object{"experimentalApi": true}}, nil)
	sandbox.Must(t, p.send(object{"method": "initialized"}))
	trusted := object{}
	for _, hook := range sandbox.List(p.call(t, "hooks/list", object{"cwds": []string{dir}}, nil), "data", 0, "hooks") {
		if sandbox.Text(hook, "trustStatus") != "trusted" {
			trusted[sandbox.Text(hook, "key")] = object{"trusted_hash": sandbox.Get(hook, "currentHash")}
		}
	}
	if trusts && len(trusted) > 0 {
		edit := object{"keyPath": "hooks.state", "mergeStrategy": "upsert", "value": trusted}
		p.call(t, "config/batchWrite", object{"edits": []object{edit}, "reloadUserConfig": true}, nil)
	}
	return p
}

func (h codexHost) Open(t testing.TB, dir string, options Options) Session {
	t.Helper()
	s := &codexSession{host: h, dir: dir, id: options.Resume}
	if s.id == "" {
		params := object{"cwd": dir}
		if options.Model != "" {
			params["model"] = options.Model
		}
		s.in = h.process(t, dir, !options.Distrusts)
		s.id = sandbox.Text(s.in.call(t, "thread/start", params, nil), "thread", "id")
	}
	return s
}

type codexSession struct {
	host    codexHost
	dir, id string
	// in is the process that has the thread loaded.
	in *peer
	// movedTo is the folder that each turn names, if any.
	movedTo string
}

// MoveTo implements Mover.
func (s *codexSession) MoveTo(dir string) { s.movedTo = dir }

func (s *codexSession) ID() string { return s.id }

// turn makes a request that starts one, and waits for its end.
func (s *codexSession) turn(t testing.TB, method string, params object, decide func(Ask) Decision) {
	t.Helper()
	if p := s.host.process(t, s.dir, true); p != s.in {
		s.in = p
		p.call(t, "thread/resume", object{"threadId": s.id}, nil)
	}
	params["threadId"] = s.id
	_, err := s.in.request(method, params)
	sandbox.Must(t, err)
	s.in.await(t, "the end of Codex's turn", func(event any) bool {
		if failure := sandbox.Get(event, "error"); failure != nil {
			t.Fatalf("%s: %s", method, sandbox.JSON(failure))
		}
		if sandbox.Text(event, "method") == "mcpServer/elicitation/request" {
			action := "accept"
			if decide(Ask{ourTool.FindString(sandbox.Text(event, "params", "message")), sandbox.JSON(event)}) == Reject {
				action = "decline"
			}
			sandbox.Must(t, s.in.send(object{"id": sandbox.Get(event, "id"), "result": object{"action": action, "content": object{}}}))
		}
		if sandbox.Text(event, "method") == "item/fileChange/requestApproval" {
			decision := "accept"
			if decide(Ask{"apply_patch", sandbox.JSON(event)}) == Reject {
				decision = "decline"
			}
			sandbox.Must(t, s.in.send(object{"id": sandbox.Get(event, "id"), "result": object{"decision": decision}}))
		}
		return sandbox.Text(event, "method") == "turn/completed" && sandbox.Text(event, "params", "threadId") == s.id
	})
}

// Prompt writes a command as Codex has it, which is as a Skill's name.
func (s *codexSession) Prompt(t testing.TB, text string, decide func(Ask) Decision) {
	t.Helper()
	if command, isCommand := strings.CutPrefix(text, "/"); isCommand {
		text = "$" + command
	}
	params := object{"input": []object{{"type": "text", "text": text}}}
	if s.movedTo != "" {
		params["cwd"] = s.movedTo
	}
	s.turn(t, "turn/start", params, decide)
}

func (s *codexSession) Abort() error {
	_, err := s.in.request("turn/interrupt", object{"threadId": s.id, "turnId": s.host.turn.Load()})
	return err
}

// Undo implements Undoer.
func (s *codexSession) Undo(t testing.TB) {
	t.Helper()
	s.in.call(t, "thread/revert", object{"threadId": s.id, "beforeTurnId": s.host.turn.Load()}, nil)
}

func (s *codexSession) Compact(t testing.TB) {
	t.Helper()
	s.turn(t, "thread/compact/start", object{}, nil)
}

func (s *codexSession) Export(t testing.TB) string {
	t.Helper()
	return sandbox.ReadAll(t, s.host.home.Path(".codex", "sessions", "*", "*", "*", "*"+s.id+".jsonl"))
}
