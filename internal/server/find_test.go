package server

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/internal/cli"
)

// isolate gives the test an empty home and only the named PowerContext variables, without their prefix.
func isolate(t *testing.T, variables ...string) {
	t.Helper()
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "POWERCONTEXT_") || name == "NODE_EXTRA_CA_CERTS" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", t.TempDir())
	for _, pair := range variables {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv("POWERCONTEXT_"+name, value)
	}
}

func saveClients(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("HOME"), ".config", "powercontext", "clients.json")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheckURLNormalises(t *testing.T) {
	for raw, want := range map[string]string{
		" http://LocalHost:8000/ ":       "http://localhost:8000",
		"http://127.9.9.9:80/mcp/":       "http://127.9.9.9",
		"http://[::1]:8000":              "http://[::1]:8000",
		"HTTPS://Team.test:443/pc/mcp":   "https://team.test/pc",
		"https://team.test:8443/my pc//": "https://team.test:8443/my%20pc",
	} {
		if got, err := CheckURL(raw, false); got != want || err != nil {
			t.Errorf("CheckURL(%q) = %q, %v; want %q", raw, got, err, want)
		}
	}
}

func TestCheckURLRefusesWithoutRepeatingSecrets(t *testing.T) {
	for raw, want := range map[string]string{
		"localhost:8000":                "not an http or https URL",
		"ftp://team.test":               "not an http or https URL",
		"https://me:hunter2@team.test":  "user name or password",
		"https://me:hunter2 @team.test": "not an http or https URL",
		"https://team.test/?k=hunter2":  "query or fragment",
		"https://team.test/#":           "query or fragment",
		"https://team.test:65536":       "port",
		"http://team.test":              "plain HTTP",
		"http://127.0.0.1.team.test":    "plain HTTP",
		"http://localhost.team.test":    "plain HTTP",
	} {
		if _, err := CheckURL(raw, false); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("CheckURL(%q) gives %v; want %q", raw, err, want)
		}
	}
}

func TestFindTakesTheHighestSource(t *testing.T) {
	isolate(t)
	host := Host{Name: "claude-code"}
	expect := func(url, from string) {
		t.Helper()
		if got, err := Find(host); err != nil || got.URL != url || got.From != from {
			t.Fatalf("got %+v, %v; want %s from %s", got, err, url, from)
		}
	}
	expect(DefaultURL, "the default")
	path := saveClients(t, "\ufeff{\"version\":1,\r\n\"hosts\":{\"claude-code\":{\"server_url\":\"https://file.test/\"}}}")
	expect("https://file.test", path)
	host.SavedURL = "https://saved.test"
	expect("https://saved.test", "pcgen setup")
	for _, name := range []string{"CLIENT_SERVER_URL", "CLAUDE_ENDPOINT", "CLAUDE_SERVER_URL", "CLAUDE_BASE_URL"} {
		t.Setenv("POWERCONTEXT_"+name, "https://team.test/"+name)
		expect("https://team.test/"+name, "POWERCONTEXT_"+name)
	}
}

func TestSavedConsentCoversOnlyItsURL(t *testing.T) {
	saved := Host{Name: "opencode", SavedURL: "http://team.test", AllowInsecureHTTP: true}
	for variables, allowed := range map[string]bool{
		"":                                    true,
		"OPENCODE_BASE_URL=http://TEAM.test/": true,
		"OPENCODE_BASE_URL=http://other.test": false,
		"OPENCODE_ALLOW_INSECURE_HTTP=off":    false,
		"OPENCODE_BASE_URL=http://other.test CLIENT_ALLOW_INSECURE_HTTP=Yes": true,
	} {
		isolate(t, strings.Fields(variables)...)
		if _, err := Find(saved); (err == nil) != allowed || err != nil && (!errors.Is(err, ErrPlainHTTP) || cli.ExitCode(err) != 2) {
			t.Errorf("with %q: %v; want allowed = %v", variables, err, allowed)
		}
	}
}

func TestADamagedClientsFileMattersOnlyWhenItWouldDecide(t *testing.T) {
	isolate(t)
	path := saveClients(t, `{"version":1,`)
	if _, err := Find(Host{Name: "opencode"}); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v; want an error that names the file", err)
	}
	if _, err := Find(Host{Name: "opencode", SavedURL: "https://saved.test"}); err != nil {
		t.Error(err)
	}
}

func TestATokenStaysWithItsHost(t *testing.T) {
	isolate(t, "CLAUDE_AUTHORIZATION=Bearer claude-token")
	got, err := Find(Host{Name: "opencode", SavedURL: "https://saved.test"}, Host{Name: "claude-code"})
	if err != nil || got.URL != "https://saved.test" || got.HasAuthorization() {
		t.Errorf("got %+v, %v; want OpenCode's URL and no token", got, err)
	}
	got, err = Find(Host{Name: "opencode"}, Host{Name: "claude-code"})
	if err != nil || got.Host.Name != "claude-code" || !got.HasAuthorization() {
		t.Errorf("got %+v, %v; want the one host that is configured", got, err)
	}
}
