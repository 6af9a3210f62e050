//go:build e2e

package host

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

var Pi = Kind{
	Name: "pi", Target: "pi", Prefix: "POWERCONTEXT_PI_", Driver: piDriver{},
	Traits: Traits{HasStderr: true, NoSubagents: true, NoRules: true},
}

var piRuntime = flag.String("pi-runtime", "", "a Node.js of 22.19 or later to run Pi on, in place of the pinned Bun")

type piDriver struct{}

func (piDriver) Prepare(t testing.TB, home *sandbox.Home, modelURL string, user Config) {
	t.Helper()
	// Pi needs a newer Node.js than the tests do, and is also released for Bun.
	runtime := cmp.Or(*piRuntime, "'"+sandbox.Pinned(t, "node_modules/.bin/bun")+"' --no-env-file")
	script := fmt.Sprintf("#!/bin/sh\nexec %s '%s' \"$@\"\n", runtime, sandbox.Pinned(t, "node_modules/.bin/pi"))
	sandbox.Must(t, os.WriteFile(home.Program("pi"), []byte(script), 0o755))
	home.Env["PI_OFFLINE"], home.Env["PI_TELEMETRY"] = "1", "0"
	if !user.Stock {
		tuneBun(home)
	}
	big := object{"id": "big", "reasoning": true, "thinkingLevelMap": object{"max": "max"}}
	provider := object{"baseUrl": modelURL + "/v1", "api": "openai-completions", "apiKey": "dummy", "models": []object{{"id": "small"}, big}}
	sandbox.Write(t, home.Path(".pi", "agent", "models.json"), sandbox.JSON(object{"providers": object{"mock": provider}}))
	settings := object{"defaultProvider": "mock", "defaultModel": "small", "compaction": object{"keepRecentTokens": 1}}
	maps.Copy(settings, user.Extra)
	sandbox.Write(t, home.Path(".pi", "agent", "settings.json"), sandbox.JSON(settings))
	sandbox.Write(t, home.Path(".pi", "agent", "prompts", "check.md"), CommandText+" $ARGUMENTS")
}

func (piDriver) Run(t testing.TB, home *sandbox.Home, dir, prompt string) sandbox.Result {
	t.Helper()
	return home.Run(t, dir, "pi", "-p", prompt)
}

func (piDriver) Delegate(string) model.Step { return nil }

func (piDriver) Read(_, path string) model.Step {
	return model.Call("read", object{"path": path})
}

func (piDriver) Create(_, path string) model.Step {
	return model.Call("write", object{"path": path, "content": "new"})
}

func (piDriver) Shell(command string) model.Step {
	return model.Call("bash", object{"command": command})
}

func (piDriver) Start(t testing.TB, home *sandbox.Home) Instance {
	return &piHost{newFolders(t, home), map[*peer]string{}}
}

type piHost struct {
	*folders
	// sessions has the one that is open in each process.
	sessions map[*peer]string
}

func (h *piHost) Open(t testing.TB, dir string, options Options) Session {
	t.Helper()
	s := &piSession{h, dir, options.Resume}
	if p := h.running[dir]; p != nil && s.id == "" {
		piCommand(t, p, object{"type": "new_session"})
	} else {
		s.start(t)
	}
	p := h.running[dir]
	if options.Model != "" {
		piCommand(t, p, object{"type": "set_model", "provider": "mock", "modelId": options.Model})
	}
	s.id = sandbox.Text(piCommand(t, p, object{"type": "get_state"}), "sessionId")
	h.sessions[p] = s.id
	return s
}

func piCommand(t testing.TB, p *peer, command object) any {
	t.Helper()
	sandbox.Must(t, p.send(command))
	reply := p.await(t, "Pi's answer", func(event any) bool { return sandbox.Get(event, "command") == command["type"] })
	if sandbox.Get(reply, "success") != true {
		t.Fatalf("Pi refused %v: %s", command["type"], sandbox.JSON(reply))
	}
	return sandbox.Get(reply, "data")
}

type piSession struct {
	host    *piHost
	dir, id string
}

func (s *piSession) start(t testing.TB) {
	t.Helper()
	args := []string{"--mode", "rpc"}
	if s.id != "" {
		args = append(args, "--session", s.id)
	}
	p := s.host.start(t, s.dir, func(event any) bool {
		kind := sandbox.Text(event, "type")
		if sandbox.Text(event, "method") == "notify" || kind == "extension_error" {
			s.host.notice(sandbox.Text(event, "message") + sandbox.Text(event, "error"))
		}
		return kind == "response" || kind == "agent_settled" || sandbox.Text(event, "method") == "confirm"
	}, "pi", args...)
	s.host.sessions[p] = s.id
}

// process resumes the conversation if another has taken its place.
func (s *piSession) process(t testing.TB) *peer {
	t.Helper()
	if s.host.sessions[s.host.running[s.dir]] != s.id {
		s.start(t)
	}
	return s.host.running[s.dir]
}

func (s *piSession) ID() string { return s.id }

var ourTool = regexp.MustCompile(`pc_\w+`)

func (s *piSession) Prompt(t testing.TB, text string, decide func(Ask) Decision) {
	t.Helper()
	p := s.process(t)
	sandbox.Must(t, p.send(object{"type": "prompt", "message": text}))
	p.await(t, "the end of Pi's turn", func(event any) bool {
		if sandbox.Text(event, "method") == "confirm" {
			decision := decide(Ask{ourTool.FindString(sandbox.Text(event, "title")), sandbox.JSON(event)})
			sandbox.Must(t, p.send(object{"type": "extension_ui_response", "id": sandbox.Get(event, "id"), "confirmed": decision != Reject}))
		}
		return sandbox.Text(event, "type") == "agent_settled"
	})
}

// Command implements Commander.
func (s *piSession) Command(t testing.TB, line string) {
	t.Helper()
	piCommand(t, s.process(t), object{"type": "prompt", "message": line})
}

func (s *piSession) Abort() error { return s.host.running[s.dir].send(object{"type": "abort"}) }

func (s *piSession) Compact(t testing.TB) {
	t.Helper()
	piCommand(t, s.process(t), object{"type": "compact"})
}

func (s *piSession) Export(t testing.TB) string {
	t.Helper()
	return sandbox.ReadAll(t, s.host.home.Path(".pi", "agent", "sessions", "*", "*"+s.id+".jsonl"))
}
