package doctor

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/installed"
	"pcgen/internal/manifest"
	"pcgen/internal/system/platform"
)

const token = "Bearer the-right-token"

type reply struct {
	status int
	body   string
}

func refused(status int, code string) reply {
	return reply{status, fmt.Sprintf(`{"error":{"code":%q}}`, code)}
}

// healthy is a Server with a model and a schedule. The real one is met in e2e; this one is for its faults and older APIs.
var healthy = map[string]reply{
	"/health/ready":              {200, `{"status":"ready","checks":{}}`},
	"/v1/capabilities":           {200, `{"memory_extraction":true,"handoff_generation":true,"extraction":{"background":{"automatic_processing_enabled":true}}}`},
	"/v1/scope-bindings/resolve": {200, `{"scope_id":"scp_1"}`},
	"/openapi.json":              {200, `{"info":{"version":"1.4.1"},"paths":{"/v1/things/{id}":{"get":{}}}}`},
}

func serve(t *testing.T, needsToken bool, changes map[string]reply) string {
	t.Helper()
	replies := maps.Clone(healthy)
	maps.Copy(replies, changes)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, known := replies[r.URL.Path]
		if !known {
			answer = reply{404, `{"detail":"Not Found"}`}
		}
		w.Header().Set("X-PowerContext-Request-ID", "r1")
		if needsToken && !strings.HasPrefix(r.URL.Path, "/health/") && r.Header.Get("Authorization") != token {
			answer = refused(401, "unauthorized")
		}
		w.WriteHeader(answer.status)
		fmt.Fprint(w, answer.body)
	}))
	t.Cleanup(listener.Close)
	return listener.URL
}

// openCode is as much of that host as the checks of a Server need.
type openCode struct{ host.Host }

func (openCode) Name() string          { return "opencode" }
func (openCode) Program() host.Program { return host.Program{Title: "OpenCode"} }

func (openCode) Variable(setting string) string             { return "POWERCONTEXT_OPENCODE_" + setting }
func (openCode) ConfigDir(env platform.Env) (string, error) { return env.Home("config") }
func (openCode) Layout() install.Layout                     { return install.Layout{Dirs: []string{"plugins"}} }
func (openCode) Flags() []host.Flag                         { return nil }

// loaded is a running plugin with one tool, whose Server is at url.
func loaded(t *testing.T, url string) Installation {
	t.Helper()
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "POWERCONTEXT_") || strings.HasPrefix(name, "XDG_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", t.TempDir())
	site, err := installed.Locate(openCode{}, platform.Current())
	unit := manifest.Unit{Files: map[string][]byte{"plugin.js": nil}, Origin: manifest.Origin{
		Build: "b1", ServerURL: url, ContractVersion: "1.4.1", Routes: []manifest.Route{{User: "pc_thing", Method: "GET", Path: "/v1/things/{thing_id}"}},
	}}
	dir := filepath.Join(site.Config, "plugins")
	if err = errors.Join(err, os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, manifest.Name), unit.Manifest(), 0o600)); err != nil {
		t.Fatal(err)
	}
	s := Subject{Site: site, Dir: t.TempDir(), compare: func([]byte) ([]Break, error) { return nil, nil }}
	return Installation{Subject: s, Plugin: &PluginStatus{ServerURL: url, CapturePrompts: true}}
}

// expect looks for want in the checks, each written as "STATUS ID: DETAIL FIX".
func expect(t *testing.T, i Installation, want ...string) {
	t.Helper()
	var all strings.Builder
	for _, c := range checkServers(t.Context(), []Installation{i}, nil) {
		fmt.Fprintf(&all, "%s %s: %s %s\n", c.Status, c.ID, c.Detail, c.Fix)
		if (c.Status == Failed || c.Status == Warned) && c.Fix == "" {
			t.Errorf("%s has no fix", c.ID)
		}
	}
	for _, text := range want {
		if !strings.Contains(all.String(), text) {
			t.Errorf("no %q in:\n%s", text, &all)
		}
	}
}

