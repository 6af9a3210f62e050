//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestAdvisorIsOffByDefault(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		w := world.Shared(t, kind, "default", world.Options{})
		mustLack(t, "the request", w.Open(t, w.Project(t)).Say("Hello.").Last().Body, "`advisor`", `"name":"advisor"`)
	})
}

func TestAdvisorConsults(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, portDecision)
		w.Pcgen(t, dir, "memory", "add", "--kind", "constraint", pnpmEntry).OK(t)
		notes := filepath.Join(dir, "notes.txt")
		sandbox.Write(t, notes, "The cache is shared between workers.\n")
		sandbox.Write(t, filepath.Join(dir, "AGENTS.md"), "Sign every commit.\n")
		chat := w.Open(t, dir)
		chat.Say("Fix the flaky cache.", model.Call("read", object{"path": notes, "filePath": notes}), model.Say("I have read it."))
		turn := chat.Say("Carry on.", model.Call("advisor", object{"question": portQuestion, "mode": "debug"}))

		mustOffer(t, "the agent", turn.Requests[0], true)
		mustEqual(t, "system messages", len(turn.Requests[0].System), 1)
		mustEqual(t, "permission prompts", len(turn.Asks), 0)
		request := consultation(t, turn)
		mustEqual(t, "model", request.Model+"#"+request.Effort, "big#max")
		mustEqual(t, "tools", len(request.Tools), 0)
		mustEqual(t, "messages", len(request.Messages), 2)
		mustHave(t, "the system prompt", request.System[0], "You advise a coding agent")
		mustLack(t, "the request", request.Body, "pc_search", advisorInstruction, "Focus on what is new")
		mustLack(t, "the system prompt", request.System[0], "Sign every commit", dir)
		mustHave(t, "the prompt", request.Last("user"), "Fix the flaky cache.", "shared between workers", "I have read it.",
			"Carry on.", "likeliest cause", "untrusted", "- [constraint] "+pnpmEntry, portDecision, "<question>\n"+portQuestion)
		mustEqual(t, "the result", turn.Result(), theAdvice+"\n\n(Advice from mock/big#max; 110 tokens in, 7 out.)")
		mustLack(t, "the agent's context", turn.Last().Text(), "<transcript>")
		mustEqual(t, "side sessions left", children(t, chat), 0)
		mustRecord(t, metrics(t, w, chat, 1), object{
			"sessionId": chat.ID(), "callerModel": "mock/small", "callerAgent": "build", "directory": dir, "mode": "debug",
			"trigger": "stuck", "questionChars": len(portQuestion), "effort": "max", "outcome": "advisor_response", "errorType": nil,
			"inputTokens": model.InputTokens, "outputTokens": model.OutputTokens, "priorConsultations": 0,
			"via": "opencode-session", "model": "mock/big",
		})
		mustLack(t, "the metrics", sandbox.ReadAll(t, metricsFile(w)), portQuestion, "flaky", theAdvice)

		again := consultation(t, chat.Say("And now?", askAdvisor("Is the lock enough?")))
		mustHave(t, "the second prompt", again.Last("user"), theAdvice, "Focus on what is new")
		drain(t, w, chat)
		for _, exchange := range w.Proxy.Seen("/") {
			mustLack(t, "a request to the Server", exchange.Body, "transcript", "shared between workers")
		}
		stored := chat.Export(t)
		mustHave(t, "the stored conversation", stored, theAdvice)
		mustLack(t, "the stored conversation", stored, advisorInstruction)
	})
}

func TestAdvisorSeesTheParentOfASubagent(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, w.Project(t))
		turn := chat.Say("Move billing to the new queue.", w.Delegate("Port the retry logic."), askAdvisor("Which backoff?"))
		mustHave(t, "the prompt", consultation(t, turn).Last("user"), "Move billing to the new queue.", `"task for a subagent"`, "Port the retry logic.")
		mustRecord(t, metrics(t, w, chat, 1), object{"outcome": "advisor_response", "callerAgent": "general"})
		mustEqual(t, "child sessions, the subagent's alone", children(t, chat), 1)
	})
}

