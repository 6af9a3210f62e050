package engine

// A host's own program, run for one request to the user's model. See templates/runtime/engine/models/child.ts.

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"pcgen/internal/install/tomledit"
	"pcgen/internal/system/owner"
	"pcgen/internal/system/process"
)

const (
	// maxChildBytes is for each of a child's two outputs. Codex's catalog of models is the longest that is wanted.
	maxChildBytes = 8 << 20
	// abandonedAfter is far longer than any request may take.
	abandonedAfter = 24 * time.Hour
)

var errTooLong = errors.New("the program printed too much")

type childCall struct {
	Program string
	Args    []string
	Input   string
	// Env is laid over this process's variables. A null takes one away.
	Env map[string]*string
	// Folder is made for the child, and removed after it. The child runs in its empty "work", and has its "tmp".
	Folder string
	// Files has texts, and Links the paths of the user's files, by their names in Folder.
	Files, Links map[string]string
	// StopAt matches a line of either output after which the child is ended, such as the news of a retry.
	StopAt string
	// Serves keeps the child's input open, and gives its first line to "greeting".
	Serves bool
}

func (in childCall) makeFolder() error {
	var errs []error
	place := func(name string) string {
		path := filepath.Join(in.Folder, name)
		errs = append(errs, owner.MkdirAll(filepath.Dir(path), privateFolder))
		return path
	}
	for _, name := range []string{"work", "tmp"} {
		errs = append(errs, owner.MkdirAll(place(name), privateFolder))
	}
	for name, text := range in.Files {
		errs = append(errs, os.WriteFile(place(name), []byte(text), privateFile))
		owner.Inherit(place(name))
	}
	for name, target := range in.Links {
		if _, err := os.Stat(target); err == nil && os.Symlink(target, place(name)) != nil {
			errs = append(errs, os.Link(target, place(name))) // Windows lets few users make the other kind
		}
	}
	return errors.Join(errs...)
}

func (in childCall) environment() []string {
	env := process.EnvWithout(slices.Collect(maps.Keys(in.Env)))
	for name, value := range in.Env {
		if value != nil {
			env = append(env, name+"="+*value)
		}
	}
	tmp := filepath.Join(in.Folder, "tmp") // Gemini CLI leaves the prompt there after a failure
	return append(env, "PWD="+filepath.Join(in.Folder, "work"), "TMPDIR="+tmp, "TEMP="+tmp, "TMP="+tmp)
}

// removeAbandoned removes the folders that a power cut has left.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name())) // the next request tries again
		}
	}
}

// output keeps what a child prints, and passes each whole line on.
type output struct {
	text   []byte
	passed int
	onLine func([]byte)
	stop   context.CancelCauseFunc
}

func (o *output) Write(more []byte) (int, error) {
	if len(o.text)+len(more) > maxChildBytes {
		o.stop(errTooLong)
		return 0, errTooLong
	}
	o.text = append(o.text, more...)
	if bytes.IndexByte(more, '\n') >= 0 {
		end := bytes.LastIndexByte(o.text, '\n') + 1
		for line := range bytes.Lines(o.text[o.passed:end]) {
			o.onLine(line)
		}
		o.passed = end
	}
	return len(more), nil
}

func (p *port) greetingOf(folder string) chan string {
	greeting, _ := p.greetings.LoadOrStore(folder, make(chan string, 1))
	return greeting.(chan string)
}

// greeting waits for the first line of the child that serves in a folder.
func (p *port) greeting(ctx context.Context, in struct{ Folder string }) (string, error) {
	select {
	case line := <-p.greetingOf(in.Folder):
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// runChild gives nil when the program is not installed. It has no time limit of its own: the core cancels it.
func (p *port) runChild(ctx context.Context, in childCall) (map[string]any, error) {
	p.renewDeadline()
	defer p.renewDeadline()
	defer p.greetings.Delete(in.Folder)
	stopAt, err := regexp.Compile(in.StopAt)
	if err != nil {
		return nil, err
	}
	removeAbandoned(filepath.Dir(in.Folder))
	follow, end, err := process.Watch(in.Folder)
	if err != nil {
		return nil, err
	}
	defer end()
	if err := in.makeFolder(); err != nil {
		return nil, err
	}

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	watch := func(line []byte) {
		if in.StopAt != "" && stopAt.Match(line) {
			stop(nil)
		}
	}
	stdout, stderr := &output{onLine: watch, stop: stop}, &output{onLine: watch, stop: stop}
	cmd := process.Command(running, in.Program, in.Args...)
	owner.RunAsHomeOwner(cmd)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Join(in.Folder, "work"), in.environment(), stdout, stderr
	if in.Serves {
		stdout.onLine = func(line []byte) {
			p.greetingOf(in.Folder) <- string(line)
			stdout.onLine = watch
		}
		_, err = cmd.StdinPipe()
	} else {
		cmd.Stdin = strings.NewReader(in.Input)
	}
	if err == nil {
		err = cmd.Start()
	}
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	follow(cmd)
	_ = cmd.Wait() // its status and its words tell how it ended
	if cause := context.Cause(running); ctx.Err() != nil || errors.Is(cause, errTooLong) {
		return nil, cause
	}
	return map[string]any{"status": cmd.ProcessState.ExitCode(), "output": string(stdout.text), "complaint": string(stderr.text)}, nil
}

// readTOML gives an empty table when there is no such file.
func readTOML(path string) (map[string]any, error) {
	table := map[string]any{}
	data, err := os.ReadFile(path)
	if err != nil {
		return table, unlessMissing(err)
	}
	return table, tomledit.Decode(data, &table)
}
