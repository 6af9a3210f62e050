//go:build e2e && personal

package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

// answering runs "pcgen memory erase" in a terminal, and types the answers.
func (o owner) answering(answers string, args ...string) string {
	o.t.Helper()
	args = append([]string{"-c", "import pty, sys; pty.spawn(sys.argv[1:])", o.home.Program("pcgen"), "memory", "erase"}, args...)
	return o.home.Feed(o.t, answers, o.dir, o.python(), args...).OK(o.t).Stdout
}

// mustBeGone searches the bytes of pcgen's folders and the Server's.
func (o owner) mustBeGone(texts ...string) {
	o.t.Helper()
	for _, text := range texts {
		mustEqual(o.t, "the files that hold "+text, o.holders(text, o.data(), o.home.Path(".local/state/pcgen")), "")
	}
}

func TestPersonalServerErases(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	embedder := model.StartEmbedder(t, embedderKey)
	o.home.Env["OPENAI_API_KEY"] = embedderKey
	o.server(0, "start", "--embeddings", "scripted", "--embeddings-url", embedder.URL, "--model", "scripted", "--model-url", server.StartModel(t).URL+"/v1")
	o.run("setup", "claude-code").OK(t)
	o.add("--pin", tabsDecision)
	scope, api := sandbox.Text(o.decoded("scope"), "scope_id"), o.own()
	artifacts := "/v1/scopes/" + scope + "/artifacts"

	salary := o.add("--pin", "Quillfeather earns 90000")
	o.memory("edit", salary, "--text", "Quillfeather earns 95000")
	o.add("Quillfeather earns 95000 and is on the billing team")
	mended := o.add("Deploys go through Zoë Marchbanks")
	o.memory("edit", mended, "--text", "Deploys go through the release owner")
	o.memory("forget", o.add("Ask ZOË  MARCHBANKS for keys"))
	o.capture(scope, "We decided that Zoe\u0308 Marchbanks signs releases.")
	o.capture(scope, "A line that ends in Zoë\r\nMarchbanks")
	o.capture(scope, "Remember that quillfeather earns 90000.")
	o.capture(scope, "A prompt that stays")
	api.Call(t, http.MethodPost, "/v1/memory/flush", object{"scope_id": scope})
	mustHave(t, "what the model learned", o.entries(), "Marchbanks signs releases")
	api.HandOff(t, scope, "Move billing to the queue", "Write the consumer")
	api.HandOff(t, scope, "Get a signature", "Write to Zoë Marchbanks")
	api.Call(t, http.MethodPost, artifacts, object{"family": "topic-memory", "content": object{"title": "People", "summary": "Who is who", "detail": "Zoë Marchbanks signs"}})
	api.Call(t, http.MethodPost, "/v1/candidates/approve", object{"scope_id": scope, "candidate_id": o.propose(scope, "Call Zoë Marchbanks early"), "expected_version": 1})
	kept := o.propose(scope, "Retry with a pause")
	other := api.NewScope(t)
	api.Remember(t, other, "decision", "Zoë Marchbanks owns search")
	api.Remember(t, other, "decision", pnpmEntry)
	backup := sandbox.Text(o.decoded("server", "backup"), "backup")
	mustHave(t, "the files before", o.holders("Marchbanks", o.data()), backup, "powercontext.db")

	mustHave(t, "an erase that cannot ask", o.refused(2, "erase", salary), "Quillfeather earns 95000", "--yes")
	mustHave(t, "a bare Enter", o.answering("\n", salary), "for good", "nothing was erased")
	mustHave(t, "an unknown id", o.refused(2, "erase", "zz", "--yes"), "no entry's id starts with")
	mustHave(t, "the entries after those", o.entries(), "decision*: Quillfeather earns 95000")

	output := o.answering("y\n", salary[4:12])
	t.Log(output)
	mustHave(t, "the erase", output, "Remember that quillfeather", "These entries stay", "on the billing team", backup, "Erased.", "transcripts")
	mustLack(t, "the entries", o.entries("--all"), "decision*: Quillfeather")
	o.mustBeGone("earns 90000")

	o.memory("add", "--me", "Copy ZOË Marchbanks on each release note")
	output = o.memory("erase", "--matching", "zoë marchbanks", "--yes")
	_, named, _ := strings.Cut(output, "\n  preference ")
	mustHave(t, "the preference that holds the text", named, "Copy ZOË Marchbanks")
	o.memory("forget", "--me", named[:8])
	t.Log(output)
	mustHave(t, "the erase", output, "earlier version", "handoff 2", "topic-memory", "experience", "signs releases", "Other projects hold the text in 1 place")
	mustHave(t, "the other project", sandbox.JSON(api.Call(t, http.MethodPost, "/v1/atomic-memory/list", object{"scope_id": other})), "Marchbanks owns search")
	o.home.Feed(t, "Marchbanks\n", o.dir, "pcgen", "memory", "erase", "--matching", "-", "--all-projects", "--yes").OK(t)
	o.mustBeGone("Marchbanks", "Get a signature")

	mustBeWhole := func() {
		t.Helper()
		o.mustBeWhole()
		mustHave(t, "the entries", o.entries(), "release owner", "on the billing team")
		mustLack(t, "what is shown", o.entries("--all")+o.memory("prompts")+o.memory("handoffs")+o.run("recall", "--brief").OK(t).Stdout, "[erased]")
		mustHave(t, "the prompts", o.memory("prompts"), "A prompt that stays")
		mustHave(t, "recall by meaning", o.run("recall", byMeaning).OK(t).Stdout, tabsDecision)
		mustHave(t, "the Candidates", sandbox.JSON(api.Call(t, http.MethodPost, "/v1/candidates/list", object{"scope_id": scope})), kept)
	}
	mustBeWhole()
	o.server(0, "restore", backup)
	mustBeWhole()
	// This exports the cleaned data and restores it, with all of the Server's own checks.
	o.server(0, "start", "--model", "none")
	mustBeWhole()
	api.HandOff(t, scope, "A later task", "Go on")

	o.run("disable").OK(t)
	mustHave(t, "the project's erase", o.memory("erase", "--project", "--yes"), tabsDecision, "A prompt that stays")
	o.mustBeGone("Indentation style", "A prompt that stays", "Move billing", "Retry with a pause")
	mustEqual(t, "the Server's files with the project's name", o.holders("git.test", o.data()), "")
	o.run("enable").OK(t)
	o.add(portDecision)
	mustEqual(t, "the new Memory", o.entries(), "decision: "+portDecision)
	mustHave(t, "the other project", sandbox.JSON(api.Call(t, http.MethodPost, "/v1/context/prepare", object{"scope_id": other, "query": "Which package manager?"})), "pnpm")
}