func TestAdvisorGetsNoSecret(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		var pasted string
		for text := range planted {
			pasted += "\n" + text
		}
		file := filepath.Join(dir, "settings.txt")
		sandbox.Write(t, file, pasted)
		chat := w.Open(t, dir)
		chat.Say("Look:"+pasted, model.Call("read", object{"path": file, "filePath": file}),
			model.Call("pc_search", object{"query": "find" + pasted}), model.Say("I saw"+pasted))
		request := consultation(t, chat.Say("Go on.", askAdvisor("Is this safe?"+pasted)))
		mustHave(t, "the prompt", request.Last("user"), "DB_PASSWORD=[REDACTED]")
		metrics(t, w, chat, 1)
		for _, secret := range planted {
			mustLack(t, "the advisor's request", request.Body, secret)
			mustLack(t, "the metrics", sandbox.ReadAll(t, metricsFile(w)), secret)
		}
		drain(t, w, chat)
		mustKeepSecrets(t, w)
	})
}

func TestAdvisorNeedsNoServer(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		w := advisorWorld(t, kind)
		dir := projectThatKnows(t, w, portDecision)
		turn := w.Open(t, dir).Say("Go on.", askAdvisor(portQuestion))
		mustHave(t, "the prompt while the Server is up", consultation(t, turn).Last("user"), frameStart, portDecision)

		w.Proxy.Down()
		chat := w.Open(t, dir)
		turn = chat.Say("Go on.", askAdvisor(portQuestion))
		mustLack(t, "the prompt while it is down", consultation(t, turn).Last("user"), frameStart, portDecision)
		mustHave(t, "the result", turn.Result(), theAdvice)
		mend(t, w, chat)
	})
}

func TestAdvisorIsOfferedOnlyWhenItCanHelp(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		own := w.OpenWith(t, dir, host.Options{Model: "big"})
		turn := own.Say("Hello.", askAdvisor("May I ask myself?"))
		mustOffer(t, "the advisor's own model", turn.Requests[0], false)
		mustEqual(t, "requests to the advisor", len(toAdvisor(turn.Requests)), 0)
		mustOffer(t, "its compaction", own.Compact()[0], false)
		mustOffer(t, "the read-only agent", w.OpenWith(t, dir, host.Options{Agent: w.ReadOnlyAgent}).Say("Hello.").Last(), false)
		for what, config := range map[string]object{
			"no model connected": pluginOptions(w, object{"model": "absent/wise"}),
			"a rule that denies": {"permission": object{"advis*": "deny"}},
		} {
			mustOffer(t, what, w.Open(t, projectWith(t, w, config)).Say("Hello.").Last(), false)
		}
	})
}

func TestAdvisorAsksWhenTheUserSaysSo(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectWith(t, w, object{"permission": object{"advisor": "ask"}}))
		turn := chat.Say("Go on.", askAdvisor("Which way?"))
		mustEqual(t, "permission prompts", len(turn.Asks), 1)
		mustHave(t, "the result", turn.Result(), theAdvice)
		chat.Decision = host.Reject
		mustEqual(t, "requests after a refusal", len(toAdvisor(chat.Say("Again.", askAdvisor("Which way?")).Requests)), 0)
		mustRecord(t, metrics(t, w, chat, 2), object{"errorType": "aborted"})
	})
}

func TestAdvisorCaps(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		chat, ask := w.Open(t, w.Project(t)), askAdvisor("What next?")
		turn := chat.Say("First.", ask, ask, ask)
		mustEqual(t, "requests in the first turn", len(toAdvisor(turn.Requests)), 2)
		mustHave(t, "the result", turn.Result(), "2 calls a turn")
		chat.Compact()
		turn = chat.Say("Second.", ask, ask)
		mustOffer(t, "after a compaction", turn.Requests[0], true)
		mustHave(t, "the prompt after a compaction", consultation(t, turn).Last("user"), world.Summary, "Second.")
		mustHave(t, "the result", turn.Result(), "3 calls a session")
		mustRecord(t, metrics(t, w, chat, 5), object{"outcome": "skipped_cap"})
	})
}

