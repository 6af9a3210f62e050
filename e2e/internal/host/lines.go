//go:build e2e

package host

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
)

// peer is a host's process that takes and gives one JSON object a line.
type peer struct {
	input io.Writer
	// events is closed when the process exits.
	events chan any
	stderr string
	lastID atomic.Int64
	stop   func()
}

// startPeer gives each event to watch as it comes, and queues those that watch says to keep.
func startPeer(t testing.TB, home *sandbox.Home, dir, logs string, watch func(event any) (keep bool), program string, args ...string) *peer {
	t.Helper()
	stderr, err := os.CreateTemp(logs, "*.log")
	sandbox.Must(t, err)
	defer stderr.Close()
	ctx, cancel := context.WithCancel(context.Background())
	cmd := home.Command(ctx, dir, program, args...)
	// It then saves its conversations. One that does not go is killed after the command's WaitDelay.
	cmd.Cancel, cmd.Stderr = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }, stderr
	p := &peer{events: make(chan any, 1024), stderr: stderr.Name()}
	p.input, err = cmd.StdinPipe()
	sandbox.Must(t, err)
	output, err := cmd.StdoutPipe()
	sandbox.Must(t, err)
	sandbox.Must(t, cmd.Start())
	p.stop = sync.OnceFunc(func() {
		sandbox.StopWithChildren(cmd, func() {
			cancel()
			_ = cmd.Wait() // It ends by the signal.
		})
	})
	go func() {
		defer close(p.events)
		for lines := json.NewDecoder(output); ; {
			var event any
			if lines.Decode(&event) != nil {
				return
			} else if watch(event) {
				p.events <- event
			}
		}
	}()
	return p
}

func (p *peer) send(line object) error {
	_, err := io.WriteString(p.input, sandbox.JSON(line)+"\n")
	return err
}

// await passes each event to isLast, and returns the one for which that holds.
func (p *peer) await(t testing.TB, what string, isLast func(event any) bool) any {
	t.Helper()
	for late := time.After(sandbox.Patience); ; {
		select {
		case <-late:
			t.Fatalf("gave up waiting for %s", what)
		case event, running := <-p.events:
			if !running {
				t.Fatalf("the host exited before %s:\n%s", what, sandbox.ReadAll(t, p.stderr))
			} else if isLast(event) {
				return event
			}
		}
	}
}

// request sends a JSON-RPC request, and returns its id.
func (p *peer) request(method string, params object) (float64, error) {
	id := float64(p.lastID.Add(1))
	return id, p.send(object{"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

// call gives the result of a JSON-RPC request. The host's own requests meanwhile go to other.
func (p *peer) call(t testing.TB, method string, params object, other func(event any)) any {
	t.Helper()
	id, err := p.request(method, params)
	sandbox.Must(t, err)
	reply := p.await(t, "the answer to "+method, func(event any) bool {
		if sandbox.Get(event, "method") != nil && other != nil {
			other(event)
		}
		return sandbox.Get(event, "method") == nil && sandbox.Get(event, "id") == id
	})
	if failure := sandbox.Get(reply, "error"); failure != nil {
		t.Fatalf("%s: %s", method, sandbox.JSON(failure))
	}
	return sandbox.Get(reply, "result")
}

// folders is a user with one process of a host in each folder.
type folders struct {
	home    *sandbox.Home
	logs    string
	running map[string]*peer

	mu      sync.Mutex
	notices []string
}

func newFolders(t testing.TB, home *sandbox.Home) *folders {
	f := &folders{home: home, logs: t.TempDir(), running: map[string]*peer{}}
	t.Cleanup(f.Stop)
	return f
}

// start replaces the folder's process. The new one ends with the test, as an idle one holds much memory.
func (f *folders) start(t testing.TB, dir string, watch func(event any) bool, program string, args ...string) *peer {
	t.Helper()
	f.stop(dir)
	f.running[dir] = startPeer(t, f.home, dir, f.logs, watch, program, args...)
	t.Cleanup(func() { f.stop(dir) })
	return f.running[dir]
}

func (f *folders) stop(dir string) {
	if p := f.running[dir]; p != nil {
		p.stop()
		delete(f.running, dir)
	}
}

func (f *folders) Stop() {
	for dir := range f.running {
		f.stop(dir)
	}
}

func (f *folders) notice(text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.notices = append(f.notices, text)
}

func (f *folders) Notices() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.notices)
}

func (f *folders) Logs(t testing.TB) string {
	t.Helper()
	return sandbox.ReadAll(t, f.logs+"/*.log")
}