func TestPersonalServerErasesAVector(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	o.home.Env["OPENAI_API_KEY"] = embedderKey
	o.server(0, "start", "--embeddings", "scripted", "--embeddings-url", model.StartEmbedder(t, embedderKey).URL)
	o.add(tabsDecision)
	id := o.add(model.Signed + " is the client")
	holdsVector := func() bool {
		return strings.Contains(sandbox.ReadAll(t, filepath.Join(o.data(), "powercontext.db"))+sandbox.ReadAll(t, filepath.Join(o.data(), "*-wal")), model.SignedVector())
	}
	mustEqual(t, "the vector before", holdsVector(), true)
	o.memory("erase", id, "--yes")
	mustEqual(t, "the vector afterwards", holdsVector(), false)
}

func TestPersonalServerEraseSurvivesKills(t *testing.T) {
	t.Parallel()
	o, scope := ownerWithMemory(t)
	o.add("Quillfeather earns 90000")
	o.capture(scope, "Is Quillfeather paid enough?")
	o.server(0, "backup")
	chat := o.world.Open(t, o.dir)
	chat.Say("A first prompt")
	o.awaitPrompt("A first prompt")

	journalHas := func(text string) func(string) bool {
		return func(string) bool {
			return strings.Contains(sandbox.ReadAll(t, o.home.Path(".local/state/pcgen/server/journal.json")), text)
		}
	}
	says := func(text string) func(string) bool {
		return func(output string) bool { return strings.Contains(output, text) }
	}
	hasCopy := func(output string) bool {
		copies, _ := filepath.Glob(filepath.Join(o.data(), ".pcgen-staging-*", "cleaned.db"))
		return strings.Contains(output, "Stopping") && len(copies) > 0 || journalHas("before.db")(output)
	}
	erase := []string{"memory", "erase", "--matching", "Quillfeather", "--yes"}
	steps := []func(string) bool{says("Cleaning"), journalHas("is_erasure"), hasCopy, journalHas("before.db")}
	for step, isThere := range steps {
		killed := o.home.Start(t, o.dir, "pcgen", erase...)
		killed.Until(t, "the next step", func() bool { return isThere(killed.Output()) })
		killed.Stop()
		chat.Say(fmt.Sprint("Typed meanwhile, at step ", step))
		o.server(0, "start")
		o.mustBeWhole()
		o.add("Quillfeather earns 90000") // the last kill may have come after the point of no return
	}

	killed := o.home.Start(t, o.dir, "pcgen", erase...)
	killed.Until(t, "the start", func() bool { return strings.Contains(killed.Output(), "Starting the Server") })
	killed.Stop()
	mustHave(t, "the same command again", o.run(erase...).OK(t).Stderr, "Finishing")
	o.mustBeWhole()
	o.mustBeGone("Quillfeather")
	chat.Say("Go on.")
	for step := range steps {
		o.awaitPrompt(fmt.Sprint("at step ", step))
	}
}

