//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const claudeAdvice = "Check the lock file first."

func adviseWorld(t *testing.T) *world.World {
	t.Helper()
	w := world.Shared(t, host.ClaudeCode, "advise", world.Options{Setup: []string{"--advisor"}})
	w.Model.Side(model.Say(claudeAdvice))
	return w
}

// withOptions is a user's settings with these options for the plugin.
func withOptions(options object) host.Config {
	return host.Config{Extra: object{"pluginConfigs": object{"pcgen@skills-dir": object{"options": options}}}}
}

func advise(question string) model.Step { return model.Call("advise", object{"question": question}) }

// adviceRequests are the turn's requests to the advisor's model.
func adviceRequests(turn world.Turn) []model.Request {
	return slices.DeleteFunc(slices.Clone(turn.Requests), func(r model.Request) bool { return len(r.Tools) > 0 })
}

func onlyAdviceRequest(t *testing.T, turn world.Turn) model.Request {
	t.Helper()
	requests := adviceRequests(turn)
	if len(requests) != 1 {
		t.Fatalf("%d requests to the advisor, want one; the result was %q", len(requests), turn.Result())
	}
	return requests[0]
}

func adviceLog(t *testing.T, w *world.World, chat *world.Chat) string {
	t.Helper()
	return sandbox.ReadAll(t, w.Home.Path(".local", "state", "pcgen", "advisor", "claude-code-"+chat.ID()+".jsonl"))
}

func TestAdviseMakesOneBoundedRequest(t *testing.T) {
	t.Parallel()
	w := adviseWorld(t)
	dir := projectThatKnows(t, w, portDecision)
	w.Pcgen(t, dir, "memory", "add", "--kind", "constraint", pnpmEntry).OK(t)
	sandbox.Write(t, filepath.Join(dir, ".claudetto", "goal.json"), sandbox.JSON(object{
		"step": 1,
		"steps": []object{{"title": "Plan the move"}, {"title": "Move it", "checks": []object{
			{"kind": "file", "path": "gateway.conf"}, {"kind": "run", "command": "make smoke"},
		}}},
		"results": []object{{"pass": true, "output": "found"}, {"pass": false, "output": "connection refused, DB_PASSWORD=p4Vt92nLw"}},
	}))
	chat := w.Open(t, dir)
	chat.Say("The oldest line.\n" + strings.Repeat("échec 🔥\n", 4000))
	pasted := strings.Join(slices.Sorted(maps.Keys(planted)), "\n")
	turn := chat.Say("The newest lines.\n"+pasted, advise(portQuestion))

	mustEqual(t, "permission prompts", len(turn.Asks), 0)
	mustHave(t, "the result", turn.Result(), claudeAdvice, "claude-opus", fmt.Sprintf("%d tokens in, %d out", model.InputTokens, model.OutputTokens))
	request := onlyAdviceRequest(t, turn)
	mustHave(t, "the advisor's model", request.Model, "opus")
	mustEqual(t, "the effort", request.Effort, "high")
	context := request.Last("user")
	if len(context) > 24000 || len(context) < 23900 {
		t.Errorf("the context has %d bytes, want just under 24,000", len(context))
	}
	mustHave(t, "the context", context, portQuestion, "make smoke\nconnection refused", "1. Plan the move\n2. Move it (current)", "- [constraint] "+pnpmEntry, portDecision, "The newest lines.")
	mustLack(t, "the context", context, "gateway.conf", "The oldest line.", "\uFFFD")
	for _, secret := range planted {
		mustLack(t, "the advisor's request", request.Body, secret)
	}
	var body any
	sandbox.Must(t, json.Unmarshal([]byte(request.Body), &body))
	system := sandbox.List(body, "system")
	mustHave(t, "the last system block", sandbox.JSON(system[len(system)-1]), "cache_control", "cause", "next step", "risk")

	sandbox.Write(t, filepath.Join(dir, ".claudetto", "goal.json"), `{"steps": [`)
	second := onlyAdviceRequest(t, chat.Say("Go on.", advise("What now?")))
	mustLack(t, "the context with a damaged goal", second.Last("user"), "# Steps", "# Failing")
	mustHave(t, "the second system prompt", second.System[0], sandbox.Text(system[len(system)-1], "text"))
	drain(t, w, chat)
	mustLack(t, "the captures", strings.Join(captures(w), "\n"), "What now?")
	log := adviceLog(t, w, chat)
	mustEqual(t, "answers in the log", strings.Count(log, `"advisor_response"`), 2)
	mustLack(t, "the log", log, portQuestion, claudeAdvice)
}

