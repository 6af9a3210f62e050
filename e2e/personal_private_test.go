//go:build e2e && personal

package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// get gives a page's status and text. The header "Host" names the host.
func get(t *testing.T, client *http.Client, url string, headers ...string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	sandbox.Must(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	reply, err := client.Do(request)
	sandbox.Must(t, err)
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body)
	return reply.Status + "\n" + string(text)
}

func TestPersonalServerOfTheReleaseBecomesPrivate(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	worlds := []*world.World{o.world}
	for _, kind := range []host.Kind{host.OpenCode2, host.Pi, host.Codex, host.GeminiCLI} {
		worlds = append(worlds, o.with(kind))
	}
	o.released("server", "start")
	for _, w := range worlds {
		o.released(append([]string{"setup", w.Target}, w.Setup...)...)
	}
	o.released("memory", "add", "--pin", tabsDecision)
	o.released("memory", "add", portDecision)
	scope := sandbox.Text(o.decoded("scope"), "scope_id")
	o.api.HandOff(t, scope, "Move billing to the queue", "Write the consumer")
	o.capture(scope, "A prompt from before")
	candidate := o.propose(scope, "Retry with a pause")
	mustHave(t, "the Server before", get(t, http.DefaultClient, o.api.URL+"/v1/scopes"), "200 OK")
	mustHave(t, "the status before", o.run("status").Stdout, "every account on this machine")
	mustHave(t, "doctor before", o.check("server.private"), "fail every account", "pcgen setup")

	o.run("setup").OK(t)
	token := o.token()
	for _, path := range []string{"/v1/scopes", "/openapi.json", "/metrics", "/mcp", "/dashboard/home", "/pcgen/code", "/dashboard/../v1/scopes", "/health/live/../../v1/scopes"} {
		mustHave(t, path+" without the token", get(t, http.DefaultClient, o.api.URL+path), "401 ")
	}
	mustHave(t, "a wrong token", get(t, http.DefaultClient, o.api.URL+"/v1/scopes", "Authorization", "Bearer "+token+"é"), "401 ")
	mustHave(t, "a foreign Host", get(t, http.DefaultClient, o.api.URL+"/v1/scopes", "Authorization", "Bearer "+token, "Host", "foreign.test"), "403 ")

	o.mustBeWhole()
	mustHave(t, "the prompts", o.memory("prompts"), "A prompt from before")
	id := o.add(portDecision)
	o.memory("edit", id, "--text", portDecision+" now")
	o.memory("pin", id)
	o.memory("forget", id)
	o.own().HandOff(t, scope, "Move billing to the queue, part two", "Test the consumer")
	o.own().Call(t, http.MethodPost, "/v1/candidates/approve", object{"scope_id": scope, "candidate_id": candidate, "expected_version": 1})

	for _, w := range worlds {
		if asker, asks := w.Driver.(host.Asker); asks {
			asker.Accept(t, o.home)
		}
		chat := w.Open(t, o.dir)
		mustHave(t, "recall in "+w.Name, recalled(chat.Say(tabsQuestion+" Asked in "+w.Name)), tabsDecision)
		succeeded(t, chat.Use("pc_remember", object{"kind": "decision", "text": "Saved from " + w.Name}))
		o.awaitPrompt("Asked in " + w.Name)
		mustLack(t, "what the model was sent", sandbox.JSON(w.Model.Requests()[0].Messages), token)
		w.Restart()
	}
	mustHave(t, "doctor", o.check("server.private"), "ok ")
	access := o.home.Path(".local/state/pcgen/server/access.json")
	mustBePrivate(t, access, filepath.Dir(access))
	mustEqual(t, "the files with the token", o.holders(token), access+"\n")
	mustLack(t, "the processes' arguments", o.home.Run(t, o.dir, "/bin/sh", "-c", "cat /proc/[0-9]*/cmdline").Stdout, token)

	o.run("rollback", "claude-code").OK(t)
	mustHave(t, "doctor after a rollback", o.check("server.private"), "fail the plugin of Claude Code", "pcgen setup claude-code")
}

