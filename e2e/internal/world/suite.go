//go:build e2e

package world

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
)

// Token is what the shared Server requires. It has no shape that the secret filter knows.
const Token = "lantern-orchard-gravel"

// suite holds what is slow to make, and so is made once for all tests.
var suite struct {
	dir      string
	mu       sync.Mutex
	cleanups []func()

	pcgen    once[string]
	servers  sync.Map
	worlds   sync.Map
	fixtures sync.Map
}

// Main runs the tests, then stops what they shared.
func Main(m *testing.M) int {
	// The lanes limit what runs at once, and need to see every test that is waiting.
	if err := flag.Set("test.parallel", "10000"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	dir, err := os.MkdirTemp("", "pcgen-e2e-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(dir)
	suite.dir = dir
	code := m.Run()
	for _, cleanup := range slices.Backward(suite.cleanups) {
		cleanup()
	}
	return code
}

// lasting fails like the test that it wraps, but what is made with it lasts until Main ends.
type lasting struct{ testing.TB }

func (lasting) Context() context.Context { return context.Background() }

func (lasting) Cleanup(cleanup func()) {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	suite.cleanups = append(suite.cleanups, cleanup)
}

func (l lasting) TempDir() string {
	dir, err := os.MkdirTemp(suite.dir, "")
	sandbox.Must(l, err)
	return dir
}

// once makes a lasting value for the first test that needs it.
type once[T any] struct {
	once  sync.Once
	value T
	made  bool
}

func (o *once[T]) get(t testing.TB, build func(testing.TB) T) T {
	t.Helper()
	o.once.Do(func() { o.value, o.made = build(lasting{t}), true })
	if !o.made {
		t.Fatal("a shared fixture failed in an earlier test")
	}
	return o.value
}

func onceBy[T any](t testing.TB, made *sync.Map, key any, build func(testing.TB) T) T {
	t.Helper()
	o, _ := made.LoadOrStore(key, new(once[T]))
	return o.(*once[T]).get(t, build)
}

// Once makes a value for the first test that asks for it by that name, and keeps it for all.
func Once[T any](t testing.TB, name string, build func(testing.TB) T) T {
	t.Helper()
	return onceBy(t, &suite.fixtures, name, build)
}

// Binary is the path of pcgen, built from this checkout.
func Binary(t testing.TB) string {
	t.Helper()
	return suite.pcgen.get(t, func(t testing.TB) string {
		path := filepath.Join(t.TempDir(), "pcgen")
		cmd := exec.CommandContext(t.Context(), "go", "build", "-o", path, "./cmd/pcgen")
		cmd.Dir = sandbox.Root()
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("building pcgen: %v\n%s", err, output)
		}
		return path
	})
}

// Server is the one with a token and a scripted model. Tests keep apart on it by using their own Remote.
func Server(t testing.TB) *server.Server {
	t.Helper()
	return sharedServer(t, server.Options{Token: Token, Model: true})
}

// DefaultServer is the one that a user gets with no settings: no token and no model.
func DefaultServer(t testing.TB) *server.Server {
	t.Helper()
	return sharedServer(t, server.Options{})
}

func sharedServer(t testing.TB, options server.Options) *server.Server {
	t.Helper()
	return onceBy(t, &suite.servers, options, func(t testing.TB) *server.Server { return server.Start(t, options) })
}