// longPrompt is stored in several parts.
func longPrompt(first, last string) string {
	return first + "\n" + strings.Repeat("客户名单里的一行记录，请整理\n", 1500) + last
}

func TestPersonalServerErasesWhatWaits(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	o.server(0, "start")
	o.run("setup", "claude-code").OK(t)
	o.add("Quillfeather leads billing")
	o.server(0, "stop")
	chat := o.world.Open(t, o.dir)
	for _, prompt := range []string{longPrompt("Quillfeather's list", "Tailpiece"), "Marchbanks earns 90000", "A prompt that stays"} {
		chat.Say(prompt)
	}
	sandbox.Until(t, "the prompts wait", func() bool { return strings.Contains(o.run("memory", "prompts").Stdout, "that stays") })
	o.world.Restart()
	mustHave(t, "an erase with the Server stopped", o.memory("erase", "--matching", "Quillfeather", "--yes"), "waiting prompt", "leads billing")
	o.mustBeGone("Quillfeather", "Tailpiece")
	mustHave(t, "the Server", o.server(1, "status"), "not running")

	// Any command that reaches the Server sends what waits. This one runs while the question is open.
	o.server(0, "start")
	const script = `import os, pty, subprocess, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], [sys.argv[1], "memory", "erase", "--matching", "Marchbanks"])
said = b""
while b"[y/N]" not in said: said += os.read(terminal, 999)
subprocess.run([sys.argv[1], "scope"], check=True)
subprocess.run([sys.argv[1], "memory", "prompts"], check=True)
os.write(terminal, b"y\n")
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`
	mustHave(t, "the prompts meanwhile", o.home.Run(t, o.dir, o.python(), "-c", script, o.home.Program("pcgen")).OK(t).Stdout, "On the Server (the last 2 of 2)")
	o.mustBeGone("Marchbanks")
	mustHave(t, "the prompts", o.memory("prompts"), "A prompt that stays")
}

func TestPersonalServerErasesWhereverTheTextLies(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	o.server(0, "start")
	delete(o.home.Env, o.world.Prefix+"BRIEF_BYTES")
	o.run("setup", "claude-code").OK(t)
	chat := o.world.Open(t, o.dir)
	succeeded(t, chat.Say("Hand this off.", handOff("Move billing to the queue")))
	o.home.Git(t, o.dir, "switch", "-qc", "fix/张伟-login")
	succeeded(t, chat.Say("Hand that off.", handOff("Mend the login")))
	o.home.Git(t, o.dir, "switch", "-q", "-")
	chat.Say(longPrompt("Headpiece", "and last, 张伟"))
	// A fork that shares the Scope has its prompts erased from the Server, and so from its history.
	fork := o.world.Project(t)
	o.home.Run(t, fork, "pcgen", "scope", "--bind", sandbox.Text(o.decoded("scope"), "scope_id")).OK(t)
	o.world.Open(t, fork).Say("Forkpiece is for 张伟")
	o.awaitPrompt("Forkpiece")
	chat.Say(`The log says {"customer": "\u5f20\u4f1f", "mark": "Logpiece"}`)
	o.awaitPrompt("Logpiece")
	o.add("--kind", "张伟", "Kindpiece is what he asked for")
	scope := sandbox.Text(o.decoded("scope"), "scope_id")
	o.own().Pin(t, scope, o.add(tabsDecision), "客户:张伟", "风格")
	o.own().Call(t, http.MethodPost, "/v1/skill/package/propose", skillPackage(t, scope, "echo 张伟"))

	mustHave(t, "the log", o.run("log").OK(t).Stdout, "Headpiece", "fix/张伟-login", "Mend the login")
	// A pipe has the system's code page on Windows.
	o.home.Env["PYTHONIOENCODING"] = "cp936"
	output := o.memory("erase", "--matching", "张伟", "--yes")
	t.Log(output)
	mustHave(t, "the erase", output, "and last, 张伟", "Mend the login", "candidate")
	o.mustBeGone("张伟", "Headpiece", "Logpiece", "Kindpiece", "Forkpiece", "scripts/run.sh")
	log := o.run("log", "--all").OK(t).Stdout
	mustHave(t, "the log", log, "Hand that off.")
	mustLack(t, "the log", log, "[erased]")
	mustHave(t, "the first branch's briefing", o.run("recall", "--brief").OK(t).Stdout, "Move billing to the queue")
	result := chat.Use("pc_handoff_continue", latest).Result()
	mustHave(t, "its Handoff", result, "Move billing to the queue")
	mustLack(t, "its Handoff", result, "[erased]")

	triggered := o.add("Invoices go out on Fridays", "--when", "billing run, Whenpiece", "--path", "Pathpiece")
	for _, label := range []string{"pcgen1_", "_person", "When:", "Only in"} {
		mustLack(t, "what holds "+label, sandbox.JSON(o.decoded("memory", "erase", "--dry-run", "--matching", label)), triggered)
	}
	for _, args := range [][]string{{"--matching", "whenpiece"}, {"--matching", "pathpiece"}, {triggered}} {
		shown := o.memory(append([]string{"erase", "--dry-run"}, args...)...) + o.memory(append([]string{"erase", "--dry-run", "--json"}, args...)...)
		mustHave(t, "what would go", shown, "Invoices go out on Fridays")
		mustLack(t, "what would go", shown, "pcgen1_")
	}
	o.memory("edit", triggered, "--when", "billing run")
	o.memory("erase", "--matching", "whenpiece", "--yes")
	mustEqual(t, "an entry that once had the trigger", o.fields(triggered), fields("Invoices go out on Fridays", "billing run", []string{"Pathpiece"}, "person"))
	o.memory("erase", "--matching", "pathpiece", "--yes")
	o.mustBeGone("Whenpiece", "Pathpiece", "Invoices go out")

	o.memory("edit", o.add("Copypiece earns 90000"), "--text", "Salaries are not kept here")
	chat.Say("Is it true that copypiece earns 90000?")
	o.awaitPrompt("copypiece")
	o.memory("erase", o.add("Copypiece earns 90000"), "--yes")
	o.mustBeGone("Copypiece", "copypiece")
	mustHave(t, "the word that a pin's tag has", o.memory("erase", "--matching", "context", "--yes"), "Nothing was found")

	// An ordinary start has the Server check every entry.
	o.server(0, "stop")
	o.server(0, "start")
	mustEqual(t, "the entries", o.entries("--all"), "decision: Salaries are not kept here\ndecision*: "+tabsDecision)
	mustHave(t, "the project's erase", o.memory("erase", "--project", "--yes"), "3 prompts in this machine's history")
	o.mustBeGone("Hand this off")
}

