//go:build e2e && personal

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
)

const (
	embedderKey = "orchard-lantern-key"
	byMeaning   = "Any whitespace convention?"
)

// ownerWithMemory has a Server with no model, and some of all that it can hold.
func ownerWithMemory(t *testing.T) (o owner, scope string) {
	t.Helper()
	o = newOwner(t, "server")
	o.server(0, "start")
	o.add("--pin", tabsDecision)
	o.run("setup", "claude-code").OK(t)
	o.memory("forget", o.add("Given up long ago"))
	scope = sandbox.Text(o.decoded("scope"), "scope_id")
	o.own().HandOff(t, scope, "Move billing to the queue", "Write the consumer")
	return o, scope
}

func (o owner) mustBeWhole() {
	o.t.Helper()
	mustHave(o.t, "the entries", o.entries(), "decision*: "+tabsDecision)
	mustLack(o.t, "the entries", o.entries(), "Given up")
	mustHave(o.t, "the Handoffs", o.memory("handoffs"), "Move billing to the queue")
}

func TestPersonalServerGainsAModel(t *testing.T) {
	t.Parallel()
	o, scope := ownerWithMemory(t)
	o.capture(scope, "We decided that invoices are numbered by year.")
	mustHave(t, "an address with no model", o.server(1, "start", "--model", "scripted", "--model-url", o.world.Model.URL), "answered 404", "Nothing was changed")

	tools := func() int {
		defer o.world.Restart()
		return len(ours(o.world.Open(t, o.dir).Say("Go on.").Last()))
	}
	mustEqual(t, "tools with no model", tools(), modellessToolCount)

	// This stands for a hosted provider, whose address and key are in the environment.
	o.home.Env["OPENAI_BASE_URL"], o.home.Env["OPENAI_API_KEY"] = server.StartModel(t).URL+"/v1", "dummy"
	o.paste(o.check("server.extraction"), "NAME", "scripted")
	mustHave(t, "the check after its fix", o.check("server.extraction"), "ok ")
	mustEqual(t, "tools with a model", tools(), toolCount)
	o.mustBeWhole()

	o.server(0, "start", "--set", "RUNTIME_MEMORY_SCHEDULE_SECONDS=")
	o.paste(o.check("server.extraction"), "=60", "=1")
	sandbox.Until(t, "a prompt from before the model is learned", func() bool { return strings.Contains(o.entries(), "invoices are numbered") })

	o.capture(scope, strings.Repeat("word ", 25_000)+"We decided that logs are kept a week.")
	var fix string
	sandbox.Until(t, "the stuck extraction", func() bool { fix = o.check("server.extraction"); return strings.HasPrefix(fix, "warn") })
	o.paste(fix)
	sandbox.Until(t, "the long prompt is learned", func() bool { return strings.Contains(o.entries(), "logs are kept") })

	file := o.home.Path(".local/state/pcgen/server/server.env")
	sandbox.Write(t, file, fileText(t, file)+"POWERCONTEXT_SERVER_LOGGING_LEVEL=loud\n")
	mustHave(t, "a bad edit", o.server(1, "start"), "did not start", "as they were")
	mustHave(t, "the settings", fileText(t, file), "# Taken back, as the Server did not start: POWERCONTEXT_SERVER_LOGGING_LEVEL='loud'", "Bearer dummy")
	mustHave(t, "going back", o.server(0, "start", "--model", "none"), "none;", "Renewed the plugin of Claude Code")
	mustHave(t, "the tools after that", o.check("claude-code.tools"), "ok ")
	o.mustBeWhole()
}

func TestPersonalServerGainsEmbeddings(t *testing.T) {
	t.Parallel()
	o, scope := ownerWithMemory(t)
	theirs := object{"integration": "codex", "kind": "workspace", "external_id": "elsewhere"}
	other := o.own().NewScope(t)
	o.own().Remember(t, other, "decision", pnpmEntry)
	o.own().Call(t, http.MethodPut, "/v1/scope-bindings", object{"key": theirs, "scope_id": other})
	o.capture(scope, "We decided that invoices are numbered by year.")
	mustHave(t, "the check", o.check("server.matching"), "ok by words")

	embedder := model.StartEmbedder(t, embedderKey)
	start := []string{"start", "--embeddings", "scripted", "--embeddings-url", embedder.URL}
	mustHave(t, "a start without the key", o.server(1, start...), "Set OPENAI_API_KEY")
	o.home.Env["OPENAI_API_KEY"] = embedderKey

	embedder.Answers.Store(1)
	mustHave(t, "an embedder that fails midway", o.server(1, start...), "archive restore", "as they were")
	o.mustBeWhole()

	embedder.Answers.Store(1 << 30)
	killed := o.home.Start(t, o.dir, "pcgen", append([]string{"server"}, start...)...)
	killed.Until(t, "the migration", func() bool { return strings.Contains(killed.Output(), "Carrying") })
	killed.Stop()
	mustHave(t, "the start after a kill", o.server(0, "start"), "Undoing a change")
	o.mustBeWhole()

	learner := server.StartModel(t)
	output := o.server(0, append(start, "--model", "llama3.2:3b", "--model-url", learner.URL+"/v1/", "--set", "RUNTIME_MEMORY_SCHEDULE_SECONDS=1")...)
	t.Log(output)
	delete(o.home.Env, "OPENAI_API_KEY")
	o.mustBeWhole()
	mustHave(t, "recall by meaning", o.run("recall", byMeaning).OK(t).Stdout, tabsDecision)
	mustHave(t, "the check", o.check("server.matching"), "ok by meaning")
	bound := o.own().Call(t, http.MethodPost, "/v1/scope-bindings/resolve", object{"binding_keys": []any{theirs}})
	mustEqual(t, "another program's Scope", sandbox.Text(bound, "scope_id"), other)
	sandbox.Until(t, "the earlier prompt is learned", func() bool { return strings.Contains(o.entries(), "invoices are numbered") })
	o.memory("forget", o.add("invoices are numbered by year"))
	mustEqual(t, "the files with the key", o.holders(embedderKey), o.home.Path(".local/state/pcgen/server/server.env")+"\n")

	embedder.Delay.Store(int64(1200 * time.Millisecond))
	fix := o.check("server.matching")
	mustHave(t, "a slow embedder", fix, "warn embeddings time out")
	o.paste(fix)
	mustHave(t, "the check after its fix", o.check("server.matching"), "ok by meaning")

	embedder.Answers.Store(0)
	mustHave(t, "a write with the embedder down", o.refused(1, "add", portDecision), "embedder")
	mustHave(t, "the tool's error", o.world.Open(t, o.dir).Use("pc_remember", object{"kind": "decision", "text": portDecision}).Result(), "embedder")
	fix = o.check("server.matching")
	mustHave(t, "a dead embedder", fix, "fail the Server's embedder does not answer")
	o.paste(fix)
	o.add(portDecision)
	o.mustBeWhole()
	o.own().Call(t, http.MethodPost, "/v1/memory/flush", object{"scope_id": scope})
	mustLack(t, "what was learned and then forgotten", o.entries(), "invoices")
	backups, _ := filepath.Glob(filepath.Join(o.data(), "pcgen-backups", "*.db"))
	mustEqual(t, "the old databases", len(backups), 2)
}

