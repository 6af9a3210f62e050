package hosts

import (
	"strings"
	"testing"

	"pcgen/internal/hosts/codex"
	"pcgen/internal/hosts/geminicli"
	"pcgen/internal/hosts/host"
)

func TestOnlySomeRunsHaveAPerson(t *testing.T) {
	t.Parallel()
	for _, run := range []struct {
		starter            host.Starter
		args               string
		isPiped, hasPerson bool
	}{
		{codex.Codex{}, "codex", false, true},
		{codex.Codex{}, "codex|exec the plan", false, true},
		{codex.Codex{}, "codex|app-server", true, true},
		{codex.Codex{}, "codex|-c|a=b|exec|resume|--last", false, false},
		{codex.Codex{}, "codex|e|Fix it", false, false},
		{codex.Codex{}, "codex|review", false, false},
		{codex.Codex{}, "", false, false},
		{geminicli.GeminiCLI{}, "node|gemini|Fix it", false, true},
		{geminicli.GeminiCLI{}, "node|gemini|--prompt-interactive|Fix it", false, true},
		{geminicli.GeminiCLI{}, "node|gemini|--acp", true, true},
		{geminicli.GeminiCLI{}, "node|gemini", true, false},
		{geminicli.GeminiCLI{}, "node|gemini|-p|Fix it", false, false},
		{geminicli.GeminiCLI{}, "node|gemini|-yp|Fix it", false, false},
		{geminicli.GeminiCLI{}, "node|gemini|--prompt=Fix it", false, false},
		{geminicli.GeminiCLI{}, "node|gemini|mcp|list", false, false},
		{geminicli.GeminiCLI{}, "", false, false},
	} {
		parent := host.Parent{Args: strings.FieldsFunc(run.args, func(r rune) bool { return r == '|' }), IsPiped: run.isPiped}
		if got := run.starter.HasPerson(parent); got != run.hasPerson {
			t.Errorf("%+v has a person: got %v", parent, got)
		}
	}
}
