package localserver

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"pcgen/internal/system/platform"
)

func TestAKeyGoesOnlyWhereItIsAskedFor(t *testing.T) {
	var keys []string
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get("Authorization") + r.Header.Get("X-Api-Key")
		switch keys = append(keys, key); {
		case strings.HasPrefix(r.URL.Path, "/wrong"):
			w.WriteHeader(map[bool]int{true: 401, false: 400}[key == ""])
			fmt.Fprintf(w, `{"error": {"message": "no model for %s"}}`, key)
		case r.URL.Path == "/v1/messages" && key == "their-key":
			fmt.Fprint(w, `{"content": []}`)
		default:
			fmt.Fprint(w, `{"choices": []}`)
		}
	}))
	defer endpoint.Close()
	variables := map[string]string{"OPENAI_API_KEY": "my-key", "ANTHROPIC_API_KEY": "their-key", "ANTHROPIC_BASE_URL": endpoint.URL}
	s := Server{env: platform.Env{Getenv: func(name string) string { return variables[name] }}, tell: func(string) {}}

	saved := settings{}
	if err := s.setModel(t.Context(), saved, Model{"claude-haiku", ""}); err != nil || saved[generation+"HEADERS"] != `{"x-api-key":"their-key"}` {
		t.Errorf("a hosted model gives %v, %v", saved, err)
	}
	keys = nil
	err := s.setModel(t.Context(), saved, Model{"qwen3:8b", endpoint.URL + "/v1/chat/completions"})
	if err != nil || strings.Join(keys, "")+saved[generation+"HEADERS"] != "" || saved[generation+"BASE_URL"] != endpoint.URL+"/v1" {
		t.Errorf("a local model was sent %q, and gives %v, %v", keys, saved, err)
	}
	if err := s.setModel(t.Context(), saved, Model{"m", endpoint.URL + "/wrong"}); err == nil || !strings.Contains(err.Error(), "no model for Bearer [REDACTED]") {
		t.Errorf("a refusal gives %v", err)
	}
}

func TestAKeyThatIsTakenOverStaysWithItsAddress(t *testing.T) {
	for name, value := range map[string]string{
		"HOME": "/home/ann", generation + "MODEL": "openai-chat:m", "OPENAI_API_KEY": "my-key", "OPENAI_BASE_URL": "https://gateway.test/v1",
		database + "URL": "sqlite+aiosqlite:////srv/memory/powercontext.db",
	} {
		t.Setenv(name, value)
	}
	s := Server{env: platform.Current()}
	first, err := s.firstSetup()
	if err != nil || first.Settings.dataDir() != "/srv/memory" || first.Settings[generation+"BASE_URL"] != "https://gateway.test/v1" || !strings.Contains(first.Settings[generation+"HEADERS"], "my-key") {
		t.Fatalf("got %v, %v", first, err)
	}
	if err := s.setModel(t.Context(), first.Settings, Model{Name: None}); err != nil || strings.Contains(fmt.Sprint(first.Settings), "my-key") {
		t.Errorf("without the model: %v, %v", first.Settings, err)
	}
}