func TestPersonalServerDashboardIsOpenedByACode(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	// A desktop that lacks the terminal's variable finds the token too.
	o.home.Env["XDG_STATE_HOME"] = o.home.Path("state")
	o.server(0, "start")
	o.run("setup", "claude-code").OK(t)
	o.add(tabsDecision)
	token := o.token()
	delete(o.home.Env, "XDG_STATE_HOME")
	mustHave(t, "recall on the desktop", recalled(o.world.Open(t, o.dir).Say(tabsQuestion)), tabsDecision)
	o.home.Env["XDG_STATE_HOME"] = o.home.Path("state")

	for locale, language := range map[string]string{"en_GB.UTF-8": "en", "de_DE.UTF-8": "en", "zh_CN.UTF-8": "zh-CN"} {
		o.home.Env["LANG"] = locale
		url := strings.TrimSpace(o.memory("open"))
		mustLack(t, "the address", url, token)
		jar, _ := cookiejar.New(nil)
		browser := &http.Client{Jar: jar}
		mustHave(t, "the page in "+locale, get(t, browser, url), "200 OK", `<html lang="`+language+`"`, tabsDecision)
		mustHave(t, "the next page", get(t, browser, o.api.URL+"/dashboard/notes"), "200 OK", `<html lang="`+language+`"`)
		mustHave(t, "the API with the browser's cookie", get(t, browser, o.api.URL+"/v1/scopes"), "401 ")
		mustHave(t, "the code used again", get(t, http.DefaultClient, url), "401 ", "pcgen memory open")
	}
}

func TestPersonalServerOfEachAccountIsItsOwn(t *testing.T) {
	t.Parallel()
	first := newOwner(t, "server")
	first.released("server", "start")
	first.released("memory", "add", tabsDecision)

	// The second account's quick start took the first one's Server for its own.
	second := first.neighbour()
	second.released("server", "start")
	second.released("setup", "pi", "--server-url", first.api.URL)
	mustHave(t, "what the release gave the second account", second.released("memory", "list"), tabsDecision)

	// The next port is taken now, and free when the second account starts anew.
	port, err := strconv.Atoi(first.home.Env["POWERCONTEXT_SERVER_HTTP_PORT"])
	sandbox.Must(t, err)
	busy, err := new(net.ListenConfig).Listen(t.Context(), "tcp", fmt.Sprint("127.0.0.1:", port+1))
	sandbox.Must(t, err)
	output := second.server(0, "start")
	sandbox.Must(t, busy.Close())
	mustHave(t, "its start beside an open Server", output, "another account's", "Renewed the plugin of Pi")
	mustLack(t, "its Server", sandbox.Text(second.decoded("server", "status"), "url"), first.api.URL)
	second.add(portDecision)
	mustEqual(t, "its entries", second.entries(), "decision: "+portDecision)

	first.server(0, "start")
	mustEqual(t, "the first account's entries", first.entries(), "decision: "+tabsDecision)
	fetch := func(url string) string {
		const script = "import sys, urllib.request as r\ntry: print(r.build_opener(r.HTTPCookieProcessor()).open(sys.argv[1]).status)\nexcept r.HTTPError as e: print(e.code)"
		return strings.TrimSpace(second.home.Run(t, second.dir, second.python(), "-c", script, url).OK(t).Stdout)
	}
	mustEqual(t, "the second account's request", fetch(first.api.URL+"/v1/scopes"), "401")
	mustEqual(t, "its own code", fetch(strings.TrimSpace(second.memory("open"))), "200")
	mustEqual(t, "a code that it has read in the first one's processes", fetch(strings.TrimSpace(first.memory("open"))), "401")

	// This is later than the half minute for which the open Server counted as checked.
	second.server(0, "uninstall")
	sandbox.Must(t, os.RemoveAll(second.home.Path(".local/state/pcgen/store")))
	second.home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = first.api.URL
	mustHave(t, "a command aimed at the first account's Server", second.refused(1, "add", pnpmEntry), "is not your own Server")
	delete(second.home.Env, "POWERCONTEXT_CLIENT_SERVER_URL")
	mustHave(t, "a first start beside a private Server", second.server(0, "start"), "another account's", "Started the Server")
	mustEqual(t, "its entries after that", second.entries(), "decision: "+portDecision)
}

