package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"pcgen/internal/system/platform"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// script compiles the body of an async function of input, with the engine's globals, its port and the imports in scope.
func script(t *testing.T, imports, body string) []byte {
	t.Helper()
	built := api.Build(api.BuildOptions{Bundle: true, Format: api.FormatIIFE, TsconfigRaw: "{}", Stdin: &api.StdinOptions{
		ResolveDir: must(filepath.Abs("../../templates/runtime")),
		Contents: `import "./engine/globals.ts";
			import { call, settle } from "./engine/calls.ts";
			import { port } from "./engine/port.ts";` + imports + `
			globalThis.engineSettle = settle;
			globalThis.engineMain = (text) => void (async (input) => {` + body + `})(JSON.parse(text)).then(
				(value) => call("finish", { value }), (error) => call("finish", { error: { cause: String(error) } }));`,
	}})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}
	return must(Compile(string(built.OutputFiles[0].Contents)))
}

func inHome(home string) platform.Env {
	return platform.Env{Getenv: func(name string) string { return map[string]string{"HOME": home}[name] }}
}

func evaluate[T any](t *testing.T, bytecode []byte, input any) (result T) {
	t.Helper()
	if err := run(t.Context(), bytecode, inHome(t.TempDir()), deadline, input, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestGoDeclaresEachOfTheCoresCommandsOnce(t *testing.T) {
	t.Parallel()
	inCore := evaluate[[]string](t, script(t, `import { commands } from "./commands/commands.ts";`, `return [...Object.keys(commands), "hook"].sort()`), nil)
	declaration := regexp.MustCompile(`\bCommand\[.*\]\("(\w+)"\)`)
	var inGo []string
	err := filepath.WalkDir("..", func(path string, _ os.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			for _, match := range declaration.FindAllSubmatch(must(os.ReadFile(path)), -1) {
				inGo = append(inGo, string(match[1]))
			}
		}
		return err
	})
	if slices.Sort(inGo); err != nil || !slices.Equal(inGo, inCore) {
		t.Errorf("Go declares\n%v\nand the core has\n%v\n%v", inGo, inCore, err)
	}
}

func TestTheSecretFilterGivesWhatItGivesInTheHosts(t *testing.T) {
	t.Parallel()
	var vectors struct {
		Cases []struct{ Text, Redacted string }
	}
	// The file breaks up its secrets, so that scanners do not take them for real.
	text := strings.ReplaceAll(string(must(os.ReadFile("../../testdata/vectors/secrets.json"))), "¦", "")
	if err := json.Unmarshal([]byte(text), &vectors); err != nil || len(vectors.Cases) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	got := evaluate[[]string](t, script(t, `import { redact } from "./core/privacy/secrets.ts";`, `return input.map(({ Text }) => redact(Text))`), vectors.Cases)
	for i, c := range vectors.Cases {
		if got[i] != c.Redacted {
			t.Errorf("%q gives %q; want %q", c.Text, got[i], c.Redacted)
		}
	}
}

func TestProjectIdsAreThoseOfTheHosts(t *testing.T) {
	t.Parallel()
	var vectors struct {
		Remotes      map[string][]string
		FirstRelease []struct{ Remote, ID string }
		Configured   []struct{ Given, ID string }
	}
	if err := json.Unmarshal(must(os.ReadFile("../../testdata/vectors/scopes.json")), &vectors); err != nil || len(vectors.Remotes) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	got := evaluate[[3][]string](t, script(t, `import { configuredId, firstIdOf, idOfUrl } from "./core/project/project.ts";`, `
		const withoutSsh = { withSshConfig: (address) => address };
		const faultOf = async (id, url) => ((await idOfUrl(withoutSsh, url))?.id ?? "") === id ? [] : url + " is not " + id;
		return [
			await Promise.all(input.FirstRelease.map(({ Remote }) => firstIdOf(Remote))),
			await Promise.all(input.Configured.map(({ Given }) => configuredId(Given))),
			(await Promise.all(Object.entries(input.Remotes).flatMap(([id, urls]) => urls.map((url) => faultOf(id, url))))).flat()]`), vectors)
	for _, fault := range got[2] {
		t.Error(fault)
	}
	for i, v := range vectors.FirstRelease {
		if got[0][i] != v.ID {
			t.Errorf("%q had the id %q; want %q", v.Remote, got[0][i], v.ID)
		}
	}
	for i, v := range vectors.Configured {
		if got[1][i] != v.ID {
			t.Errorf("%q gives %q; want %q", v.Given, got[1][i], v.ID)
		}
	}
}

func TestTimersFireUnlessCleared(t *testing.T) {
	t.Parallel()
	got := evaluate[string](t, script(t, "", `
		const fired = [];
		clearTimeout(setTimeout(() => fired.push("cleared"), 1));
		setTimeout(() => fired.push("left running"), 3_600_000);
		const started = Date.now();
		await new Promise((resolve) => setTimeout(resolve, 30));
		return [...fired, Date.now() - started >= 29].join()`), nil)
	if got != "true" {
		t.Errorf("got %q; want only the awaited timer, after its time", got)
	}
}

func TestTextCrossesWhole(t *testing.T) {
	t.Parallel()
	const text = "a\x00é\u2028😀\"\\"
	got := evaluate[[]any](t, script(t, `import { byteLength } from "./core/base/text.ts";`, `return [input, byteLength(input), byteLength("\ud83d")]`), text)
	if want := fmt.Sprint([]any{text, len(text), 3}); fmt.Sprint(got) != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestAScriptThatDoesNotEndIsStopped(t *testing.T) {
	t.Parallel()
	stopped := errors.New("stopped")
	for _, body := range []string{
		`for (;;);`,
		`for (;;) await null`,
		`/(a+)+b/.test("a".repeat(99))`,
		`await new Promise((resolve) => setTimeout(resolve, 3_600_000))`,
	} {
		bytecode := script(t, "", body)
		ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, stopped)
		if err := run(ctx, bytecode, inHome(""), deadline, nil, nil); !errors.Is(err, stopped) {
			t.Errorf("%s gives %v", body, err)
		}
		cancel()
	}
	for body, want := range map[string]string{
		`await new Promise(() => {})`:                                              "nothing will do",
		`const all = []; for (;;) all.push(new Uint8Array(1 << 20))`:               "out of memory",
		`const deeper = () => deeper() + 1; deeper()`:                              "stack overflow",
		`await port.http({ url: "no url", signal: new AbortController().signal })`: "unsupported protocol",
	} {
		if err := run(t.Context(), script(t, "", body), inHome(""), deadline, nil, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %q", body, err, want)
		}
	}
}

// closedURL refuses connections. One that stays open keeps the port from being given to another test's listener.
func closedURL(t *testing.T) string {
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	defer listener.Close()
	near, far := must(new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())), must(listener.Accept())
	t.Cleanup(func() { near.Close(); far.Close() })
	return "http://" + listener.Addr().String()
}

