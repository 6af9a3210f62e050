//go:build e2e

// Package world puts together one user's machine: a host with pcgen set up, its model, and a proxy to the Server.
package world

import (
	"crypto/rand"
	"crypto/tls"
	"maps"
	"strings"
	"sync"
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
	running host.Host
	inUse   sync.Mutex
}

// patient keeps a loaded machine from looking like a Server that is down.
var patient = map[string]string{"REQUEST_TIMEOUT_MS": "30000", "HTTP_BUDGET_MS": "60000"}

// DefaultLimits are Settings that undo that.
var DefaultLimits = map[string]string{"REQUEST_TIMEOUT_MS": "", "HTTP_BUDGET_MS": ""}

// New makes a world for this test alone. Starting its host takes seconds, so prefer Shared.
func New(t testing.TB, kind host.Kind, options Options) *World {
	t.Helper()
	w := &World{Kind: kind, Home: sandbox.NewHome(t), Model: model.Start(t), Server: options.Server, owner: t}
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
	return w
}

// Beside sets up another host in the same home, with the same model and proxy.
func (w *World) Beside(t testing.TB, kind host.Kind) *World {
	t.Helper()
	other := &World{Kind: kind, Home: w.Home, Model: w.Model, Proxy: w.Proxy, Server: w.Server, owner: t}
	other.install(t, Options{})
	return other
}

func (w *World) install(t testing.TB, options Options) {
	t.Helper()
	w.Prepare(t, w.Home, w.Model.URL, options.Config)

	settings := maps.Clone(patient)
	if w.Server.Authorization != "" {
		settings["AUTHORIZATION"] = w.Server.Authorization
	}
	maps.Copy(settings, options.Settings)
	for name, value := range settings {
		w.Home.Env[w.Prefix+name] = value
	}
	if !options.NoSetup {
		args := append([]string{"setup", w.Target, "--server-url", w.Proxy.URL}, options.Setup...)
		if options.Policy != "" {
			sandbox.Write(t, w.Home.Path("policy.yaml"), options.Policy)
			args = append(args, "--policy", w.Home.Path("policy.yaml"))
		}
		w.Pcgen(t, w.Home.Dir, args...).OK(t)
	}
}

// Shared lends the test the running world of that name, with its records empty and no fault set.
// Every use of one name must give the same options.
func Shared(t testing.TB, kind host.Kind, name string, options Options) *World {
	t.Helper()
	w := onceBy(t, &suite.worlds, kind.Name+"/"+name, func(t testing.TB) *World { return New(t, kind, options) })
	w.inUse.Lock()
	t.Cleanup(func() {
		defer w.inUse.Unlock()
		if t.Failed() {
			w.Restart() // It may be in the middle of a turn.
		}
	})
	if name != "default" {
		w.relieveLast()
	}
	w.owner = lasting{t}
	w.Model.Reset()
	w.Proxy.Heal(t)
	w.Proxy.Forget()
	return w
}

// relieveLast stops the host of this kind that was lent before, since an idle one holds half a gigabyte.
func (w *World) relieveLast() {
	lent, _ := suite.lent.Swap(w.Name, w)
	if last, found := lent.(*World); found && last.inUse.TryLock() {
		defer last.inUse.Unlock()
		last.Restart()
	}
}

// EachKind runs a scenario once for each host.
func EachKind(t *testing.T, scenario func(*testing.T, host.Kind)) {
	EachOf(t, host.Kinds, scenario)
}

func EachOf(t *testing.T, kinds []host.Kind, scenario func(*testing.T, host.Kind)) {
	for _, kind := range kinds {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			scenario(t, kind)
		})
	}
}

// Each runs a scenario on each host's shared world with the default configuration.
func Each(t *testing.T, scenario func(*testing.T, *World)) {
	EachKind(t, func(t *testing.T, kind host.Kind) { scenario(t, Shared(t, kind, "default", Options{})) })
}

func (w *World) Pcgen(t testing.TB, dir string, args ...string) sandbox.Result {
	t.Helper()
	return w.Home.Run(t, dir, "pcgen", args...)
}

// Host is the running host, started if need be.
func (w *World) Host() host.Host {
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