func TestAdviseShowsASubagentsOwnWork(t *testing.T) {
	t.Parallel()
	w := adviseWorld(t)
	turn := w.Open(t, w.Project(t)).Say("Go on.", w.Delegate("Find the leak."), advise("Where is it?"))
	mustHave(t, "the context", onlyAdviceRequest(t, turn).Last("user"), "Find the leak.")
}

func TestAdviseKeepsToItsCaps(t *testing.T) {
	t.Parallel()
	w := adviseWorld(t)
	dir := w.Project(t)
	chat := w.Open(t, dir)
	ask := advise("Why?")
	turn := chat.Say("Go on.", ask, ask, ask, ask)
	mustEqual(t, "requests in a turn of four calls", len(adviceRequests(turn)), 3)
	mustHave(t, "the fourth result", turn.Result(), "3 calls a turn", "ask the user")
	for i := range 5 {
		mustEqual(t, "requests in a later turn", len(adviceRequests(chat.Say("Go on.", ask, ask, ask))), 3)
		switch i {
		case 1:
			chat.Compact()
		case 3:
			w.Restart()
		}
	}
	turn = chat.Say("Go on.", ask, ask, ask)
	mustEqual(t, "requests after 18, a compaction and a resume", len(adviceRequests(turn)), 2)
	mustHave(t, "the last result", turn.Result(), "20 calls a session")
	mustEqual(t, "refusals in the log", strings.Count(adviceLog(t, w, chat), `"skipped_cap"`), 2)
	onlyAdviceRequest(t, w.Open(t, dir).Say("Go on.", ask))
}

func TestAdviseNamesWhyThereIsNoAnswer(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{Policy: fmt.Sprintf("advisor:\n  enabled: true\n  claude-code:\n    timeoutMs: %d\n", adviceTimeoutMs)})
	chat := w.Open(t, w.Project(t))
	turn := chat.Say("Go on.", advise("  "))
	mustHave(t, "the result of an empty question", turn.Result(), "question is empty")
	mustHave(t, "the request after it", turn.Last().Body, `"is_error":true`)
	mustEqual(t, "requests for it", len(adviceRequests(turn)), 0)
	for cause, step := range map[string]model.Step{
		"API error (400": func(model.Request) model.Reply { return model.Reply{Status: http.StatusBadRequest} },
		"empty reply":    model.Say(""),
		"ended too soon": model.Hang,
	} {
		w.Model.Side(step)
		turn := chat.Say("Go on.", advise("Why?"))
		onlyAdviceRequest(t, turn)
		mustHave(t, "the result", turn.Result(), cause)
	}

	w.Model.Side(model.Say(claudeAdvice))
	w.Proxy.Inject("", proxy.HTML)
	mustHave(t, "the result while the Server fails", chat.Say("Go on.", advise("Why?")).Result(), claudeAdvice)
	mustHave(t, "the report", w.Pcgen(t, w.Home.Dir, "report", "--json").OK(t).Stdout, "claude-code", "timeout", "empty_reply", "invalid_input")
}

func TestAdviseOptions(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		options       object
		model, effort string
	}{
		{object{}, "", ""},
		{object{"advisor": "other"}, "", ""},
		{object{"advisor": "claudetto", "advisorModel": "sonnet", "advisorEffort": "low"}, "claude-sonnet", "low"},
		{object{"advisor": "pcgen", "advisorModel": "claude-opus-4-6", "advisorEffort": "max"}, "claude-opus-4-6", "max"},
		{object{"advisor": "pcgen", "advisorModel": "the best", "advisorEffort": "huge"}, "claude-opus", "high"},
	} {
		w := world.New(t, host.ClaudeCode, world.Options{Config: withOptions(c.options)})
		chat, with := w.Open(t, w.Project(t)), " with "+sandbox.JSON(c.options)
		first := chat.Say("Go on.").Last()
		mustEqual(t, "memory is offered"+with, first.Offers("pc_search"), true)
		mustEqual(t, "advise is offered"+with, first.Offers("advise"), c.model != "")
		if c.model != "" {
			request := onlyAdviceRequest(t, chat.Say("Go on.", advise("Why?")))
			mustHave(t, "the model"+with, request.Model, c.model)
			mustEqual(t, "the effort"+with, request.Effort, c.effort)
		}
		w.Restart()
	}
}
