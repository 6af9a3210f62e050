//go:build e2e

// Package terminal runs the hosts' own terminal interfaces, in tmux.
package terminal

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestMain(m *testing.M) {
	os.Exit(world.Main(m))
}

const columns = "92"

// screen is one program in a tmux of its own.
type screen struct {
	t    *testing.T
	tmux func(args ...string) string
}

func open(t *testing.T, home *sandbox.Home, dir, program string) screen {
	t.Helper()
	tmux, err := exec.LookPath("tmux")
	sandbox.Must(t, err)
	socket := filepath.Join(home.Env["TMPDIR"], "s")
	if len(socket) > 100 {
		t.Fatalf("%s is too long for a socket: shorten TMPDIR", socket)
	}
	home.Env["LANG"], home.Env["COLORTERM"] = "C.UTF-8", "truecolor"
	home.Start(t, dir, tmux, "-S", socket, "-f", os.DevNull, "-D")
	sandbox.Until(t, "tmux", func() bool { _, err := os.Stat(socket); return err == nil })
	s := screen{t, func(args ...string) string {
		return home.Run(t, dir, tmux, append([]string{"-S", socket}, args...)...).OK(t).Stdout
	}}
	s.tmux("set", "-g", "extended-keys", "on", ";", "set", "-g", "focus-events", "on", ";", "new-session", "-d", "-x", columns, "-y", "50", "-c", dir, program)
	// A host that is only hung up on goes on writing to the home while that is removed.
	pid, err := strconv.Atoi(strings.TrimSpace(s.tmux("display-message", "-p", "#{pane_pid}")))
	sandbox.Must(t, err)
	process, err := os.FindProcess(pid)
	sandbox.Must(t, err)
	t.Cleanup(func() { _ = process.Kill() })
	return s
}

func (s screen) text() string { return s.tmux("capture-pane", "-p") }

func (s screen) await(text string) {
	s.t.Helper()
	for late := time.Now().Add(time.Minute); !strings.Contains(s.text(), text); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(late) {
			s.t.Fatalf("the terminal never showed %q:\n%s", text, s.text())
		}
	}
}

// press waits first, as the hosts take keys that come too soon for a paste or a slip.
func (s screen) press(keys ...string) {
	for _, key := range keys {
		time.Sleep(time.Second)
		s.tmux("send-keys", key)
	}
}

func (s screen) enter(line string) {
	s.t.Helper()
	s.tmux("send-keys", "-l", line)
	s.await(line)
	s.press("Enter")
}