func TestRequestsHaveThePluginsGuards(t *testing.T) {
	t.Parallel()
	released, together := make(chan struct{}), sync.WaitGroup{}
	together.Add(2)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-PowerContext-Request-ID", "r1")
		switch r.URL.Path {
		case "/redirect":
			http.Redirect(w, r, "/followed", http.StatusTemporaryRedirect)
		case "/endless":
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<16))
			}
		case "/hang":
			<-r.Context().Done()
			close(released)
		case "/released":
			<-released
		case "/together":
			together.Done()
			together.Wait()
		case "/reset":
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("ETag", r.Header.Get("X-Team"))
		fmt.Fprint(w, "{}")
	}))
	defer listener.Close()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()

	got := evaluate[[]string](t, script(t, `import { Client } from "./core/server/client.ts";`, `
		const plan = { routes: {}, headers: { "X-Team": "red" } };
		const send = (base, path, timeoutMs) => new Client(plan, port, { server: { base }, ownerToken: "", requestTimeoutMs: 60_000 }, () => false)
			.send({ method: "GET", path }, {}, { timeoutMs }).then(({ etag }) => etag, ({ kind }) => kind);
		const [server, closed, untrusted] = input;
		return [
			await send(server, "/redirect"), await send(server, "/endless"), await send(server, "/reset"),
			await send(server, "/hang", 1000), await send(server, "/released"),
			...await Promise.all([send(server, "/together"), send(server, "/together")]),
			await send(closed, "/"), await send(untrusted, "/"),
		]`), []string{listener.URL, closedURL(t), untrusted.URL})
	if want := "[redirect oversized broken timeout red red red unreachable untrusted]"; fmt.Sprint(got) != want {
		t.Errorf("got %v; want %s", got, want)
	}
}

func TestAFailureCarriesItsOwnCause(t *testing.T) {
	t.Parallel()
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-PowerContext-Request-ID", "r1")
		if r.URL.Path == "/reset" {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprint(w, "<html>")
	}))
	defer listener.Close()
	got := evaluate[[]fault](t, script(t, `import { Client } from "./core/server/client.ts"; import { describe } from "./commands/problem.ts";`, `
		const send = (base, path) => new Client({ routes: {} }, port, { server: { base }, ownerToken: "", requestTimeoutMs: 60_000 }, () => false)
			.send({ method: "GET", path }, {}).catch((failure) => failure);
		return [await send(input[0], "/reset"), await send(input[1], "/"), await send(input[0], "/")].map(describe)`), []string{listener.URL, closedURL(t)})
	if reset, refused, html := got[0].Request, got[1].Request, got[2].Request; reset.Transport != "EOF" || !strings.HasPrefix(refused.Transport, "dial") || html.Transport != "" {
		t.Errorf("got %q, %q and %q", reset.Transport, refused.Transport, html.Transport)
	}
}

func TestTheStoreIsPrivateAndNeverGivesAPartOfAValue(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	bytecode := script(t, "", `
		const seen = [];
		for (let i = 0; i < 10; i++) {
			await port.store.write("shared", input.repeat(100_000));
			seen.push(await port.store.read("shared"));
		}
		await port.store.write("own-" + input, "kept");
		await port.store.write("gone-" + input, "");
		await port.store.remove("gone-" + input);
		return [seen.every((text) => text === text[0].repeat(100_000)), (await port.store.read("gone-" + input)) ?? "none", await port.store.keys("own-" + input)]`)
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b", "c"} {
		writers.Go(func() {
			var got any
			if err := run(t.Context(), bytecode, inHome(home), deadline, letter, &got); err != nil || fmt.Sprint(got) != "[true none [own-"+letter+"]]" {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	writers.Wait()
	folder := filepath.Join(home, ".local/state/pcgen/store/v1")
	modes := []string{must(os.Stat(folder)).Mode().String()}
	for _, entry := range must(os.ReadDir(folder)) {
		modes = append(modes, entry.Name()+" "+must(entry.Info()).Mode().String())
	}
	if want := "[drwx------ own-a -rw------- own-b -rw------- own-c -rw------- shared -rw-------]"; fmt.Sprint(modes) != want {
		t.Errorf("the store holds %v", modes)
	}
}