func TestPersonalServerIsNotMistakenForWhatTakesItsPort(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	o.server(0, "start")
	o.run("setup", "claude-code").OK(t)
	o.add(tabsDecision)
	chat, token := o.world.Open(t, o.dir), o.token()
	mustHave(t, "recall before", recalled(chat.Say(tabsQuestion)), tabsDecision)
	o.awaitPrompt(tabsQuestion)
	o.server(0, "stop")

	var mu sync.Mutex
	var heard []string
	impostor := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		heard = append(heard, fmt.Sprint(r.URL, r.Header, string(body)))
		w.Header().Set("X-PowerContext-Request-ID", "1")
		fmt.Fprint(w, `{"status": "ok", "proof": ""}`)
	}))
	impostor.Listener = o.takePort()
	impostor.Start()
	chat.Say("The launch is called Bluebird")
	mustHave(t, "the notice", strings.Join(o.world.Host().Notices(), "\n"), "not your own Server")
	mustHave(t, "a command", o.refused(1, "add", "Bluebird ships in May"), "is not your own Server")
	mustHave(t, "doctor", o.check("server.reachable"), "fail ", "is not your own Server")
	mustHave(t, "a start", o.server(1, "start"), "taken by another program")
	impostor.Close()
	mustHave(t, "what it was asked", strings.Join(heard, "\n"), "/pcgen/proof")
	mustLack(t, "what it was sent", strings.Join(heard, "\n"), token, "Bluebird", "git.test")

	o.server(0, "start")
	chat.Say("Go on.")
	o.awaitPrompt("Bluebird")
}

func TestPersonalServerStaysOpenRatherThanLockAPluginOut(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	opencode := o.with(host.OpenCode1)
	policy := o.home.Path("policy.yaml")
	sandbox.Write(t, policy, "profile: core\n")
	o.released("server", "start")
	o.released(append([]string{"setup", "opencode", "--policy", policy}, opencode.Setup...)...)
	o.released("memory", "add", tabsDecision)
	// A second login has a config folder that the terminal does not name.
	o.home.Env["CLAUDE_CONFIG_DIR"] = o.home.Path("work login")
	o.released("setup", "claude-code")
	delete(o.home.Env, "CLAUDE_CONFIG_DIR")

	sandbox.Write(t, policy, "profile: [\n")
	mustHave(t, "a start that cannot renew a plugin", o.server(2, "start"), "was not made private", "policy.yaml")
	mustHave(t, "the old plugin's recall", o.released("recall", tabsQuestion), tabsDecision)

	sandbox.Must(t, os.WriteFile(policy, []byte("profile: core\n"), 0o644))
	mustHave(t, "the start", o.server(0, "start"), "Renewed the plugin of OpenCode", "Claude Code in "+o.home.Path("work login"))
	mustHave(t, "the Server", get(t, http.DefaultClient, o.api.URL+"/v1/scopes"), "401 ")
	mustHave(t, "recall", recalled(opencode.Open(t, o.dir).Say(tabsQuestion)), tabsDecision)
}

// takePort listens where the Server would.
func (o owner) takePort() net.Listener {
	listener, err := new(net.ListenConfig).Listen(o.t.Context(), "tcp", strings.TrimPrefix(o.api.URL, "http://"))
	sandbox.Must(o.t, err)
	return listener
}
