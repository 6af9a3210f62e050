//go:build e2e

package commands

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

// startPersonal gives a home whose personal Server runs, and a client that has its token.
func startPersonal(b *testing.B) (*sandbox.Home, *server.Server) {
	b.Helper()
	home, port := sandbox.NewHome(b), server.FreePort(b)
	home.Link(b, "pcgen", world.Binary(b))
	home.Link(b, "powercontext", sandbox.Pinned(b, "server/bin/powercontext"))
	home.Run(b, home.Dir, "pcgen", "server", "start", "--at-login=false", "--port", port).OK(b)
	token := strings.TrimSpace(home.Run(b, home.Dir, "pcgen", "server", "token").OK(b).Stdout)
	return home, &server.Server{API: sandbox.API{URL: "http://127.0.0.1:" + port, Authorization: "Bearer " + token}}
}

// BenchmarkToken takes turns between a request to an open Server, and a challenge with the same request to a personal one.
func BenchmarkToken(b *testing.B) {
	const count = 2001
	open := server.Start(b, server.Options{})
	home, personal := startPersonal(b)
	defer home.Run(b, home.Dir, "pcgen", "server", "stop")
	get := func(url, authorization string) {
		request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, url, nil)
		sandbox.Must(b, err)
		request.Header.Set("Authorization", authorization)
		reply, err := http.DefaultClient.Do(request)
		sandbox.Must(b, err)
		defer reply.Body.Close()
		if _, err := io.Copy(io.Discard, reply.Body); err != nil || reply.StatusCode != http.StatusOK {
			b.Fatal(url, reply.Status, err)
		}
	}
	var bare, guarded []time.Duration
	for range count {
		began := time.Now()
		get(open.URL+"/v1/scopes", "")
		between := time.Now()
		get(personal.URL+"/pcgen/proof?nonce="+rand.Text(), "")
		get(personal.URL+"/v1/scopes", personal.Authorization)
		bare, guarded = append(bare, between.Sub(began)), append(guarded, time.Since(between))
	}
	slices.Sort(bare)
	slices.Sort(guarded)
	fmt.Printf("\nA request: %v. With the challenge and the token: %v. Both are medians of %d.\n", bare[count/2], guarded[count/2], count)
	b.ReportMetric(0, "ns/op")
}

// BenchmarkErase times how long the Server does not answer.
func BenchmarkErase(b *testing.B) {
	const entries, prompts = 5000, 20_000
	home, personal := startPersonal(b)
	defer home.Run(b, home.Dir, "pcgen", "server", "stop")
	dir, scope := home.Clone(b, "https://git.test/acme/shop.git"), personal.NewScope(b)
	home.Run(b, dir, "pcgen", "scope", "--bind", scope).OK(b)
	var id string
	for i := range entries {
		id = personal.Remember(b, scope, "decision", fmt.Sprintf("Service %d keeps its queue on port %d, since the gateway of region %d cannot reach any other.", i, 7000+i, i%17))
	}
	for i := range prompts {
		text := fmt.Sprintf("Why does job %d of the billing queue retry so often? Look at the worker's log, and tell me what you would change first.", i)
		personal.Call(b, http.MethodPost, "/v1/sources/content", sandbox.Object{"scope_id": scope, "source_id": "codex-user-prompt:" + rand.Text(), "content": text})
	}
	home.Run(b, dir, "pcgen", "server", "backup").OK(b)

	fmt.Printf("\n| Erasing | The Server is away | The command takes |\n|---|---|---|\n")
	for _, args := range [][]string{{id}, {"--matching", "job 77"}, {"--project"}} {
		// This also has the Server check every entry that the first two have left.
		if args[0] == "--project" {
			home.Run(b, dir, "pcgen", "server", "stop").OK(b)
			began := time.Now()
			home.Run(b, dir, "pcgen", "server", "start").OK(b)
			fmt.Printf("| Nothing: an ordinary start | | %.1f s |\n", time.Since(began).Seconds())
		}
		ended := make(chan sandbox.Result, 1)
		began, away := time.Now(), time.Duration(0)
		go func() { ended <- home.Run(b, dir, "pcgen", append([]string{"memory", "erase", "--yes"}, args...)...) }()
		for last := began; len(ended) == 0; last = time.Now() {
			time.Sleep(50 * time.Millisecond)
			if _, err := personal.Try(b.Context(), http.MethodGet, "/health/live", nil); err != nil {
				away += time.Since(last)
			}
		}
		if output := (<-ended).OK(b).Stdout; !strings.HasPrefix(output, "Erased") {
			b.Fatal(output)
		}
		fmt.Printf("| %s | %.1f s | %.1f s |\n", strings.Join(args, " "), away.Seconds(), time.Since(began).Seconds())
	}
	b.ReportMetric(0, "ns/op")
}
