package installed_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/manifest"
	"pcgen/internal/server"
)

// isolate gives the test an empty home and only the named PowerContext variables, without their prefix.
func isolate(t *testing.T, variables ...string) {
	t.Helper()
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "POWERCONTEXT_") || strings.HasPrefix(name, "XDG_") || strings.HasSuffix(name, "_CONFIG_DIR") {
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

func coreOf(t *testing.T, name string) installed.Core {
	t.Helper()
	site, err := hosts.Locate(name)
	if err != nil {
		t.Fatal(err)
	}
	return site.DefaultCore()
}

// find gives the Server of a host whose setup saved these choices.
func find(t *testing.T, name string, saved installed.Choices) (server.Endpoint, error) {
	t.Helper()
	core, err := coreOf(t, name).WithSavedServer(saved).WithServer(t.Context())
	return core.Server, err
}

func TestCheckURLNormalises(t *testing.T) {
	isolate(t)
	for raw, want := range map[string]string{
		" http://LocalHost:8000/ ":       "http://localhost:8000",
		"http://127.9.9.9:80/mcp/":       "http://127.9.9.9",
		"http://[::1]:8000":              "http://[::1]:8000",
		"HTTPS://Team.test:443/pc/mcp":   "https://team.test/pc",
		"https://team.test:8443/my pc//": "https://team.test:8443/my%20pc",
	} {
		if got, err := coreOf(t, "opencode").CheckURL(t.Context(), raw); got != (installed.URL{Base: want}) || err != nil {
			t.Errorf("CheckURL(%q) = %v, %v; want %q", raw, got, err, want)
		}
	}
}

func TestABadURLIsRefusedWithoutRepeatingSecrets(t *testing.T) {
	isolate(t)
	for raw, want := range map[string]string{
		"localhost:8000":                "must start with http",
		"ftp://team.test":               "must start with http",
		"https://me:hunter2@team.test":  "user name or password",
		"https://me:hunter2 @team.test": "user name or password",
		"https://team.test/?k=hunter2":  "query or fragment",
		"https://team.test/#":           "query or fragment",
		"https://team.test:65536":       "is not a URL",
		"https://team.test:0":           "port",
		"http://team.test":              "plain http",
		"http://127.0.0.1.team.test":    "plain http",
		"http://localhost.team.test":    "plain http",
	} {
		if _, err := find(t, "opencode", installed.Choices{ServerURL: raw}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gives %v; want %q", raw, err, want)
		}
	}
}

func TestFindTakesTheHighestSource(t *testing.T) {
	isolate(t)
	var saved installed.Choices
	expect := func(url, from string) {
		t.Helper()
		if got, err := find(t, "claude-code", saved); err != nil || got.URL != url || got.From != from {
			t.Fatalf("got %+v, %v; want %s from %s", got, err, url, from)
		}
	}
	expect("http://127.0.0.1:8000", "the default")
	path := saveClients(t, "\ufeff{\"version\":1,\r\n\"hosts\":{\"claude-code\":{\"server_url\":\"https://file.test/\"}}}")
	expect("https://file.test", path)
	saved.ServerURL = "https://saved.test"
	expect("https://saved.test", "pcgen setup")
	for _, name := range []string{"CLIENT_SERVER_URL", "CLAUDE_ENDPOINT", "CLAUDE_SERVER_URL", "CLAUDE_BASE_URL"} {
		t.Setenv("POWERCONTEXT_"+name, "https://team.test/"+name)
		expect("https://team.test/"+name, "POWERCONTEXT_"+name)
	}
}

func TestSavedConsentCoversOnlyItsURL(t *testing.T) {
	saved := installed.Choices{ServerURL: "http://team.test", AllowInsecureHTTP: true}
	for variables, allowed := range map[string]bool{
		"":                                    true,
		"OPENCODE_BASE_URL=http://TEAM.test/": true,
		"OPENCODE_BASE_URL=http://other.test": false,
		"OPENCODE_ALLOW_INSECURE_HTTP=off":    false,
		"OPENCODE_BASE_URL=http://other.test CLIENT_ALLOW_INSECURE_HTTP=Yes": true,
	} {
		isolate(t, strings.Fields(variables)...)
		if _, err := find(t, "opencode", saved); (err == nil) != allowed || err != nil && (!strings.Contains(err.Error(), "plain http") || cli.ExitCode(err) != 2) {
			t.Errorf("with %q: %v; want allowed = %v", variables, err, allowed)
		}
	}
}

func TestADamagedClientsFileMattersOnlyWhenItWouldDecide(t *testing.T) {
	isolate(t)
	path := saveClients(t, `{"version":1,`)
	if _, err := find(t, "opencode", installed.Choices{}); err == nil || !strings.Contains(err.Error(), path+":1:14: ") {
		t.Errorf("got %v; want an error that names the file", err)
	}
	if _, err := find(t, "opencode", installed.Choices{ServerURL: "https://saved.test"}); err != nil {
		t.Error(err)
	}
}

func TestATokenStaysWithItsHost(t *testing.T) {
	for variables, want := range map[string]string{
		"OPENCODE_BASE_URL=https://own.test": "opencode https://own.test ",
		"":                                   "claude-code http://127.0.0.1:8000 Bearer claude-token",
	} {
		isolate(t, append(strings.Fields(variables), "CLAUDE_AUTHORIZATION=Bearer claude-token")...)
		got, err := installed.ServerOf(hosts.All())(t.Context())
		if err != nil || got.HostName+" "+got.URL+" "+got.Authorization != want {
			t.Errorf("with %q: got %+v, %v; want %s", variables, got, err, want)
		}
	}
}

func TestTheEnvironmentNamesAServerWithoutAHome(t *testing.T) {
	isolate(t, "CLIENT_SERVER_URL=https://team.test")
	t.Setenv("HOME", "")
	if got, err := installed.ServerOf(hosts.All())(t.Context()); err != nil || got.URL != "https://team.test" {
		t.Errorf("got %+v, %v", got, err)
	}
}

// Each host is described twice: to Go, and to the generator by its folder in the runtime.
func TestEachHostAgreesWithItsFolderInTheRuntime(t *testing.T) {
	g, err := (&installed.Choices{}).NextGenerator(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	isolate(t)
	for _, h := range hosts.All() {
		units, err := g.Units(h.Name())
		if err != nil {
			t.Fatal(err)
		}
		for _, unit := range units {
			if !slices.Contains(h.Layout().Dirs, unit.Dir) {
				t.Errorf("%s is not in the layout of %s", unit.Dir, h.Name())
			}
		}
		t.Setenv(h.Variable("BASE_URL"), "https://"+h.Name()+".test")
		cores, _, err := installed.Cores(t.Context(), []host.Host{h}, "")
		if err != nil || cores[0].Server.From != h.Variable("BASE_URL") {
			t.Errorf("the plugin of %s does not read %s: %v", h.Name(), h.Variable("BASE_URL"), err)
		}
	}
}

func TestAPlanThatIsMadeAgainLacksTheSameTools(t *testing.T) {
	isolate(t)
	site := coreOf(t, "opencode").Site
	choices := installed.Choices{LeftOut: manifest.LeftOut{Tools: []string{"pc_review_list"}}}
	g, err := choices.NextGenerator(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	units, err := g.Units("opencode")
	dir := filepath.Join(site.Config, units[0].Dir)
	if err = errors.Join(err, os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, manifest.Name), units[0].Manifest(), 0o600)); err != nil {
		t.Fatal(err)
	}
	remade, err := site.Core()
	if err != nil || len(g.LeftOut()) != 1 || !reflect.DeepEqual(installed.PlanOf(remade), installed.PlanOf(site.CoreOf(units))) {
		t.Errorf("the plan differs from the one that setup made: %v", err)
	}
}
