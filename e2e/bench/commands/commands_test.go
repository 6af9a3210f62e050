//go:build e2e

// Package commands measures "pcgen recall", "memory import", "memory check" and "server start". docs/performance.md gives the method.
package commands

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

func TestMain(m *testing.M) {
	os.Exit(world.Main(m))
}

const (
	rounds   = 21
	question = "Which port does the billing queue use?"
	// longest is the contract's limit on a captured prompt.
	longest = 200_000
)

// pasted is the question after a text, repeated to the greatest length. It is split, as no argument may be that long.
func pasted(text string) []string {
	whole := strings.Repeat(text, longest/len(text)+1)[:longest-len(question)-2]
	return []string{"--", whole[:len(whole)/2], whole[len(whole)/2:], question}
}

// BenchmarkServerStart takes turns between the Server's own start and pcgen's, on the same data and settings.
func BenchmarkServerStart(b *testing.B) {
	home, port := sandbox.NewHome(b), server.FreePort(b)
	home.Link(b, "pcgen", world.Binary(b))
	home.Link(b, "powercontext", sandbox.Pinned(b, "server/bin/powercontext"))
	start := func() { home.Run(b, home.Dir, "pcgen", "server", "start", "--at-login=false", "--port", port).OK(b) }
	stop := func() { home.Run(b, home.Dir, "pcgen", "server", "stop").OK(b) }
	start()
	stop()
	var own, ours []time.Duration
	for range 7 {
		began := time.Now()
		running := home.Start(b, home.Dir, "powercontext", "server", "run", "--env-file", home.Path(".local/state/pcgen/server/server.env"))
		running.Until(b, "it answered", func() bool {
			_, err := sandbox.API{URL: "http://127.0.0.1:" + port}.Try(b.Context(), http.MethodGet, "/health/live", nil)
			return err == nil
		})
		own = append(own, time.Since(began))
		running.Stop()
		began = time.Now()
		start()
		ours = append(ours, time.Since(began))
		stop()
	}
	slices.Sort(own)
	slices.Sort(ours)
	fmt.Printf("\npcgen server start: %.2f s. The Server's own start: %.2f s. Both are medians of %d.\n", ours[3].Seconds(), own[3].Seconds(), len(own))
}

func BenchmarkRecall(b *testing.B) {
	server, home := world.DefaultServer(b), sandbox.NewHome(b)
	home.Link(b, "pcgen", world.Binary(b))
	home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = server.URL
	dir, scope := home.Clone(b, "https://git.test/acme/shop.git"), server.NewScope(b)
	key := sandbox.Object{"integration": "pcgen", "kind": "project", "external_id": "git:git.test/acme/shop"}
	server.Call(b, http.MethodPut, "/v1/scope-bindings", sandbox.Object{"key": key, "scope_id": scope})
	server.Remember(b, scope, "decision", "The billing queue listens on port 7413.")
	if recalled := home.Run(b, dir, "pcgen", "recall", question).OK(b).Stdout; !strings.Contains(recalled, "7413") {
		b.Fatalf("the entry is not recalled: %q", recalled)
	}

	cpu := func(program string, args ...string) time.Duration {
		cmd := home.Command(b.Context(), dir, program, args...)
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", program, err, output)
		}
		return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	row := func(name, target string, prompt ...string) {
		times := make([]time.Duration, rounds)
		for i := range times {
			// A process's time includes its children's.
			git := cpu("git", "rev-parse", "--git-common-dir", "--show-toplevel") + cpu("git", "config", "--get-regexp", "^remote") + cpu("git", "remote", "--verbose")
			times[i] = cpu("pcgen", append([]string{"recall"}, prompt...)...) - git
		}
		slices.Sort(times)
		fmt.Printf("| %s | %s | %d ms | %d to %d ms |\n", name, target, times[rounds/2].Milliseconds(), times[0].Milliseconds(), times[rounds-1].Milliseconds())
	}

	fmt.Printf("\n| `pcgen recall` | Target | CPU time, median of %d | Range |\n|---|---|---|---|\n", rounds)
	row("A question, with no host set up", "60 ms", question)
	home.Run(b, dir, "pcgen", "setup", "opencode").OK(b)
	row("A question, with one host set up", "60 ms", question)
	home.Run(b, dir, "pcgen", "setup", "claude-code").OK(b)
	row("A question, with two hosts set up", "60 ms", question)
	code := sandbox.ReadAll(b, filepath.Join(sandbox.Root(), "templates", "runtime", "core", "*", "*.ts"))
	row("200,000 characters of source code", "300 ms", pasted(code)...)
	row("200,000 characters of `curl -u `", "300 ms", pasted("curl -u ")...)
	row("200,000 characters of private keys' first lines", "300 ms", pasted("-----BEGIN PRIVATE KEY-----a-a-a-a-a-a-a-a-a")...)
	b.ReportMetric(0, "ns/op")
}

// BenchmarkImport compares an import with the same requests, sent one by one to a second new Server.
func BenchmarkImport(b *testing.B) {
	const count = 5000
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf("Service %d keeps its queue on port %d, since the gateway of region %d cannot reach any other.", i, 7000+i, i%17)
	}
	bare := server.Start(b, server.Options{})
	scope, start := bare.NewScope(b), time.Now()
	for _, text := range texts {
		bare.Remember(b, scope, "agent-note", text)
	}
	own := time.Since(start)
	bare.Process.Stop()

	home := sandbox.NewHome(b)
	home.Link(b, "pcgen", world.Binary(b))
	home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = server.Start(b, server.Options{}).URL
	dir := home.Clone(b, "https://git.test/acme/shop.git")
	sandbox.Write(b, filepath.Join(dir, "notes.md"), "- "+strings.Join(texts, "\n- "))
	timed := func(expected string, args ...string) float64 {
		start := time.Now()
		if output, err := home.Command(b.Context(), dir, "pcgen", args...).CombinedOutput(); err != nil || !strings.Contains(string(output), expected) {
			b.Fatalf("%v: %v\n%.500s", args, err, output)
		}
		return time.Since(start).Seconds()
	}
	first := timed("Imported 5000 entries.", "memory", "import", "notes.md")
	fmt.Printf("\nImporting: %.0f s, which is %.2f times the Server's own %.0f s. Again: %.1f s. Listing: %.1f s.\n", first, first/own.Seconds(), own.Seconds(),
		timed("Already there: 5000.", "memory", "import", "notes.md"), timed(texts[0], "memory", "list"))

	counting := proxy.Start(b, home.Env["POWERCONTEXT_CLIENT_SERVER_URL"], nil)
	home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = counting.URL
	row := func(args ...string) []string {
		counting.Forget()
		start := time.Now()
		printed := home.Run(b, dir, "pcgen", args...).Stdout
		fmt.Printf("| `%s` | %d requests | %.2f s | %.40q |\n", strings.Join(args, " "), len(counting.Seen("/")), time.Since(start).Seconds(), printed)
		return strings.Fields(printed)
	}
	row("status")
	row("memory", "list")
	id := row("memory", "add", "Queues are drained at night")[1]
	for _, start := range []string{id, id[:6]} {
		row("memory", "edit", start, "--text", "Queues are drained by "+start)
		for _, command := range []string{"show", "pin", "unpin", "forget", "restore"} {
			row("memory", command, start)
		}
	}
	b.ReportMetric(0, "ns/op")
}
