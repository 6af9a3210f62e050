//go:build e2e

package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
	"pcgen/internal/commands/doctor"
)

// diagnosis runs doctor and holds it to want, which maps ids to a status and, after a space, words of the detail
// or fix. Any other warning or failure is a false alarm.
func diagnosis(t *testing.T, w *world.World, dir string, want map[string]string, args ...string) {
	t.Helper()
	result := w.Pcgen(t, dir, append([]string{"doctor", "--json"}, args...)...)
	var report struct {
		OK bool
		doctor.Report
	}
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		t.Fatalf("%v in %+v", err, result)
	}
	seen := map[string]bool{}
	for _, c := range report.Checks {
		status, words, _ := strings.Cut(want[c.ID], " ")
		alarm := c.Status == doctor.Warned || c.Status == doctor.Failed
		if (status != "" || alarm) && (string(c.Status) != status || !strings.Contains(c.Detail+c.Fix, words)) || alarm && c.Fix == "" {
			t.Errorf("got %+v; want %q", c, want[c.ID])
		}
		seen[c.ID] = true
	}
	for id := range want {
		if !seen[id] {
			t.Errorf("no check %s", id)
		}
	}
	if report.OK != (result.Code == 0) {
		t.Errorf("ok is %v, and the exit code %d", report.OK, result.Code)
	}
	for _, secret := range []string{world.Token, "dummy", "k8Zr41mQx"} {
		if strings.Contains(result.Stdout+result.Stderr, secret) {
			t.Errorf("doctor printed %q", secret)
		}
	}
}

func fileText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	sandbox.Must(t, err)
	return string(data)
}

// idleServer is like the shared one, and is given no work. Doctor reports a Server's last failed extraction, which on
// the shared one may be another test's.
func idleServer(t *testing.T) *server.Server {
	return world.Once(t, "idle Server", func(t testing.TB) *server.Server {
		return server.Start(t, server.Options{Token: world.Token, Model: true})
	})
}

func TestDoctorPassesAWorkingInstallation(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Server: idleServer(t), TLS: true, Settings: map[string]string{"FLUSH_ON_CAPTURE": "true"}})
		diagnosis(t, w, w.Home.Folder(t, "my notes & more"), map[string]string{
			kind.Target + ".plugin.loads": "ok", kind.Target + ".drift": "ok", kind.Target + ".project": "ok no Scope yet",
			"server.authorized": "ok accepts the token", "server.extraction": "ok", "server.models": "ok",
		})
		if requests := w.Model.Requests(); len(requests) > 0 {
			t.Errorf("doctor made %d model requests", len(requests))
		}
		for _, exchange := range w.Proxy.Seen("/") {
			if exchange.Method != http.MethodGet && exchange.Path != "/v1/scope-bindings/resolve" {
				t.Errorf("doctor sent %s %s", exchange.Method, exchange.Path)
			}
		}
	})
}

func TestDoctorFindsFaultsInOpenCode(t *testing.T) {
	t.Parallel()
	for kind, own := range map[*host.Kind]map[string]string{
		&host.OpenCode1: {"opencode.npm": "warn .opencode", "opencode.proxy": "warn NO_PROXY"},
		&host.OpenCode2: {"opencode.scope-id": "warn every project"},
	} {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			w := world.New(t, *kind, world.Options{Server: idleServer(t), Policy: "version: 1\n", Settings: map[string]string{"MAX_BYTES": "7", "SCOPE_ID": "scp_gone"}})
			if own["opencode.proxy"] != "" {
				w.Home.Env["HTTP_PROXY"] = w.Model.URL
			}
			config, dir := w.Home.Path(".config", "opencode"), w.Project(t)
			plugin := filepath.Join(config, "plugins", "powercontext.js")
			sandbox.Write(t, filepath.Join(dir, ".opencode", "plugins", "copy.js"), fileText(t, plugin))
			sandbox.Write(t, plugin, fileText(t, plugin)+"// mine\n")
			sandbox.Write(t, w.Home.Path("policy.yaml"), "version: 1\nprofile: core\n")
			sandbox.Write(t, w.Home.Path(".claude", "skills", "project-context", "SKILL.md"), "---\nname: project-context\ndescription: Mine.\n---\n")
			sandbox.Write(t, filepath.Join(config, "plugins", "ocAdvisor.js"), `export default { id: "advice", server: async () => ({}), setup() {} }`)
			own["opencode.plugin.loads"] = "ok"
			own["opencode.plugin.unedited"] = "warn powercontext.js"
			own["opencode.plugin.current"] = "warn powercontext-plan.json"
			own["opencode.plugin.single"] = "fail copy.js"
			own["opencode.skill.current"] = "warn SKILL.md"
			own["opencode.skill.single"] = "warn .claude"
			own["opencode.settings"] = "fail POWERCONTEXT_OPENCODE_MAX_BYTES"
			own["opencode.ocadvisor"] = "warn --advisor"
			own["opencode.project"] = "fail scp_gone"
			own["server.extraction"] = "warn a model but no schedule"
			diagnosis(t, w, dir, own)

			// The file is in place and throws, and the token is wrong.
			w = world.New(t, *kind, world.Options{Settings: map[string]string{"AUTHORIZATION": "Bearer not-" + world.Token}})
			sandbox.Write(t, w.Home.Path(".config", "opencode", "plugins", "powercontext.js"),
				`const fail = () => { throw new Error("broken by DB_PASSWORD=k8Zr41mQx") }; export default { id: "powercontext", server: fail, setup: fail }`)
			diagnosis(t, w, w.Project(t), map[string]string{
				"opencode.plugin.loads": "fail broken by DB_PASSWORD=[REDACTED]", "opencode.plugin.unedited": "warn", "opencode.skill.installed": "ok",
				"server.reachable": "ok", "server.authorized": "fail refuses the token",
			})
		})
	}
}

