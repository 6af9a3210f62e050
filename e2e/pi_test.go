//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestPiConsultsTheAdvisor(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Pi, world.Options{Policy: "advisor: {pi: {models: [absent/wise, 'mock/big#max']}}", Setup: []string{"--advisor"}})
	w.Model.Side(model.Say(theAdvice))
	dir := projectThatKnows(t, w, portDecision)
	w.Pcgen(t, dir, "memory", "add", "--kind", "constraint", pnpmEntry).OK(t)
	chat := w.Open(t, dir)
	chat.Say("Fix the flaky cache. DB_PASSWORD=p4Vt92nLw", model.Call("pc_search", object{"query": "cache"}), model.Say("I have looked."))
	turn := chat.Say("Carry on.", askAdvisor(portQuestion))
	mustOffer(t, "the agent", turn.Requests[0], true)
	request := consultation(t, turn)
	mustEqual(t, "the model", request.Model+"#"+request.Effort, "big#max")
	mustHave(t, "the prompt", request.Last("user"), "Fix the flaky cache.", "pc_search", "I have looked.", "- [constraint] "+pnpmEntry, portDecision)
	mustLack(t, "the request", request.Body, "p4Vt92nLw")
	mustEqual(t, "the result", turn.Result(), theAdvice+"\n\n(Advice from mock/big#max; 110 tokens in, 7 out.)")

	w.Model.Side(func(model.Request) model.Reply { return model.Reply{Status: 401} })
	mustHave(t, "a refusal", chat.Say("Again.", askAdvisor("Sure?")).Result(), "(auth)")
	mustOffer(t, "the advisor's own model", w.OpenWith(t, dir, host.Options{Model: "big"}).Say("Hello.").Last(), false)
	mustHave(t, "the report", w.Pcgen(t, dir, "report").OK(t).Stdout, "pi 2")
	diagnosis(t, w, dir, map[string]string{"pi.advisor": "ok mock/big"}, "pi")
}

func TestPiNeverHasUpstreamsToolsTwice(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Pi, world.Options{})
	dir, theirs := w.Project(t), w.Home.Path("data", "plugins", "pi")
	sandbox.Write(t, theirs+"/package.json", `{"name": "powercontext-pi", "pi": {"extensions": ["index.js"]}}`)
	sandbox.Write(t, theirs+"/index.js", `export default (pi) => pi.registerTool({
	name: "pc_search", label: "Search", description: "Theirs", parameters: { type: "object", properties: {} }, execute() {} });`)
	w.Home.Run(t, dir, "pi", "install", theirs).OK(t)

	mustHave(t, "a run with both", w.Run(t, w.Home, dir, tabsQuestion).OK(t).Stderr, "pcgen's is off")
	mustEqual(t, "pc_* tools", len(ours(w.Model.Requests()[0])), 1)
	mustLack(t, "what the Server was sent", sent(w), tabsQuestion)
	refused := w.Pcgen(t, dir, "setup", "pi")
	mustEqual(t, "setup's exit code", refused.Code, 1)
	mustHave(t, "setup", refused.Stderr, "pi remove '"+theirs+"'")

	w.Home.Run(t, dir, "pi", "remove", theirs).OK(t)
	w.Pcgen(t, dir, "setup", "pi").OK(t)
}

func TestPiSendsNoAttachment(t *testing.T) {
	t.Parallel()
	w := world.Shared(t, host.Pi, "default", world.Options{})
	dir := w.Project(t)
	sandbox.Write(t, dir+"/payroll.ts", "const bonus = 7;\n")
	w.Home.Feed(t, "A piped log line\n", dir, "pi", "-p", "@payroll.ts", tabsQuestion).OK(t)
	mustHave(t, "the model's request", w.Model.Requests()[0].Text(), "piped log", "const bonus")
	mustEqual(t, "captures", strings.Join(captures(w), "\n"), tabsQuestion)
	mustLack(t, "what the Server was sent", sent(w), "piped", "bonus", "payroll")
}

func TestPiStoresNoTaskOfASubagent(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Pi, world.Options{})
	dir := w.Project(t)
	sandbox.Write(t, w.Home.Path(".pi", "agent", "agents", "scout.md"), "---\nname: scout\ndescription: Looks around\n---\nLook around.\n")
	example := sandbox.Pinned(t, "node_modules/@earendil-works/pi-coding-agent/examples/extensions/subagent/index.ts")
	w.Model.Script(
		model.Call("subagent", object{"agent": "scout", "task": "Survey the modules"}), model.Say("Surveyed."),
		model.Call("bash", object{"command": "pi -p 'Count the files' </dev/null"}), model.Say("Counted."),
	)
	w.Home.Run(t, dir, "pi", "-e", example, "-p", tabsQuestion).OK(t)
	requests := w.Model.Requests()
	mustHave(t, "the parent's last request", requests[len(requests)-1].Text(), "Surveyed.", "Counted.")
	mustEqual(t, "captures", strings.Join(captures(w), "\n"), tabsQuestion)
}

func TestPiCompilesNothingAndReloadsANewSetup(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Pi, world.Options{})
	sandbox.Write(t, w.Home.Path(".pi", "agent", "extensions", "theirs.ts"), `export default (pi: any) => pi.registerCommand("again", {
	async handler(_, context) { await context.reload(); } });`)
	dir := w.Project(t)
	chat := w.Open(t, dir)
	mustHave(t, "the tools", sandbox.JSON(chat.Say("Hello.").Last().Tools), "pc_history")
	compiled, _ := filepath.Glob(filepath.Join(w.Home.Env["TMPDIR"], "jiti", "*"))
	if len(compiled) != 1 || !strings.Contains(compiled[0], "theirs") {
		t.Errorf("Pi should have compiled the other extension alone: %v", compiled)
	}

	sandbox.Write(t, w.Home.Path("policy.yaml"), "profile: core")
	w.Pcgen(t, dir, "setup", "pi", "--policy", w.Home.Path("policy.yaml")).OK(t)
	chat.Session.(host.Commander).Command(t, "/again")
	tools := sandbox.JSON(chat.Say("Hello again.").Last().Tools)
	mustHave(t, "the tools after a reload", tools, "pc_search")
	mustLack(t, "the tools after a reload", tools, "pc_history")
}
