//go:build e2e

package host

import (
	"context"
	"net/http"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

var OpenCode2 = openCode("opencode-2", Traits{CodeMode: true, RetriesUnseen: true}, driver2{})

type driver2 struct{}

func (driver2) Prepare(t testing.TB, home *sandbox.Home, modelURL string, user Config) {
	t.Helper()
	variant := func(id string) object { return object{"id": id, "body": object{"reasoning_effort": id}} }
	config := object{
		"update": "disable",
		"agents": object{CustomAgent: object{"description": "Defined by the user"}},
		"providers": object{"mock": object{
			"package":  "@opencode/ai/providers/openai-compatible",
			"settings": object{"baseURL": modelURL + "/v1", "apiKey": "dummy"},
			"models":   object{"small": object{}, "big": object{"variants": []object{variant("high"), variant("max")}}},
		}},
	}
	var rules []object
	for _, rule := range user.Rules {
		rules = append(rules, object{"action": rule.Tool, "resource": "*", "effect": rule.Effect})
	}
	if rules != nil {
		config["permissions"] = rules
	}
	prepareOpenCode(t, home, "node_modules/@opencode/cli/bin/opencode.exe", modelURL, config, user)
}

// Run uses a private server, as the background service would outlive the test.
func (driver2) Run(t testing.TB, home *sandbox.Home, dir, prompt string) sandbox.Result {
	t.Helper()
	return home.Feed(t, prompt, dir, "opencode", "run", "--standalone", "--title", "test")
}

func (driver2) Delegate(task string) model.Step {
	return model.Call("subagent", object{"agent": "general", "description": "Delegated", "prompt": task})
}

func (driver2) Read(_, path string) model.Step {
	return model.Call("read", object{"path": path})
}

func (driver2) Create(_, path string) model.Step {
	return model.Call("write", object{"path": path, "content": "new"})
}

func (driver2) Shell(command string) model.Step {
	return model.Call("shell", object{"command": command})
}

func (driver2) Start(t testing.TB, home *sandbox.Home) Instance {
	t.Helper()
	return host2{serve(t, home, "/api/event", func(s *served, event any) {
		switch data := sandbox.Get(event, "data"); sandbox.Text(event, "type") {
		case "permission.asked":
			s.asks <- data
		case "rpc.powercontext.notice":
			s.notice(sandbox.Text(data, "message"))
		}
	})}
}

type host2 struct{ *served }

func (h host2) Open(t testing.TB, dir string, options Options) Session {
	t.Helper()
	if options.Resume != "" {
		return &session2{h.served, options.Resume}
	}
	body := object{"title": "test", "location": object{"directory": dir}}
	if options.Agent != "" {
		body["agent"] = options.Agent
	}
	if options.Model != "" {
		body["model"] = object{"providerID": "mock", "id": options.Model}
	}
	return &session2{h.served, sandbox.Text(h.api.Call(t, http.MethodPost, "/api/session", body), "data", "id")}
}

type session2 struct {
	*served
	id string
}

func (s *session2) ID() string { return s.id }

// submit queues an input and waits until the session is idle again.
func (s *session2) submit(ctx context.Context, action string, body object) error {
	if _, err := s.api.Try(ctx, http.MethodPost, "/api/session/"+s.id+"/"+action, body); err != nil {
		return err
	}
	_, err := s.api.Try(ctx, http.MethodPost, "/api/experimental/session/"+s.id+"/wait", nil)
	return err
}

func (s *session2) Prompt(t testing.TB, text string, decide func(Ask) Decision) {
	t.Helper()
	s.turn(t, func(ctx context.Context) error {
		if name, arguments, ok := slashCommand(text); ok {
			return s.submit(ctx, "command", object{"name": name, "text": arguments})
		}
		return s.submit(ctx, "prompt", object{"text": text})
	}, func(request any) {
		decision := decide(Ask{sandbox.Text(request, "action"), sandbox.JSON(request)})
		path := "/api/session/" + sandbox.Text(request, "sessionID") + "/permission/" + sandbox.Text(request, "id") + "/reply"
		s.api.Call(t, http.MethodPost, path, object{"decision": decision})
	})
}

func (s *session2) Abort() error {
	_, err := s.api.Try(context.Background(), http.MethodPost, "/api/session/"+s.id+"/interrupt", nil)
	return err
}

func (s *session2) Compact(t testing.TB) {
	t.Helper()
	sandbox.Must(t, s.submit(t.Context(), "compact", object{}))
}

func (s *session2) Export(t testing.TB) string {
	t.Helper()
	return sandbox.JSON(s.api.Call(t, http.MethodGet, "/api/experimental/session/"+s.id+"/export", nil))
}

// View implements Viewer.
func (s *session2) View(t testing.TB) {
	t.Helper()
	idle := sandbox.Get(s.api.Call(t, http.MethodGet, "/api/session/"+s.id, nil), "data", "time", "idle")
	s.api.Call(t, http.MethodPost, "/api/session/"+s.id+"/view", object{"idle": idle})
}

// Undo implements Undoer.
func (s *session2) Undo(t testing.TB) {
	t.Helper()
	for _, message := range sandbox.List(s.api.Call(t, http.MethodGet, "/api/session/"+s.id+"/message?order=desc", nil), "data") {
		if sandbox.Text(message, "type") == "user" {
			s.api.Call(t, http.MethodPost, "/api/session/"+s.id+"/revert/stage", object{"messageID": sandbox.Text(message, "id")})
			return
		}
	}
	t.Fatal("the session has no prompt")
}