func TestDoctorSeesWhatTheServiceSees(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.OpenCode2, world.Options{})
	dir, variable := w.Project(t), w.Prefix+"AUTHORIZATION"
	service := func(args ...string) string {
		return w.Home.Run(t, dir, "opencode", append([]string{"service"}, args...)...).OK(t).Stdout
	}
	// Its usual port may belong to the developer's own service.
	service("set", "port", server.FreePort(t))
	defer service("stop")

	diagnosis(t, w, dir, map[string]string{"opencode.service": "ok not running"}, "opencode")
	if status := service("status"); !strings.Contains(status, "stopped") {
		t.Fatalf("doctor left a service at %s", status)
	}

	delete(w.Home.Env, variable)
	service("start")
	w.Home.Env[variable] = w.Server.Authorization
	diagnosis(t, w, dir, map[string]string{"opencode.service": "warn no token", "server.authorized": "fail opencode service restart"})

	// A token that only the service has is no fault.
	delete(w.Home.Env, variable)
	service("set", "env", variable, w.Server.Authorization)
	service("restart")
	diagnosis(t, w, dir, map[string]string{"opencode.service": "ok the same settings", "server.authorized": "skip"})
}

func TestDoctorNamesTheToolsThatDriftBreaks(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.OpenCode1, world.Options{NoSetup: true, Server: world.DefaultServer(t)})
	dir := w.Project(t)
	contract := w.Server.Call(t, http.MethodGet, "/openapi.json", nil)
	paths := sandbox.Get(contract, "paths").(sandbox.Object)
	// The second is for a tool that this Server does not get.
	for _, path := range []string{"/v1/work/handoffs/prepare-current", "/v1/candidates/list"} {
		paths["/v1/older"+path] = paths[path]
		delete(paths, path)
	}
	sandbox.Write(t, w.Home.Path("older.json"), sandbox.JSON(contract))
	w.Pcgen(t, dir, "setup", "opencode", "--server-url", w.Proxy.URL, "--contract", w.Home.Path("older.json")).OK(t)

	want := map[string]string{
		"opencode.drift":    "fail pc_handoff: the Server has no POST /v1/older/v1/work/handoffs/prepare-current",
		"server.authorized": "ok needs no token", "server.extraction": "warn has no model", "server.models": "ok no model to draft Experiences, Handoffs or Skills",
	}
	diagnosis(t, w, dir, want)
	mustLack(t, "the diff", w.Pcgen(t, dir, "diff", "installed", "server").Stdout, "pc_review_list")
	w.Pcgen(t, dir, "setup", "opencode", "--from-server").OK(t)
	want["opencode.drift"] = "ok"
	diagnosis(t, w, dir, want)
}

func TestDoctorWithNoHostAndNoServer(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.OpenCode1, world.Options{NoSetup: true})
	w.Home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = w.Proxy.URL
	w.Proxy.Down()
	diagnosis(t, w, w.Home.Dir, map[string]string{"hosts": "warn pcgen setup", "server.reachable": "fail pcgen server start"})
}
