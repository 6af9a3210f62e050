//go:build e2e

package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const (
	advisorPolicy = `advisor:
  opencode:
    models: [absent/wise#max, mock/big#max]
    maxCallsPerTurn: 2
    maxCallsPerSession: 3
`
	advisorInstruction = "call `advisor`"
	theAdvice          = "Take the lock before the read."
)

// eachAdvisor runs a scenario on each OpenCode with the advisor on. The plugin is listed, so a project can give it options.
func eachAdvisor(t *testing.T, scenario func(*testing.T, *world.World)) {
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) { scenario(t, advisorWorld(t, kind)) })
}

var advisorOptions = world.Options{Policy: advisorPolicy, Setup: []string{"--advisor", "--listed"}}

func advisorWorld(t *testing.T, kind host.Kind) *world.World {
	t.Helper()
	w := world.Shared(t, kind, "advisor", advisorOptions)
	w.Model.Side(model.Say(theAdvice))
	return w
}

// projectWith is a new project with a config of its own, in the form that both majors read.
func projectWith(t *testing.T, w *world.World, config object) string {
	t.Helper()
	dir := w.Project(t)
	sandbox.Write(t, filepath.Join(dir, "opencode.json"), sandbox.JSON(config))
	return dir
}

func pluginOptions(w *world.World, options object) object {
	return object{"plugin": []any{[]any{w.Home.Path(".config", "opencode", "plugins", "powercontext"), options}}}
}

// projectWithModel is a new project whose advisor, narrow/wise, has a window of 8,000 tokens and is served at url.
func projectWithModel(t *testing.T, w *world.World, url string, options object) string {
	t.Helper()
	options["model"], options["variant"] = "narrow/wise", nil
	config := pluginOptions(w, options)
	config["enabled_providers"] = []string{"mock", "narrow"}
	config["provider"] = object{"narrow": object{
		"npm":     "@ai-sdk/openai-compatible",
		"options": object{"baseURL": url + "/v1", "apiKey": "dummy"},
		"models":  object{"wise": object{"limit": object{"context": 8000, "output": 2000}}},
	}}
	return projectWith(t, w, config)
}

func askAdvisor(question string) model.Step {
	return model.Call("advisor", object{"question": question})
}

func toAdvisor(requests []model.Request) []model.Request {
	return slices.DeleteFunc(slices.Clone(requests), func(r model.Request) bool {
		return !strings.HasPrefix(r.Last("user"), "<transcript>")
	})
}

// consultation is the turn's one request to the advisor.
func consultation(t *testing.T, turn world.Turn) model.Request {
	t.Helper()
	requests := toAdvisor(turn.Requests)
	if len(requests) != 1 {
		t.Fatalf("the advisor got %d requests, want 1; the result was %q", len(requests), turn.Result())
	}
	return requests[0]
}

func metricsFile(w *world.World) string {
	return w.Home.Path(".local", "share", "opencode", "ocAdvisor-metrics.jsonl")
}

// metrics waits for this many lines of a conversation, and returns the last.
func metrics(t *testing.T, w *world.World, chat *world.Chat, count int) object {
	t.Helper()
	var lines []object
	sandbox.Until(t, "the call is recorded", func() bool {
		lines = nil
		for text := range strings.Lines(sandbox.ReadAll(t, metricsFile(w))) {
			var line object
			if json.Unmarshal([]byte(text), &line) == nil && line["rootSessionId"] == chat.ID() {
				lines = append(lines, line)
			}
		}
		return len(lines) >= count
	})
	mustEqual(t, "metrics lines", len(lines), count)
	return lines[count-1]
}

func mustRecord(t *testing.T, line, want object) {
	t.Helper()
	for name, value := range want {
		mustEqual(t, "the recorded "+name, sandbox.JSON(line[name]), sandbox.JSON(value))
	}
}

func children(t *testing.T, chat *world.Chat) int {
	t.Helper()
	return chat.Session.(host.Parent).Children(t)
}

func mustOffer(t *testing.T, what string, request model.Request, want bool) {
	t.Helper()
	mustEqual(t, what+": the tool is offered", request.Offers("advisor"), want)
	times := map[bool]int{true: 1}[want]
	mustEqual(t, what+": instructions", strings.Count(strings.Join(request.System, "\n"), advisorInstruction), times)
}