func skillPackage(t *testing.T, scope, script string) object {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	sandbox.Must(t, archive.AddFS(fstest.MapFS{
		"SKILL.md":       {Data: []byte("---\nname: greet\ndescription: Greets a customer.\n---\nRun the script.\n"), Mode: 0o644},
		"scripts/run.sh": {Data: []byte(script), Mode: 0o644},
	}))
	sandbox.Must(t, archive.Close())
	return object{"scope_id": scope, "archive_base64": data.Bytes()}
}

func TestPersonalServerNamesBackupsThatItCannotClean(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "servers/previous")
	o.released("setup", "--start-server")
	o.released("memory", "add", tabsDecision)
	o.released("memory", "add", "Quillfeather earns 90000")
	mustHave(t, "an erase on that release", o.refused(1, "erase", "--matching", "Quillfeather", "--yes"), "does not know how PowerContext 1.3.0", "pcgen server upgrade")

	o.useServer("server")
	old := sandbox.Text(o.decoded("server", "upgrade"), "server", "backup")
	damaged := filepath.Join(filepath.Dir(old), "2026-01-01-120000.db")
	sandbox.Write(t, damaged, strings.Repeat("Quillfeather ", 1000))
	mustHave(t, "the erase", o.refused(1, "erase", "--matching", "Quillfeather", "--yes"), "Erased", "cannot be cleaned", old, damaged)
	mustEqual(t, "what still holds the text", o.holders("Quillfeather", o.data()), damaged+"\n"+old+"\n")

	mustLack(t, "a mistyped text", o.memory("erase", "--matching", "Quilfeather", "--yes", "--delete-backups"), "backups")
	o.answering("y\nn\n", "--matching", "Quillfeather")
	_, err := os.Stat(old)
	sandbox.Must(t, err)
	mustEqual(t, "what holds it after a yes and a no", o.holders("Quillfeather", o.data()), old+"\n")
	o.memory("erase", "--matching", "Quillfeather", "--delete-backups")
	o.mustBeGone("Quillfeather")
	mustEqual(t, "the entries", o.entries(), "decision: "+tabsDecision)
}

func TestPersonalServerIsTheOnlyOneThatErases(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	id := p.add(tabsDecision)
	mustHave(t, "an erase on a team's Server", p.refused(1, "erase", id, "--yes"), "cannot erase from", "pcgen memory forget", "whoever runs that Server")
	mustEqual(t, "the entries", p.entries(), "decision: "+tabsDecision)
	p.memory("add", "--me", inGerman)
	mustHave(t, "an erase of a preference's words", p.refused(1, "erase", "--matching", "GRU\u0308SSE", "--yes"), inGerman, "forget --me")
}
