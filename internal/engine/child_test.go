//go:build unix

package engine

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const childImports = `import { runChild } from "./engine/models/child.ts";`

// launcher is a host that starts another process, as npm's launchers do. Only that one holds the pipe open.
func launcher(t *testing.T, then string) (script, pipe string) {
	t.Helper()
	pipe = filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`exec 3>'%s'; sleep 600 >/dev/null 2>&1 & exec 3>&-; %s`, pipe, then), pipe
}

// opened waits for the launcher to start.
func opened(pipe string) *os.File { return must(os.Open(pipe)) }

func mustEnd(t *testing.T, pipe *os.File, home string) {
	t.Helper()
	defer pipe.Close()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = io.ReadAll(pipe)
		for len(must(filepath.Glob(filepath.Join(home, ".local/state/pcgen/requests/*")))) > 0 && t.Context().Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	select {
	case <-ended:
	case <-time.After(time.Minute):
		t.Error("the launcher's child or its folder is left")
	}
}

func TestAChildLeavesNothing(t *testing.T) {
	t.Parallel()
	bytecode := script(t, childImports+`import { start } from "./engine/calls.ts";`, `
		const [abort, folder] = [new AbortController(), input.home + "/.local/state/pcgen/requests/one"];
		const child = { program: "sh", args: ["-c", input.script], folder, stopAt: /^retrying/, serves: input.after !== "" };
		const ran = runChild(child, abort.signal).then(({ output }) => output, (error) => error.message);
		if (input.after) await start("greeting", { folder }).result;
		if (input.after === "abort") abort.abort(new Error("stopped"));
		return input.after === "finish" ? "finished" : ran;`)
	for name, c := range map[string]struct{ then, after, want string }{
		"at its own end":         {`ls -A; ls -ld .. | cut -c1-10`, "", "drwx------\n"},
		"at the news of a retry": {"echo failed; echo retrying >&2; wait", "", "failed\n"},
		"after too much output":  {"yes", "", "sh could not be run: the program printed too much"},
		"at an abort":            {"echo up; wait", "abort", "stopped"},
		"at the script's end":    {"echo up; wait", "finish", "finished"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home, pipes := t.TempDir(), make(chan *os.File, 1)
			host, pipe := launcher(t, c.then)
			go func() { pipes <- opened(pipe) }()
			var got string
			input := map[string]string{"home": home, "script": host, "after": c.after}
			if err := run(t.Context(), bytecode, inHome(home), deadline, input, &got); err != nil || got != c.want {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
			mustEnd(t, <-pipes, home)
		})
	}
}

func TestAChildDoesNotOutliveAKilledPcgen(t *testing.T) {
	t.Parallel()
	if host := os.Getenv("PCGEN_TEST_HOST"); host != "" {
		bytecode := script(t, childImports, `await runChild({ program: "sh", args: ["-c", input], input: "x".repeat(1 << 20) }, new AbortController().signal)`)
		t.Fatal(run(t.Context(), bytecode, inHome(os.Getenv("HOME")), deadline, host, nil))
	}
	home := t.TempDir()
	host, pipe := launcher(t, "wait")
	pcgen := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	pcgen.Env = []string{"PCGEN_TEST_HOST=cat >/dev/null; " + host, "HOME=" + home, "PATH=" + os.Getenv("PATH")}
	pcgen.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := pcgen.Start(); err != nil {
		t.Fatal(err)
	}
	held := opened(pipe)
	if err := syscall.Kill(-pcgen.Process.Pid, syscall.SIGKILL); err != nil {
		t.Error(err)
	}
	_ = pcgen.Wait()
	mustEnd(t, held, home)
}

func TestEachChildRenewsTheDeadline(t *testing.T) {
	t.Parallel()
	renewals, port := 0, newPort(inHome(""))
	port.renewDeadline = func() { renewals++ }
	ran, err := port.runChild(t.Context(), childCall{Program: "cat", Input: "words", Folder: filepath.Join(t.TempDir(), "one")})
	if err != nil || ran["output"] != "words" || renewals != 2 {
		t.Errorf("got %v, %v, after %d renewals", ran, err, renewals)
	}
	err = run(t.Context(), script(t, "", `await new Promise((resolve) => setTimeout(resolve, 600_000))`), inHome(""), time.Millisecond, nil, nil)
	if err == nil || !strings.Contains(err.Error(), "did not finish in time") {
		t.Errorf("a script that asks no model ends with %v", err)
	}
}