func TestServerFindings(t *testing.T) {
	const ready, capabilities, resolve, contract = "/health/ready", "/v1/capabilities", "/v1/scope-bindings/resolve", "/openapi.json"
	const stats, stuck = "/v1/stats", `{"extraction":{"observation":{"last_success_at":"2026-01-01T10:00:00Z",
		"last_failure":{"code":"too_long","occurred_at":"2026-01-01T11:00:00Z"}}}}`
	pending := func(count int) reply {
		return reply{200, fmt.Sprintf(`{"inventory":{"sources":{"memory_pending":%d}}}`, count)}
	}
	for want, changes := range map[string]map[string]reply{
		"ok opencode.drift: the plugin fits":                                                                    nil,
		"ok server.extraction":                                                                                  nil,
		"fail server.reachable":                                                                                 {ready: {200, "<html>"}},
		"fail server.ready: the Server is not ready; database: timeout":                                         {ready: {503, `{"status":"not_ready","checks":{"database":"timeout","mode":"open"}}`}},
		"warn server.ready: the Server is degraded; model: misconfigured Saved":                                 {ready: {200, `{"status":"degraded","checks":{"model":"misconfigured: its words"}}`}},
		"ok server.authorized: the Server accepts the token, which has no":                                      {capabilities: refused(403, "forbidden")},
		"a model but no schedule":                                                                               {capabilities: {200, `{"extraction":{"background":{"automatic_processing_enabled":false}}}`}},
		"skip server.extraction: the Server has a model, but does not say":                                      {capabilities: {200, `{"memory_extraction":true}`}},
		"warn server.extraction: the Server's last try to turn prompts into Memory failed (too_long) First see": {capabilities: {200, stuck}},
		"warn opencode.backlog: Sources of this project that are not yet Memory: 3, and the last":               {capabilities: {200, stuck}, stats: pending(3)},
		"ok opencode.backlog":                                                                                   {stats: pending(3)},
		"warn opencode.backlog: Sources of this project that are not yet Memory: 101 If":                        {stats: pending(101)},
		"warn server.models: the Server has no model to draft Skills. The agent":                                {capabilities: {200, `{"managed_skill_generation":false}`}},
		"fail opencode.project: the token may not look up":                                                      {resolve: refused(403, "forbidden")},
		"as this Server does not own Scopes":                                                                    {resolve: {404, "{}"}},
		"ok opencode.project: memory is on, with no Scope yet":                                                  {resolve: refused(404, "scope_not_found")},
		"warn opencode.drift: cannot compare":                                                                   {contract: {404, "{}"}},
		"pc_thing: the Server has no GET /v1/things/{thing_id} Run 'pcgen setup opencode --from-server'.": {
			contract: {200, `{"paths":{"/v1/things/{id}":{"put":{}}}}`},
		},
	} {
		expect(t, loaded(t, serve(t, false, changes)), want)
	}
}

func TestTheServiceDecidesWhichServerIsChecked(t *testing.T) {
	const variable = "POWERCONTEXT_OPENCODE_AUTHORIZATION"
	guarded := serve(t, true, nil)
	inService := func(i Installation, p PluginStatus) Installation {
		i.Plugin.Service = &Service{Plugin: &p, Restart: "opencode service restart"}
		return i
	}
	t.Run("it lacks the terminal's token", func(t *testing.T) {
		i := inService(loaded(t, guarded), PluginStatus{ServerURL: guarded})
		t.Setenv(variable, token)
		i.Plugin.HasAuthorization = true
		expect(t, i, "fail server.authorized", "started without the token Run 'opencode service restart'.")
	})
	t.Run("it has a token that the terminal lacks", func(t *testing.T) {
		expect(t, inService(loaded(t, guarded), PluginStatus{ServerURL: guarded, HasAuthorization: true}), "skip server.authorized")
	})
	t.Run("its token is not the terminal's", func(t *testing.T) {
		stale := PluginStatus{ServerURL: guarded, HasAuthorization: true, TokenMark: 1}
		i := inService(loaded(t, guarded), stale)
		t.Setenv(variable, token)
		expect(t, i, "skip server.authorized")
		stale.LastFailure = "unauthorized"
		expect(t, inService(i, stale), "fail server.authorized", "refused the token that OpenCode has", "Then run 'opencode service restart'.")
	})
	t.Run("it is not running, and has a token saved", func(t *testing.T) {
		i := loaded(t, guarded)
		i.Plugin.HasAuthorization = true
		expect(t, i, "skip server.authorized")
	})
	t.Run("its Server is not sent the terminal's token", func(t *testing.T) {
		i := inService(loaded(t, serve(t, false, nil)), PluginStatus{ServerURL: guarded, HasAuthorization: true})
		t.Setenv(variable, token)
		expect(t, i, "ok server.reachable: "+guarded, "skip server.authorized")
	})
}

func TestAPluginThatCannotFindScopesHasNoProject(t *testing.T) {
	i := loaded(t, serve(t, false, nil))
	i.compare = func([]byte) ([]Break, error) { return []Break{{"scope", "ids are refused"}}, nil }
	expect(t, i, "fail opencode.drift", "scope: ids are refused", "skip opencode.project")
}