// The stand-in for systemd gives a service none of the terminal's variables.
func TestPersonalServerReachesItsModelsAsTheProbeDid(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	o.withManager()
	embedder := model.StartEmbedder(t, embedderKey)
	target, _ := url.Parse(embedder.URL)
	var proxied sync.Map
	office := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		proxied.Store(r.In.URL.Hostname(), true)
		r.Out.URL.Host = target.Host
		r.Out.Header.Set("Authorization", "Bearer "+embedderKey)
	}})
	defer office.Close()
	issuer := o.home.Path("issuer.pem")
	learner := proxy.Start(t, server.StartModel(t).URL, proxy.SelfSigned(t, issuer))
	o.home.Env["http_proxy"], o.home.Env["HTTPS_PROXY"], o.home.Env["NODE_EXTRA_CA_CERTS"] = office.URL, office.URL, issuer

	o.server(0, "start", "--embeddings", "scripted", "--embeddings-url", "http://embedder.test/v1", "--model", "scripted", "--model-url", learner.URL+"/v1")
	o.reboot()
	o.awaitServer()
	o.add(tabsDecision)
	scope := sandbox.Text(o.decoded("scope"), "scope_id")
	o.capture(scope, "We decided that invoices are numbered by year.")
	o.own().Call(t, http.MethodPost, "/v1/memory/flush", object{"scope_id": scope})
	mustHave(t, "what a model with a private issuer learned", o.entries(), "invoices are numbered")

	o.home.Env["OPENAI_API_KEY"] = embedderKey
	o.server(0, "start", "--embeddings", "local", "--embeddings-url", embedder.URL, "--at-login=false")
	o.add(portDecision)
	for host, isProxied := range map[string]bool{"embedder.test": true, "127.0.0.1": false} {
		_, was := proxied.Load(host)
		mustEqual(t, "the proxy saw "+host, was, isProxied)
	}
}

func TestPersonalServerNamesWhatAModelRefuses(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	plain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "json_object") {
			w.WriteHeader(http.StatusBadRequest)
		}
		fmt.Fprint(w, `{"choices": []}`)
	}))
	defer plain.Close()
	mustHave(t, "a model with no JSON mode", o.server(1, "start", "--model", "m", "--model-url", plain.URL), "answered 400", "response_format")

	o.server(0, "start")
	o.run("setup", "claude-code").OK(t)
	long := strings.TrimSpace(strings.Repeat("Releases are signed twice. ", 106))
	id := o.add(long)
	o.add(tabsDecision)
	embedder := model.StartEmbedder(t, embedderKey)
	embedder.Window.Store(2048)
	o.home.Env["OPENAI_API_KEY"] = embedderKey
	start := []string{"start", "--embeddings", "scripted", "--embeddings-url", embedder.URL}
	output := o.server(1, start...)
	mustHave(t, "an embedder with a short window", output, "about 2048 bytes", id, "2893 bytes", "Nothing was changed") // with its stamp
	mustLack(t, "that start", output, "Stopping", tabsDecision)

	o.memory("edit", id, "--text", "Releases are signed twice.")
	o.server(0, start...)
	mustHave(t, "a long entry", o.refused(1, "add", long), "2861 bytes", "embedder")
	mustHave(t, "the tool's error", o.world.Open(t, o.dir).Use("pc_remember", object{"kind": "decision", "text": long}).Result(), "2861 bytes")
	lines := sandbox.JSON(object{"kind": "decision", "text": strings.ToUpper(long)}) + "\n" + sandbox.JSON(object{"kind": "decision", "text": portDecision})
	sandbox.Write(t, filepath.Join(o.dir, "memory.jsonl"), lines)
	mustHave(t, "an import", o.refused(1, "import", "memory.jsonl"), "memory.jsonl:1", "2861 bytes")
	mustHave(t, "the entry after it", o.entries(), portDecision)
}
