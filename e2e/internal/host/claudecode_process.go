//go:build e2e

package host

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"syscall"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
)

// claudeProcess is Claude Code as an SDK drives it: one JSON object a line, in and out.
type claudeProcess struct {
	// id is that of the conversation in it now.
	id      string
	options Options
	log     string
	input   io.Writer
	// events has the permission requests and the ends of turns. It is closed when the process exits.
	events chan any
	stop   func()
}

func startClaude(t testing.TB, home *sandbox.Home, dir string, options Options, log string, notice func(string)) *claudeProcess {
	t.Helper()
	p := &claudeProcess{id: options.Resume, options: options, log: log, events: make(chan any, 64)}
	p.options.Resume = ""
	args := []string{"-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose", "--permission-prompt-tool=stdio", "--debug-file=" + log}
	if p.id == "" {
		p.id = newUUID()
		args = append(args, "--session-id="+p.id)
	} else {
		args = append(args, "--resume="+p.id)
	}
	if options.Agent != "" {
		args = append(args, "--agent="+options.Agent)
	}
	if options.Model == "big" {
		args = append(args, "--model=opus")
	}
	ctx, cancel := context.WithCancel(context.Background())
	cmd := home.Command(ctx, dir, "claude", args...)
	// It then saves its transcript. One that does not go is killed after the command's WaitDelay.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	stderr, err := os.Create(log + ".stderr.log")
	sandbox.Must(t, err)
	defer stderr.Close()
	cmd.Stderr = stderr
	p.input, err = cmd.StdinPipe()
	sandbox.Must(t, err)
	output, err := cmd.StdoutPipe()
	sandbox.Must(t, err)
	sandbox.Must(t, cmd.Start())
	go p.read(output, notice)
	p.stop = func() {
		cancel()
		_ = cmd.Wait() // It ends by the signal.
	}
	// The reply comes once the plugins are loaded, so that no turn is charged with the start.
	sandbox.Must(t, p.control("initialize"))
	p.await(t, "control_response", nil)
	return p
}

func newUUID() string {
	b := make([]byte, 15)
	rand.Read(b)
	hex := fmt.Sprintf("%x", b)
	return hex[:8] + "-" + hex[8:12] + "-4" + hex[12:15] + "-8" + hex[15:18] + "-" + hex[18:]
}

func (p *claudeProcess) read(output io.Reader, notice func(string)) {
	defer close(p.events)
	for lines := json.NewDecoder(output); ; {
		var event any
		if lines.Decode(&event) != nil {
			return
		}
		switch kind := sandbox.Text(event, "type"); {
		case sandbox.Text(event, "subtype") == "ui_log":
			notice(sandbox.Text(event, "text"))
		case kind == "result", kind == "control_request", kind == "control_response":
			p.events <- event
		}
	}
}

func (p *claudeProcess) send(line object) error {
	_, err := io.WriteString(p.input, sandbox.JSON(line)+"\n")
	return err
}

func (p *claudeProcess) control(subtype string) error {
	return p.send(object{"type": "control_request", "request_id": rand.Text(), "request": object{"subtype": subtype}})
}

// turn sends a prompt or a command, and returns the conversation's id after it.
func (p *claudeProcess) turn(t testing.TB, text string, answer func(request any) object) string {
	t.Helper()
	sandbox.Must(t, p.send(object{"type": "user", "message": object{"role": "user", "content": text}}))
	p.id = sandbox.Text(p.await(t, "result", answer), "session_id")
	return p.id
}

// await returns the next event of a type, and meanwhile passes each permission request to answer.
func (p *claudeProcess) await(t testing.TB, kind string, answer func(request any) object) any {
	t.Helper()
	for late := time.After(sandbox.Patience); ; {
		select {
		case <-late:
			t.Fatalf("gave up waiting for Claude Code's %s", kind)
		case event, running := <-p.events:
			switch {
			case !running:
				t.Fatalf("Claude Code exited:\n%s", sandbox.ReadAll(t, p.log+".stderr.log"))
			case sandbox.Text(event, "type") == kind:
				return event
			case sandbox.Text(event, "type") == "control_request":
				response := object{"subtype": "success", "request_id": sandbox.Get(event, "request_id"), "response": answer(sandbox.Get(event, "request"))}
				sandbox.Must(t, p.send(object{"type": "control_response", "response": response}))
			}
		}
	}
}
