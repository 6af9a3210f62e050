//go:build e2e

package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestAPersonFillsAndCorrectsMemory(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	mustHave(t, "an empty list", p.run("memory", "list").OK(t).Stderr, "is empty", "/pc-init")
	mustEqual(t, "Scopes made by reading", len(p.proxy.Seen("/v1/scopes")), 0)
	p.checkEntries()

	tabs := p.add(tabsDecision)
	p.add("--kind", "constraint", "Never log a card number")
	p.memory("pin", tabs)
	mustHave(t, "the briefing", p.run("recall", "--brief").OK(t).Stdout, briefingHeading+"\n- [decision] "+tabsDecision+"\n- [constraint]")
	mustHave(t, "the list", p.entries(), "constraint: Never log a card number\ndecision*: "+tabsDecision)
	mustHave(t, "a second unpin", p.memory("unpin", tabs)+p.memory("unpin", tabs), "Unpinned", "Not pinned")

	short := p.memory("list", "--kind", "Decision")[:8]
	mustHave(t, "completions", p.run("__complete", "memory", "show", short[:3]).OK(t).Stdout, short+"\t"+tabsDecision)
	mustHave(t, "forgetting", p.memory("forget", strings.ToUpper(short[:7])), "does not erase")
	mustHave(t, "editing what is forgotten", p.refused(2, "edit", short, "--text", "Other"), "pcgen memory restore")
	mustHave(t, "the whole list", p.memory("list", "--all"), "decision, forgotten")
	p.memory("restore", short)
	mustHave(t, "recall", p.run("recall", tabsQuestion).OK(t).Stdout, tabsDecision)

	mustHave(t, "a wrong id among right ones", p.refused(2, "forget", short, "zzz"), `no entry's id starts with "zzz"`)
	mustHave(t, "the list", p.entries(), tabsDecision)
	mustHave(t, "the dashboard", p.refused(1, "open"), "POWERCONTEXT_SERVER_DASHBOARD_ENABLED=true")
}

// checkEntries uses the commands that every Server has, and leaves no entry in force.
func (p person) checkEntries() {
	t := p.t
	p.checkFields()
	port := p.add(portDecision)
	mustHave(t, "the same words again", p.memory("add", strings.Replace(portDecision, " ", "  ", 1)+"\n"), "Already saved")
	rule := p.add("--kind", "constraint", "Two lines:\n\x1b[2Jclear 😀")
	mustEqual(t, "entries of a kind", p.entries("--kind", "constraint"), "constraint: Two lines:\n\x1b[2Jclear 😀")
	mustLack(t, "what a terminal is shown", p.memory("list")+p.memory("show", rule)+p.memory("export", "--format", "markdown"), "\x1b")
	mustHave(t, "a search", p.memory("search", "Where", "does", "the", "staging", "gateway", "run?"), portDecision)

	p.memory("edit", port, "--text", "Staging gateway listens at port 7002", "--kind", "current-state")
	mustHave(t, "the entry", p.memory("show", port), "current-state", "port 7002")
	p.memory("forget", port, rule)
	mustEqual(t, "entries", p.entries(), "")
	mustEqual(t, "recall", p.run("recall", portQuestion).OK(t).Stdout, "")
}

func TestMemoryCommandsSendNoSecretAndObeyOff(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.Server(t))
	id := p.add(tabsDecision)
	for _, text := range []string{"DB_PASSWORD=k8Zr41mQx is for staging", "<private>k8Zr41mQx</private> is the code", "It is " + world.Token} {
		mustHave(t, "add", p.refused(2, "add", text), "secret")
		mustHave(t, "edit", p.refused(2, "edit", id, "--text", text), "secret")
	}
	p.memory("search", "DB_PASSWORD=k8Zr41mQx tabs")
	mustHave(t, "a long text", p.refused(2, "add", strings.Repeat("构", 2731)), "8192 bytes")
	for _, exchange := range p.proxy.Seen("/") {
		mustLack(t, "a request", exchange.Body, "k8Zr41mQx", world.Token)
	}

	p.run("disable").OK(t)
	p.proxy.Forget()
	sandbox.Write(t, p.home.Path("notes.md"), "- Some words")
	for _, args := range [][]string{
		{"list"},
		{"search", "x"},
		{"show", id},
		{"add", "x"},
		{"edit", id, "--text", "x"},
		{"forget", id},
		{"restore", id},
		{"pin", id},
		{"check"},
		{"export"},
		{"import", p.home.Path("notes.md")},
		{"prompts"},
		{"handoffs"},
		{"open"},
	} {
		mustHave(t, args[0], p.refused(1, args...), "memory is off", "pcgen enable")
	}
	mustHave(t, "the status", p.run("status").OK(t).Stdout, "Memory   off", "pcgen enable")
	mustEqual(t, "requests with memory off", len(p.proxy.Seen("/")), 0)
}

func TestAnEditThatMeetsANewerOneLosesNeither(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	id := p.add(tabsDecision)
	editWith := func(script string) {
		sandbox.Write(t, p.home.Path("my editor.sh"), script)
		p.home.Env["EDITOR"] = "/bin/sh '" + p.home.Path("my editor.sh") + "'"
	}
	editWith(`printf '\357\273\277Tabs,\r\nalways\r\n' > "$1"`)
	p.memory("edit", id)
	mustEqual(t, "an entry that Notepad saved", p.entries(), "decision: Tabs,\nalways")

	editWith(`pcgen memory edit ` + id + ` --text "Theirs came first" && echo "Mine came second" > "$1"`)
	said := p.refused(1, "edit", id)
	mustHave(t, "the error", said, "It now reads:\n  Theirs came first")
	mustEqual(t, "the entry", p.entries(), "decision: Theirs came first")
	mustEqual(t, "the kept file", sandbox.ReadAll(t, regexp.MustCompile(`/\S+\.txt`).FindString(said)), "Mine came second\n")

	editWith("exit 1")
	mustHave(t, "a failed editor", p.refused(1, "edit", id), "nothing was changed")
}

func TestStatusAndPrompts(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{})
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		mustHave(t, "a new project's status", p.run("status").OK(t).Stdout, "Memory   on\n", "Entries  none", kind.Target+" is set up", "Next: Run /pc-init")

		p.add(tabsDecision)
		p.add(portDecision)
		p.add("--kind", "constraint", pnpmEntry)
		chat := w.Open(t, p.dir)
		succeeded(t, chat.Say(tabsQuestion, handOff(objective)))
		w.Proxy.Await(t, proxy.Capture, tabsQuestion)
		status := p.run("status").OK(t).Stdout
		mustHave(t, "the status", status, "Entries  3 (2 decision, 1 constraint)", "Handoff  "+objective, "Waiting  0 prompts")
		mustLack(t, "the status", status, "Next:")

		w.Proxy.Replace(t, proxy.Status(http.StatusServiceUnavailable, "unavailable"))
		chat.Say(portQuestion)
		w.Restart()
		failed := p.run("status")
		mustEqual(t, "the exit code while the Server fails", failed.Code, 1)
		mustHave(t, "the status", failed.Stdout, "on, but not working", "Waiting  1 prompt\n", "Next: ")
		mustHave(t, "the prompts", p.refused(1, "prompts"), "Waiting on this machine", portQuestion)

		w.Proxy.Heal(t)
		p.run("status").OK(t)
		prompts := p.memory("prompts")
		mustHave(t, "the prompts", prompts, "On the Server (the last 2 of 2)", tabsQuestion, portQuestion)
		mustLack(t, "the prompts", prompts, "Waiting", objective)
	})
}
