//go:build e2e

// Package world puts together one user's machine: a host with pcgen set up, its model, and a proxy to the Server.
package world

import (
	"crypto/rand"
	"crypto/tls"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
)

type Options struct {
	// Server is by default the shared one.
	Server *server.Server
	// TLS makes the proxy speak HTTPS, with a certificate that the home trusts.
	TLS bool
	// Config is the user's configuration of the host.
	Config host.Config
	// Settings are the plugin's environment variables, without their prefix.
	Settings map[string]string
	// Policy is the text of a policy file for setup.
	Policy string
	// Setup holds more flags for setup.
	Setup []string
	// NoSetup leaves pcgen's plugin out.
	NoSetup bool
	// HomeName is the name of the home folder, if that matters.
	HomeName string
}

type World struct {
	host.Kind
	// Home.Env may be changed until the host starts, which the first conversation does.
	Home   *sandbox.Home
	Model  *model.Model
	Proxy  *proxy.Proxy
	Server *server.Server

	// owner is the test whose end stops the host.
	owner   testing.TB
	running host.Instance
}

// forTests keeps a loaded machine from looking like a Server that is down. It also turns the briefing off, which gives
// a small Memory whole, and so would pass any test of recall, and learning, whose requests come at any time.
var forTests = map[string]string{"REQUEST_TIMEOUT_MS": "30000", "HTTP_BUDGET_MS": "60000", "BRIEF_BYTES": "0", "LEARN": "false"}

// AllowSlowness gives the commands in a home the time limits of forTests, whichever host's settings they take.
func AllowSlowness(home *sandbox.Home) {
	for _, kind := range host.Kinds {
		for _, name := range []string{"REQUEST_TIMEOUT_MS", "HTTP_BUDGET_MS"} {
			home.Env[kind.Prefix+name] = forTests[name]
		}
	}
}

// Settings that each undo a part of that.
var (
	Defaults = map[string]string{"REQUEST_TIMEOUT_MS": "", "HTTP_BUDGET_MS": "", "BRIEF_BYTES": ""}
	Briefed  = map[string]string{"BRIEF_BYTES": ""}
	Learns   = map[string]string{"LEARN": ""}
)

// New makes a world for this test alone. Starting its host takes seconds, so prefer Shared.
func New(t testing.TB, kind host.Kind, options Options) *World {
	t.Helper()
	leaveOutOtherHosts(t, kind)
	lanes.enter(t, t.Name(), func() {})
	if _, measuring := t.(*testing.B); measuring {
		options.Config.Stock = true // Figures are of the host as users run it.
	}
	return build(t, kind, options)
}

func build(t testing.TB, kind host.Kind, options Options) *World {
	t.Helper()
	w := &World{Kind: kind, Home: sandbox.NewHome(t), Model: model.Start(t), Server: options.Server, owner: t}
	if options.HomeName != "" {
		w.Home.Dir = w.Home.Path("..", options.HomeName)
		w.Home.Env["HOME"] = w.Home.Dir
		sandbox.Must(t, os.Mkdir(w.Home.Dir, 0o755))
	}
	w.Home.Link(t, "pcgen", Binary(t))
	if w.Server == nil {
		w.Server = Server(t)
	}
	var certificate *tls.Certificate
	if options.TLS {
		path := w.Home.Path("team-ca.pem")
		certificate = proxy.SelfSigned(t, path)
		w.Home.Env["NODE_EXTRA_CA_CERTS"], w.Home.Env["SSL_CERT_FILE"] = path, path
	}
	w.Proxy = proxy.Start(t, w.Server.URL, certificate)
	w.install(t, options)
	w.Proxy.Forget() // Setup has asked what the Server can do.
	return w
}

// Beside sets up another host in the same home, with the same model and proxy.
func (w *World) Beside(t testing.TB, kind host.Kind) *World {
	t.Helper()
	other := w.Unprepared(kind)
	other.owner = t
	other.install(t, Options{})
	return other
}

// Unprepared is Beside for a test that installs the host and its plugin itself.
func (w *World) Unprepared(kind host.Kind) *World {
	return &World{Kind: kind, Home: w.Home, Model: w.Model, Proxy: w.Proxy, Server: w.Server, owner: w.owner}
}

