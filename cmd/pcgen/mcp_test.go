package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// mcpSession starts "pcgen mcp" in a new home, and gives a function that sends a line and reads the answer.
func mcpSession(t *testing.T, args ...string) (ask func(line string) string) {
	t.Helper()
	away := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(away.Close)
	home, dir := t.TempDir(), t.TempDir()
	pcgen := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "pcgen", args...)
		cmd.Dir, cmd.Env = dir, []string{"HOME=" + home, "USERPROFILE=" + home, "PATH=" + os.Getenv("PATH"), "POWERCONTEXT_CLIENT_SERVER_URL=" + away.URL, "POWERCONTEXT_CODEX_BRIEF_BYTES=0"}
		return cmd
	}
	if output, err := pcgen("setup", "codex").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	cmd := pcgen(append([]string{"mcp"}, args...)...)
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	answers := bufio.NewReader(output)
	ask = func(line string) string {
		t.Helper()
		fmt.Fprintln(input, line)
		answer, err := answers.ReadString('\n')
		if err != nil {
			t.Fatalf("no answer to %.80s: %v", line, err)
		}
		return answer
	}
	ask(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"editor","version":"1"}}}`)
	fmt.Fprintln(input, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return ask
}

func toolCall(name, arguments string) string {
	return `{"method":"tools/call","params":{"name":"` + name + `","arguments":` + arguments + `},"jsonrpc":"2.0","id":7}`
}

func mustAnswer(t *testing.T, ask func(string) string, line string, parts ...string) {
	t.Helper()
	answer := ask(line)
	for _, part := range parts {
		if !strings.Contains(answer, part) {
			t.Errorf("the answer to %.80s lacks %s: %.300s", line, part, answer)
		}
	}
}

func TestMCPGoesOnAfterBadLines(t *testing.T) {
	t.Parallel()
	ask := mcpSession(t)
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	for _, line := range []string{"Starting the editor...", ping[:20], ping + ping, "\xff\x00"} {
		mustAnswer(t, ask, line, `"code":-32700`, `"id":null`)
	}
	for _, line := range []string{"[" + ping + "]", "[]", "null", "{}"} {
		mustAnswer(t, ask, line, `"code":-32600`, `"id":null`)
	}
	mustAnswer(t, ask, `{"id":"a","method":"ping"}`, `"code":-32600`, `"id":"a"`)
	for _, size := range []int{256 << 10, 20 << 20} {
		mustAnswer(t, ask, toolCall("pc_capture_source", `{"content":"`+strings.Repeat("word ", size/5)+`"}`), `"id":7`, "over 256 KiB", `"isError":true`)
	}
	mustAnswer(t, ask, toolCall("pc_capture_source", `{"content":"`+strings.Repeat(`\u65e5`, 15_000)+`"}`), "not_a_server")
	mustAnswer(t, ask, "\r\n "+ping+" \r", `"id":1`, `"result":{}`)
}

func TestMCPSendsNothingForCodexWithoutAFolder(t *testing.T) {
	t.Parallel()
	ask := mcpSession(t, "--started-by", "codex")
	mustAnswer(t, ask, toolCall("pc_search", `{"query":"style"}`), "nothing was sent", "named no folder")
}

func TestAHugePromptIsNotWorkedOn(t *testing.T) {
	t.Parallel()
	ask := mcpSession(t, "--started-by", "codex")
	prompt := func(text string) string {
		return toolCall("pcgen_hook", `{"event":"UserPromptSubmit","session_id":"s","prompt":"`+text+`"},"_meta":{"threadId":"s"}`)
	}
	// The first prompt that is searched for brings the notice that no Server answers.
	mustAnswer(t, ask, prompt(strings.Repeat("word ", 2<<20)), `"text":"{}"`)
	mustAnswer(t, ask, prompt("Which port?"), "without memory")
}
