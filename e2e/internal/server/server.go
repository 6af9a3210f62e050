//go:build e2e

// Package server starts the real PowerContext Server.
package server

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"

	"pcgen/e2e/internal/sandbox"
)

// Options change the Server that a user gets by default, which has no token and no model.
type Options struct {
	// Token is required of every client when set.
	Token string
	// Model gives the Server a scripted model, for flush, Handoffs, Experiences and Skills.
	Model bool
	// Release is installed by `make test-servers`. Empty is the pinned one.
	Release string
	// Embedder is the URL of all-MiniLM-L6-v2.
	Embedder string
	// SeekDB gives it the embedded form of OceanBase in place of SQLite. `make bench-recall` installs that.
	SeekDB bool
	// Data is the folder of its data, by default a new one.
	Data string
}

type Server struct {
	// API reaches the Server directly, with the token.
	sandbox.API
	Process *sandbox.Process
}

func Start(t testing.TB, options Options) *Server {
	t.Helper()
	home := sandbox.NewHome(t)
	port := FreePort(t)
	s := &Server{API: sandbox.API{URL: "http://127.0.0.1:" + port}}
	maps.Copy(home.Env, map[string]string{
		"POWERCONTEXT_HOME":             cmp.Or(options.Data, home.Path("data")),
		"POWERCONTEXT_SERVER_HTTP_HOST": "127.0.0.1",
		"POWERCONTEXT_SERVER_HTTP_PORT": port,
	})
	if options.Token != "" {
		s.Authorization = "Bearer " + options.Token
		home.Env["POWERCONTEXT_SERVER_ACCESS_MODE"] = "enforced"
		home.Env["POWERCONTEXT_SERVER_AUTH_TOKEN"] = options.Token
	}
	if options.Model {
		m := StartModel(t)
		home.Env["POWERCONTEXT_SERVER_INFERENCE_GENERATION_MODEL"] = "openai-chat:scripted"
		home.Env["POWERCONTEXT_SERVER_INFERENCE_GENERATION_BASE_URL"] = m.URL + "/v1"
		home.Env["OPENAI_BASE_URL"] = m.URL + "/v1" // Old releases lack the setting above.
		home.Env["OPENAI_API_KEY"] = "dummy"
	}
	folder := "server"
	if options.Release != "" {
		folder = "servers/" + options.Release
	}
	if options.Release == "" && !options.SeekDB {
		// A write fails when other tests keep the database busy for 5 s. Access control writes for each request.
		home.Env["POWERCONTEXT_SERVER_DATABASE_BUSY_TIMEOUT_MS"] = "25000"
	}
	if options.SeekDB {
		folder, home.Env["POWERCONTEXT_SERVER_DATABASE_KIND"] = "servers/seekdb", "seekdb"
	}
	if options.Embedder != "" {
		maps.Copy(home.Env, map[string]string{
			"POWERCONTEXT_SERVER_INFERENCE_EMBEDDING_MODEL":      "openai:all-MiniLM-L6-v2",
			"POWERCONTEXT_SERVER_INFERENCE_EMBEDDING_BASE_URL":   options.Embedder + "/v1",
			"POWERCONTEXT_SERVER_INFERENCE_EMBEDDING_PROFILE_ID": "minilm",
			"POWERCONTEXT_SERVER_INFERENCE_EMBEDDING_DIMENSION":  "384",
			// After the default of 0.25 s, which a loaded machine can miss, the Server silently matches by words.
			"POWERCONTEXT_SERVER_RUNTIME_RECALL_EMBEDDING_TIMEOUT_SECONDS": "20",
		})
	}
	// The home has no .env to load, and old releases have no flag to ignore one.
	s.Process = home.Start(t, home.Dir, sandbox.Pinned(t, folder+"/bin/powercontext"), "server", "run")
	s.Process.Until(t, "the Server was ready", func() bool {
		_, err := s.Try(t.Context(), http.MethodGet, "/health/ready", nil)
		return err == nil
	})
	return s
}

// A Server listens long after its port was chosen. So that no other listener is given the port meanwhile, these lie
// below the range from which systems choose, and each is given once. They lie apart, since a second account takes the next free one.
const firstPort, ports, spacing = 20000, 3000, 4

var (
	portOffset = rand.IntN(ports) // Another test program may be running.
	portsGiven atomic.Int32
)

func FreePort(t testing.TB) string {
	t.Helper()
	for range ports {
		port := strconv.Itoa(firstPort + (portOffset+int(portsGiven.Add(1)))%ports*spacing)
		if listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:"+port); err == nil {
			sandbox.Must(t, listener.Close())
			return port
		}
	}
	t.Fatal("no port is free")
	return ""
}