func (w *World) install(t testing.TB, options Options) {
	t.Helper()
	w.Prepare(t, w.Home, w.Model.URL, options.Config)
	if !options.Config.Stock { // Or the host would be compiled anew in each home.
		for _, name := range []string{"BUN_RUNTIME_TRANSPILER_CACHE_PATH", "NODE_COMPILE_CACHE"} {
			w.Home.Env[name] = filepath.Join(suite.dir, name)
		}
	}

	if options.NoSetup {
		AllowSlowness(w.Home) // A command then has another host's settings.
	}
	settings := maps.Clone(forTests)
	if w.Server.Authorization != "" {
		settings["AUTHORIZATION"] = w.Server.Authorization
	}
	maps.Copy(settings, options.Settings)
	for name, value := range settings {
		w.Home.Env[w.Prefix+name] = value
	}
	if !options.NoSetup {
		args := slices.Concat([]string{"setup", w.Target, "--server-url", w.Proxy.URL}, w.Setup, options.Setup)
		if options.Policy != "" {
			sandbox.Write(t, w.Home.Path("policy.yaml"), options.Policy)
			args = append(args, "--policy", w.Home.Path("policy.yaml"))
		}
		w.Pcgen(t, w.Home.Dir, args...).OK(t)
		if asker, asks := w.Driver.(host.Asker); asks {
			asker.Accept(t, w.Home)
		}
	}
}

// Shared lends the test the running world of that name, with its records empty and no fault set.
// Every use of one name must give the same options.
func Shared(t testing.TB, kind host.Kind, name string, options Options) *World {
	t.Helper()
	leaveOutOtherHosts(t, kind)
	key := kind.Name + "/" + name
	var w *World
	lanes.enter(t, key, func() {
		if w != nil {
			w.Restart() // An idle host holds half a gigabyte.
		}
	})
	w = onceBy(t, &suite.worlds, key, func(t testing.TB) *World { return build(t, kind, options) })
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the Server's last requests:", w.Proxy.Recent())
			w.Restart() // It may be in the middle of a turn.
		}
	})
	w.owner = lasting{t}
	w.dropWaitingPrompts(t)
	w.Model.Reset()
	w.Proxy.Heal(t)
	w.Proxy.Settle(t)
	w.Proxy.NextTest()
	return w
}

// dropWaitingPrompts takes out of the store what earlier tests have left unsent. The next host would look up their
// Scopes and send them, among this test's requests.
func (w *World) dropWaitingPrompts(t testing.TB) {
	for _, pattern := range []string{"unconfirmed-*", "prompt-*"} {
		records, _ := filepath.Glob(w.Home.Path(".local", "state", "pcgen", "store", "v1", pattern))
		for _, record := range records {
			sandbox.Must(t, os.RemoveAll(record))
		}
	}
}

func (w *World) Pcgen(t testing.TB, dir string, args ...string) sandbox.Result {
	t.Helper()
	return w.Home.Run(t, dir, "pcgen", args...)
}

// Program is the copy of pcgen that the host starts.
func (w *World) Program(t testing.TB) string {
	t.Helper()
	found, _ := filepath.Glob(w.Home.Path(".local", "state", "pcgen", w.Target+"*", "bin", "pcgen"))
	if len(found) != 1 {
		t.Fatalf("copies of pcgen for %s: %v", w.Target, found)
	}
	return found[0]
}

// Host is the running host, started if need be.
func (w *World) Host() host.Instance {
	if w.running == nil {
		w.running = w.Start(w.owner, w.Home)
	}
	return w.running
}

// Restart stops the host. The next conversation starts it again.
func (w *World) Restart() {
	if w.running != nil {
		w.running.Stop()
		w.running = nil
	}
}

// Logs is all that the host and the plugin have logged.
func (w *World) Logs(t testing.TB) string {
	t.Helper()
	return w.Host().Logs(t) + sandbox.ReadAll(t, w.Home.Path(".local", "state", "pcgen", "*.log*"))
}

// Remote names a repository that no other test uses.
func Remote() string {
	return "https://git.test/" + strings.ToLower(rand.Text()[:10]) + "/api.git"
}

// Project is a clone of a new Remote.
func (w *World) Project(t testing.TB) string {
	t.Helper()
	return w.Home.Clone(t, Remote())
}
