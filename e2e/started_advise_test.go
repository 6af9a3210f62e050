//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// needKey has the user's provider take its key from a variable, which neither host gives an MCP server unasked.
func needKey(t *testing.T, w *world.World, key string) {
	t.Helper()
	w.Home.Env["GEMINI_API_KEY"], w.Home.Env["TEAM_LLM_KEY"] = key, key
	config := w.Home.Path(".codex", "config.toml")
	if text := sandbox.ReadAll(t, config); text != "" {
		sandbox.Write(t, config, strings.Replace(text, "wire_api", "env_key = \"TEAM_LLM_KEY\"\nwire_api", 1))
	}
}

func TestAdviseOnTheHostsThatStartPcgen(t *testing.T) {
	t.Parallel()
	world.EachOf(t, []host.Kind{host.Codex, host.GeminiCLI}, func(t *testing.T, kind host.Kind) {
		const key, salary = "the-users-own-login", "SALARY-90000"
		w := world.New(t, kind, world.Options{Policy: "advisor:\n  " + kind.Target + ":\n    maxCallsPerSession: 3\n"})
		needKey(t, w, key)
		dir := w.Project(t)
		mustHave(t, "setup", w.Pcgen(t, dir, "setup", w.Target, "--advisor").OK(t).Stdout, "On. A consultation")
		w.Pcgen(t, dir, "memory", "add", "--kind", "constraint", pnpmEntry).OK(t)
		sandbox.Write(t, filepath.Join(dir, "notes.txt"), "The cache is shared between workers.\nDB_PASSWORD=green_tea_kettle\n")
		sandbox.Write(t, filepath.Join(dir, "unread.txt"), "Nobody has opened this.\n")
		advise := func(question string) model.Step { return model.Call("advise", object{"question": question}) }
		sent := func(turn world.Turn) []model.Request {
			return slices.DeleteFunc(turn.Requests, func(r model.Request) bool { return len(r.Tools) > 0 })
		}

		chat := w.Open(t, dir)
		w.Model.Side(model.Say(theAdvice))
		turn := chat.Say("Fix the flaky cache. <private>"+salary+"</private>", w.Read(dir, "notes.txt"),
			model.Call("pc_search", object{"query": salary}), advise("Is $check or @"+dir+"/unread.txt at fault?"))
		mustHave(t, "the result", turn.Result(), theAdvice, "#high; 110 tokens in, 7 out.)")
		requests := sent(turn)
		if len(requests) != 1 {
			t.Fatalf("the advisor got %d requests without tools, want 1", len(requests))
		}
		mustHave(t, "the login", fmt.Sprint(requests[0].Header), key)
		mustHave(t, "the request", requests[0].Body, "You advise a coding agent", "at fault?", "Fix the flaky cache.",
			"shared between workers", "DB_PASSWORD=[REDACTED]", pnpmEntry)
		mustLack(t, "the request", requests[0].Body, salary, "green_tea_kettle", "Nobody has opened", host.CommandText, "functionDeclarations")
		mustLeaveNoChild(t, w)
		mustLack(t, "the home", sandbox.ReadAll(t, w.Home.Path(".codex", "sessions"))+sandbox.ReadAll(t, w.Home.Path(".gemini", "tmp")), "# Question")
		mustLack(t, "pcgen's files", sandbox.ReadAll(t, w.Home.Path(".local", "state", "pcgen")), key)

		w.Pcgen(t, dir, "disable").OK(t)
		w.Model.Side(func(model.Request) model.Reply { return model.Reply{Status: 429} })
		turn = chat.Say("Go on.", advise("And now?"))
		mustHave(t, "the result of a 429", turn.Result(), "The advisor failed (rate_limit)")
		requests = sent(turn)
		mustEqual(t, "requests after a 429", len(requests), 1)
		mustLack(t, "the request while memory is off", requests[0].Body, "# Project memory")

		w.Model.Side(model.Say(theAdvice))
		turn = chat.Say("Go on.", advise("Once more?"), advise("And again?"))
		mustHave(t, "the fourth result", turn.Result(), "the limit of 3 calls a session")
		mustEqual(t, "requests under the cap", len(sent(turn)), 1)
		mustLeaveNoChild(t, w)
		report := strings.Join(strings.Fields(w.Pcgen(t, dir, "report", "--json").OK(t).Stdout), "")
		mustHave(t, "the report", report, `"`+w.Target+`":4`, `"advisor_response":2`, `"rate_limit":1`, `"skipped_cap":1`)
	})
}
