//go:build e2e

package host

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

var traits1 = Traits{SkillsNeedRipgrep: true, HasStderr: true}

var (
	OpenCode1Oldest = oldest(openCode("opencode-1-oldest", traits1, driver1{"node_modules/opencode-1-oldest/bin/opencode.exe"}))
	OpenCode1       = openCode("opencode-1-newest", traits1, driver1{"node_modules/opencode-1-newest/bin/opencode.exe"})
)

type driver1 struct{ program string }

func (d driver1) Prepare(t testing.TB, home *sandbox.Home, modelURL string, user Config) {
	t.Helper()
	limit := object{"context": 200000, "output": 4000}
	variants := object{"high": object{"reasoningEffort": "high"}, "max": object{"reasoningEffort": "max"}}
	config := object{
		"enabled_providers": []string{"mock"},
		"snapshot":          false,
		"agent":             object{CustomAgent: object{"description": "Defined by the user"}},
		"provider": object{"mock": object{
			"npm":     "@ai-sdk/openai-compatible",
			"options": object{"baseURL": modelURL + "/v1", "apiKey": "dummy"},
			"models":  object{"small": object{"limit": limit}, "big": object{"limit": limit, "variants": variants}},
		}},
	}
	// The order of the keys matters, which a map would lose.
	var rules []string
	for _, rule := range user.Rules {
		rules = append(rules, sandbox.JSON(rule.Tool)+":"+sandbox.JSON(rule.Effect))
	}
	if rules != nil {
		config["permission"] = json.RawMessage("{" + strings.Join(rules, ",") + "}")
	}
	prepareOpenCode(t, home, d.program, modelURL, config, user)

	// With these two, OpenCode does not try to install its plugin package.
	sandbox.Must(t, os.Mkdir(home.Path(".config", "opencode", "node_modules"), 0o755))
	sandbox.Write(t, home.Path(".config", "opencode", "package-lock.json"), `{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}`)
}

func (driver1) Run(t testing.TB, home *sandbox.Home, dir, prompt string) sandbox.Result {
	t.Helper()
	return home.Feed(t, prompt, dir, "opencode", "run", "--title", "test")
}

func (driver1) Delegate(task string) model.Step {
	return model.Call("task", object{"subagent_type": "general", "description": "Delegated", "prompt": task})
}

func (driver1) Read(dir, path string) model.Step {
	return model.Call("read", object{"filePath": dir + "/" + path})
}

func (driver1) Create(dir, path string) model.Step {
	return model.Call("write", object{"filePath": dir + "/" + path, "content": "new"})
}

func (driver1) Shell(command string) model.Step {
	return model.Call("bash", object{"command": command, "description": "Look"})
}

func (driver1) Start(t testing.TB, home *sandbox.Home) Instance {
	t.Helper()
	return host1{serve(t, home, "/global/event", func(s *served, event any) {
		switch properties := sandbox.Get(event, "payload", "properties"); sandbox.Text(event, "payload", "type") {
		case "permission.asked":
			s.asks <- properties
		case "tui.toast.show":
			s.notice(sandbox.Text(properties, "message"))
		}
	})}
}

type host1 struct{ *served }

func (h host1) Open(t testing.TB, dir string, options Options) Session {
	t.Helper()
	s := &session1{served: h.served, id: options.Resume, query: "?directory=" + url.QueryEscape(dir), options: options}
	if s.id == "" {
		s.id = sandbox.Text(h.api.Call(t, http.MethodPost, "/session"+s.query, object{"title": "test"}), "id")
	}
	return s
}

type session1 struct {
	*served
	id, query string
	options   Options
}

func (s *session1) ID() string { return s.id }

func (s *session1) path(action string) string { return "/session/" + s.id + "/" + action + s.query }

func (s *session1) model() object {
	return object{"providerID": "mock", "modelID": cmp.Or(s.options.Model, "small")}
}

func (s *session1) Prompt(t testing.TB, text string, decide func(Ask) Decision) {
	t.Helper()
	body := object{"parts": []object{{"type": "text", "text": text}}, "model": s.model(), "agent": cmp.Or(s.options.Agent, "build")}
	action := "message"
	if name, arguments, ok := slashCommand(text); ok {
		action, body = "command", object{"command": name, "arguments": arguments}
	}
	s.turn(t, func(ctx context.Context) error {
		_, err := s.api.Try(ctx, http.MethodPost, s.path(action), body)
		return err
	}, func(request any) {
		decision := decide(Ask{sandbox.Text(request, "permission"), sandbox.JSON(request)})
		s.api.Call(t, http.MethodPost, "/permission/"+sandbox.Text(request, "id")+"/reply"+s.query, object{"reply": decision})
	})
}

func (s *session1) Abort() error {
	_, err := s.api.Try(context.Background(), http.MethodPost, s.path("abort"), object{})
	return err
}

func (s *session1) Compact(t testing.TB) {
	t.Helper()
	s.api.Call(t, http.MethodPost, s.path("summarize"), s.model())
}

func (s *session1) Export(t testing.TB) string {
	t.Helper()
	return s.home.Run(t, s.home.Dir, "opencode", "export", s.id).OK(t).Stdout
}

// Undo implements Undoer. The last message is the answer to the newest prompt.
func (s *session1) Undo(t testing.TB) {
	t.Helper()
	messages := sandbox.List(s.api.Call(t, http.MethodGet, s.path("message"), nil))
	s.api.Call(t, http.MethodPost, s.path("revert"), object{"messageID": sandbox.Text(messages[len(messages)-1], "info", "parentID")})
}
