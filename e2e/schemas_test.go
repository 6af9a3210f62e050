//go:build e2e

package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// ours lists the pc_* tools that a request offers.
func ours(request model.Request) []model.Tool {
	return slices.DeleteFunc(slices.Clone(request.Tools), func(tool model.Tool) bool { return !strings.HasPrefix(tool.Name, "pc_") })
}

func mustFit(t *testing.T, kind host.Kind, tools []model.Tool, budget int) {
	t.Helper()
	budget += len(tools) * kind.AddedToolBytes
	size := 0
	for _, tool := range tools {
		size += len(tool.Raw)
	}
	t.Logf("%d tools take %d bytes", len(tools), size)
	if size > budget {
		t.Errorf("that is over the budget of %d", budget)
	}
}

// mustBePortable looks for what some model servers reject, or expand into an oversized grammar.
func mustBePortable(t *testing.T, place string, schema any) {
	t.Helper()
	for _, keyword := range []string{"$ref", "$defs", "pattern", "nullable"} {
		if sandbox.Get(schema, keyword) != nil {
			t.Errorf("%s has %s", place, keyword)
		}
	}
	for _, keyword := range []string{"maxLength", "maxItems"} {
		if bound, _ := sandbox.Get(schema, keyword).(float64); bound > 1000 {
			t.Errorf("%s has %s %v", place, keyword, bound)
		}
	}
	if sandbox.List(schema, "type") != nil {
		t.Errorf("%s has several types", place)
	}
	properties, _ := sandbox.Get(schema, "properties").(object)
	if sandbox.Text(schema, "type") == "object" && len(properties) == 0 {
		t.Errorf("%s is an object without properties", place)
	}
	for name, property := range properties {
		mustBePortable(t, place+"."+name, property)
	}
	for _, part := range slices.Concat(sandbox.List(schema, "anyOf"), sandbox.List(schema, "oneOf"), []any{sandbox.Get(schema, "items")}) {
		if part != nil {
			mustBePortable(t, place, part)
		}
	}
}

func TestToolDefinitionsAsTheModelGetsThem(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		tools := ours(w.Open(t, w.Project(t)).Say("Go on.").Last())
		mustEqual(t, "tools", len(tools), toolCount)
		mustFit(t, w.Kind, tools, 13000)
		for _, tool := range tools {
			var schema object
			sandbox.Must(t, json.Unmarshal(tool.Schema, &schema))
			mustEqual(t, "the root of "+tool.Name, sandbox.Text(schema, "type"), "object")
			mustEqual(t, "a union at the root of "+tool.Name, schema["oneOf"] != nil || schema["anyOf"] != nil, false)
			mustEqual(t, "a scope among the arguments of "+tool.Name, sandbox.Get(schema, "properties", "scope_id") != nil, false)
			mustBePortable(t, tool.Name, schema)
			if tool.Name == "pc_search" {
				mustEqual(t, "the required arguments of pc_search", sandbox.JSON(schema["required"]), `["query"]`)
			}
		}
	})
}

func TestAServerWithNoModelGetsFewerTools(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := modelless(t, kind)
		request := w.Open(t, w.Project(t)).Say("Go on.").Last()
		mustEqual(t, "tools", len(ours(request)), modellessToolCount)
		mustLack(t, "a request", request.Body, "pc_handoff_activate", "pc_handoff_commit", "pc_experience", "pc_skill", "pc_review")
		mustFit(t, kind, ours(request), 7000)
	})
}

func TestTheCoreProfileIsSmall(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Policy: "profile: core\n"})
		request := w.Open(t, w.Project(t)).Say("Go on.").Last()
		mustEqual(t, "pc_memory_retire is offered", request.Offers("pc_memory_retire"), true)
		mustLack(t, "a request", request.Body, "pc_handoff", "pc_skill")
		mustFit(t, kind, ours(request), 4000)
	})
}

func TestTheContractsWholeRuleIsChecked(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, w.Project(t))
		for _, bad := range []struct {
			tool, field string
			args        object
		}{
			{"pc_prepare_context", "query", object{"query": "   "}},
			{"pc_search", "query", object{"query": strings.Repeat("long ", 2000)}},
			{"pc_remember", "text", object{"kind": "decision"}},
			{"pc_handoff_finalize", "draft", object{"draft": object{}}},
		} {
			turn := chat.Use(bad.tool, bad.args)
			mustHave(t, "the result of "+bad.tool, turn.Result(), bad.field)
			if !w.StartsPcgen {
				mustEqual(t, "permission prompts for a bad call", len(turn.Asks), 0)
			}
		}
		mustEqual(t, "requests for bad calls", len(toolRequests(w)), 0)
		succeeded(t, chat.Use("pc_handoff_continue", object{"selection": "latest", "revision": nil}))
	})
}
