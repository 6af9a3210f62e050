//go:build e2e

package sandbox

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// Patience bounds every wait. It only ends a test that has failed, so it is generous: on a busy machine, an
// import takes minutes while it shares its Server with other tests.
const Patience = 6 * time.Minute

// startPatience bounds a program's start. The Server's takes over ten seconds of CPU, which a busy machine multiplies.
const startPatience = 10 * time.Minute

// Until waits for a condition.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	until(t, what, Patience, holds)
}

func until(t testing.TB, what string, patience time.Duration, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Command prepares a program, given by its path or by the name that it was linked under.
// When ctx ends, so do the program and its children.
func (h *Home) Command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	if !filepath.IsAbs(program) {
		program = h.Program(program)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = []string{"PWD=" + dir}
	for name, value := range h.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	if cmd.SysProcAttr = ownGroup(); h.account != 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: h.account, Gid: h.account}
	}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

type Result struct {
	Command        string
	Stdout, Stderr string
	Code           int
}

// OK fails the test unless the program exited with 0.
func (r Result) OK(t testing.TB) Result {
	t.Helper()
	if r.Code != 0 {
		t.Fatalf("%s exited with %d\n%s%s", r.Command, r.Code, r.Stdout, r.Stderr)
	}
	return r
}

// Run runs a program to its end.
func (h *Home) Run(t testing.TB, dir, program string, args ...string) Result {
	t.Helper()
	return h.Feed(t, "", dir, program, args...)
}

// Feed is Run with text on standard input.
func (h *Home) Feed(t testing.TB, input, dir, program string, args ...string) Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := h.Command(ctx, dir, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatalf("%s: %v\n%s%s", cmd, err, &stdout, &stderr)
	}
	return Result{cmd.String(), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Running has the command line of each process that works in the home's folders.
func (h *Home) Running() (commands []string) {
	all, _ := process.Processes() // one that has ended meanwhile has no folder
	for _, p := range all {
		if folder, _ := p.Cwd(); strings.HasPrefix(folder, h.root+"/") {
			command, _ := p.Cmdline()
			commands = append(commands, command)
		}
	}
	return commands
}

// StopWithChildren calls stop, which ends the command, and then waits for the programs that it had started. A host does
// not wait for its "pcgen mcp", which still sends prompts and writes the store.
func StopWithChildren(cmd *exec.Cmd, stop func()) {
	all, _ := process.Processes()
	children := map[int32][]*process.Process{}
	for _, p := range all {
		parent, _ := p.Ppid()
		children[parent] = append(children[parent], p)
	}
	family := children[int32(cmd.Process.Pid)]
	for at := 0; at < len(family); at++ {
		family = append(family, children[family[at].Pid]...)
	}
	stop()
	linger(func() bool {
		return slices.ContainsFunc(family, func(p *process.Process) bool {
			_, err := p.Cwd() // one that has ended has none, even before it is reaped
			return err == nil
		})
	})
}

// linger gives programs time to end. It fails no test: those that are about leftovers look for them.
func linger(runs func() bool) {
	for deadline := time.Now().Add(30 * time.Second); runs() && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
}

// Process is a program that runs until Stop or the end of the test.
type Process struct {
	name   string
	kill   func()
	exited chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func (h *Home) Start(t testing.TB, dir, program string, args ...string) *Process {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	p := &Process{name: program, kill: cancel, exited: make(chan struct{})}
	cmd := h.Command(ctx, dir, program, args...)
	cmd.Stdout, cmd.Stderr = p, p
	Must(t, cmd.Start())
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // Until reports an early exit, with the output.
	}()
	t.Cleanup(p.Stop)
	return p
}

func (p *Process) Stop() {
	p.kill()
	<-p.exited
}

func (p *Process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

// Output is all that the program has printed.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Until waits for a sign that the program has started, and fails at once if the program exits.
func (p *Process) Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	until(t, what, startPatience, func() bool {
		select {
		case <-p.exited:
			t.Fatalf("%s exited before %s:\n%s", p.name, what, p.Output())
		default:
		}
		return holds()
	})
}

var loopbackURL = regexp.MustCompile(`(http://127\.0\.0\.1:\d+)\s`)

// URL waits for the program to print the address that it listens on.
func (p *Process) URL(t testing.TB) string {
	t.Helper()
	p.Until(t, "it printed its address", func() bool { return loopbackURL.MatchString(p.Output()) })
	return loopbackURL.FindStringSubmatch(p.Output())[1]
}