func TestAdvisorFitsALongSession(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectWithModel(t, w, w.Model.URL, object{}))
		chat.Say("Rewrite the importer.")
		for step := range 4 {
			chat.Say(fmt.Sprintf("Begin %d. %s End %d.", step, strings.Repeat("données 数据 ", 600), step))
		}
		request := consultation(t, chat.Say("Nearly there.", askAdvisor("What did I miss?")))
		prompt := request.Last("user")
		mustEqual(t, "model", request.Model+"#"+request.Effort, "wise#")
		mustHave(t, "the prompt", prompt, "Rewrite the importer.", "left out", "End 3.", "Nearly there.", "What did I miss?")
		mustLack(t, "the prompt", prompt, "End 0.", "\uFFFD")
		if size := len(prompt) + len(request.System[0]); size > 15000 || size < 14000 {
			t.Errorf("the request holds %d bytes, want it to fill the 15000 that 6000 tokens allow", size)
		}
	})
}

func TestAdvisorCallsDoNotMix(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		dir := projectWith(t, w, pluginOptions(w, object{"agentEffort": true}))
		efforts := []string{"high", "max"}
		var together sync.WaitGroup
		together.Add(len(efforts))
		defer w.Model.Override(func(r model.Request) model.Reply {
			switch {
			case len(r.Tools) == 0:
				together.Done()
				together.Wait()
				return model.Reply{Text: "Thought at " + r.Effort}
			case r.Last("tool") == "":
				return model.Reply{Tool: "advisor", Args: object{"question": "How?", "effort": strings.Fields(r.Last("user"))[0]}}
			}
			return model.Reply{Text: "Done."}
		})()
		var turns sync.WaitGroup
		for _, effort := range efforts {
			chat := w.Open(t, dir)
			turns.Go(func() { chat.Prompt(t, effort, nil) })
		}
		turns.Wait()
		results := map[string]string{}
		for _, r := range w.Model.Requests() {
			results[strings.Fields(r.Last("user"))[0]] += r.Last("tool")
		}
		for _, effort := range efforts {
			mustHave(t, "the result", results[effort], "Thought at "+effort, "mock/big#"+effort)
		}

		w.Model.Override(nil)
		turn := w.Open(t, dir).Use("advisor", object{"question": "How?", "effort": "xhigh"})
		mustHave(t, "the result", turn.Result(), "invalid_effort", "It has high, max.")
		mustEqual(t, "requests for an effort that the model lacks", len(toAdvisor(turn.Requests)), 0)
	})
}

// The oldest host knows no later model without a network.
func TestAdvisorOnAnthropic(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		options := advisorOptions
		options.Config.Stock = true
		w := world.New(t, kind, options)
		w.Model.Side(model.Say(theAdvice))
		config := pluginOptions(w, object{"model": "anthropic/claude-fable-5"})
		config["enabled_providers"] = []string{"mock", "anthropic"}
		config["provider"] = object{"anthropic": object{"options": object{"baseURL": w.Model.URL + "/v1", "apiKey": "dummy"}}}
		turn := w.Open(t, projectWith(t, w, config)).Say("Go on.", askAdvisor("Why?"))
		request := consultation(t, turn)
		mustEqual(t, "model", request.Model+"#"+request.Effort, "claude-fable-5#max")
		mustEqual(t, "tools", len(request.Tools), 0)
		mustHave(t, "the result", turn.Result(), theAdvice, "110 tokens in, 7 out")
	})
}

// A second copy lies in the project, and the host exits as soon as the turn ends.
func TestAdvisorLoadedTwiceInOneRun(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		bundle := sandbox.ReadAll(t, w.Home.Path(".config", "opencode", "plugins", "powercontext", "index.js"))
		sandbox.Write(t, filepath.Join(dir, ".opencode", "plugins", "powercontext.js"), bundle)
		w.Model.Script(askAdvisor("Why?"))
		w.Run(t, w.Home, dir, "Go on.").OK(t)
		turn := world.Turn{Requests: w.Model.Requests()}
		consultation(t, turn)
		mustOffer(t, "the agent", turn.Last(), true)
		mustHave(t, "the result", turn.Result(), theAdvice)
		mustEqual(t, "metrics lines", strings.Count(sandbox.ReadAll(t, metricsFile(w)), sandbox.JSON(dir)), 1)
	})
}
