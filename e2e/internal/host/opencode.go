//go:build e2e

package host

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/sandbox"
)

type object = sandbox.Object

func openCode(name string, traits Traits, driver Driver) Kind {
	traits.ReadOnlyAgent, traits.PlanAgent = "explore", "plan"
	return Kind{Name: name, Target: "opencode", Prefix: "POWERCONTEXT_OPENCODE_", Traits: traits, Driver: driver}
}

func oldest(kind Kind) Kind {
	kind.Oldest = true
	return kind
}

func prepareOpenCode(t testing.TB, home *sandbox.Home, program, modelURL string, config object, user Config) {
	t.Helper()
	home.Link(t, "opencode", sandbox.Pinned(t, program))
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "FREE_MODELS", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"} {
		home.Env["OPENCODE_DISABLE_"+feature] = "1"
	}
	if !user.Stock {
		tuneBun(home)
		// OpenCode 1.x spends over a second on its built-in catalog in each project.
		empty := filepath.Join(home.Folder(t, "catalog"), "models.json")
		sandbox.Write(t, empty, "{}")
		home.Env["OPENCODE_MODELS_PATH"] = empty
	}
	home.Env["npm_config_registry"] = modelURL + "/"
	config["model"], config["share"] = "mock/small", "disabled"
	maps.Copy(config, user.Extra)
	sandbox.Write(t, home.Path(".config", "opencode", "opencode.json"), sandbox.JSON(config))
}

// served is `opencode serve`, in what both majors share.
type served struct {
	*sandbox.Process
	api  sandbox.API
	home *sandbox.Home
	asks chan any

	mu      sync.Mutex
	notices []string
}

// serve starts the host, and passes each event of the stream at eventsPath to handle.
func serve(t testing.TB, home *sandbox.Home, eventsPath string, handle func(s *served, event any)) *served {
	t.Helper()
	const password = "dummy"
	home.Env["OPENCODE_SERVER_PASSWORD"] = password
	defer delete(home.Env, "OPENCODE_SERVER_PASSWORD")
	s := &served{home: home, asks: make(chan any, 64)}
	s.Process = home.Start(t, home.Dir, "opencode", "serve", "--hostname", "127.0.0.1", "--port", "0")
	s.api = sandbox.API{URL: s.URL(t), Authorization: "Basic " + base64.StdEncoding.EncodeToString([]byte("opencode:"+password))}
	stream, err := s.api.Open(t.Context(), http.MethodGet, eventsPath, nil)
	sandbox.Must(t, err)
	go func() {
		defer stream.Close()
		for lines := bufio.NewReader(stream); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return
			}
			var event any
			if data, found := strings.CutPrefix(line, "data:"); found && json.Unmarshal([]byte(data), &event) == nil {
				handle(s, event)
			}
		}
	}()
	return s
}

// turn runs work, and meanwhile passes each permission request to answer.
func (s *served) turn(t testing.TB, work func(context.Context) error, answer func(request any)) {
	t.Helper()
	done := make(chan error, 1)
	go func() { done <- work(t.Context()) }()
	for {
		select {
		case request := <-s.asks:
			answer(request)
		case err := <-done:
			sandbox.Must(t, err)
			return
		}
	}
}

func (s *served) notice(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices, message)
}

func (s *served) Notices() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.notices)
}

func (s *served) Logs(t testing.TB) string {
	t.Helper()
	return s.Output() + sandbox.ReadAll(t, s.home.Path(".local", "share", "opencode", "log", "*.log"))
}

func slashCommand(text string) (name, arguments string, ok bool) {
	line, ok := strings.CutPrefix(text, "/")
	name, arguments, _ = strings.Cut(line, " ")
	return name, arguments, ok
}
