//go:build e2e

package server

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

type object = sandbox.Object

// decision is what the scripted model finds worth remembering in a Source.
var decision = regexp.MustCompile(`We decided that ([^."\\]+)`)

// StartModel starts the scripted model that a Server learns with.
func StartModel(t testing.TB) *model.Model {
	t.Helper()
	m := model.Start(t)
	m.Side(infer)
	return m
}

// infer plays the Server's model. Each answer is made from the request, so a test can follow its own words through.
func infer(request model.Request) model.Reply {
	var input object
	if json.Unmarshal([]byte(request.Last("user")), &input) != nil {
		return model.Reply{Text: "Ready."}
	}
	evidence := sandbox.List(input, "evidence")
	instructions := strings.Join(request.System, "\n")
	text := "nothing was decided"
	if found := decision.FindStringSubmatch(sandbox.JSON(evidence)); found != nil {
		text = found[1]
	}
	var answer object
	switch {
	case input["objective"] != nil:
		cited := column(evidence, "evidence_id")
		answer = object{
			"state":       []object{{"text": text, "evidence_ids": cited}},
			"next_action": object{"text": input["objective"], "evidence_ids": cited},
			"disposition": "continuable",
		}
	case input["proposal"] != nil:
		answer = object{
			"action":       "create",
			"reason":       "It is new.",
			"compared_ids": column(sandbox.List(input, "related"), "item_id"),
			"evidence_ids": column(evidence, "evidence_id"),
			"content":      object{"kind": "decision", "text": sandbox.Get(input, "proposal", "text")},
		}
	case strings.Contains(instructions, `"candidates"`):
		answer = object{"candidates": extract(evidence)}
	case strings.Contains(instructions, `"lesson"`):
		answer = object{"proposal": object{"situation": "A choice was open.", "action": "It was made.", "outcome": "It held.", "lesson": text}}
	default:
		answer = object{"proposal": object{"name": "follow-decision", "description": "Follows a decision.", "instructions": text, "validation": []string{"It holds."}}}
	}
	return model.Reply{Text: sandbox.JSON(answer)}
}

func extract(evidence []any) []object {
	candidates := []object{}
	for _, item := range evidence {
		if found := decision.FindStringSubmatch(sandbox.JSON(item)); found != nil {
			candidates = append(candidates, object{"kind": "decision", "text": found[1], "evidence_ids": []any{sandbox.Get(item, "evidence_id")}})
		}
	}
	return candidates
}

func column(rows []any, key string) []any {
	values := []any{}
	for _, row := range rows {
		values = append(values, sandbox.Get(row, key))
	}
	return values
}
