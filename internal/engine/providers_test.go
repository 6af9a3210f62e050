package engine

import (
	"os"
	"path/filepath"
	"testing"
)

type texts = map[string]string

func TestWordsAreReadOnlyByTheProviderThatTheyWereTypedTo(t *testing.T) {
	t.Parallel()
	bytecode := script(t, `import { hostModelOf } from "./engine/models/models.ts";`, `
		const reader = await hostModelOf(input.host, input.project).readerFor({ provider: input.typedTo || undefined, id: "typed" });
		return reader ? reader.provider + " " + reader.id : ""`)
	const (
		codex, claude, gemini = ".codex/config.toml", ".claude/settings.json", ".gemini/settings.json"
		team                  = "\ufeff[model_providers.team]\r\nbase_url = \"https://me:secret@llm.test/v1\"\r\n"
		google                = `{"security": {"auth": {"selectedType": "oauth-personal"}}, /* mine */}`
	)
	for name, c := range map[string]struct {
		host, typedTo string
		files, env    texts
		want          string
	}{
		"Codex, not the default provider": {"codex", "team@llm.test", texts{codex: team}, nil, "team@llm.test typed"},
		"Codex, a profile's provider":     {"codex", "team@llm.test", texts{".codex/work.config.toml": team}, nil, "team@llm.test typed"},
		"Codex, --oss":                    {"codex", "ollama", nil, nil, "ollama typed"},
		"Codex, --oss elsewhere now":      {"codex", "ollama", nil, texts{"CODEX_OSS_BASE_URL": "http://gpu.test/v1"}, ""},
		"Codex, an id that has moved":     {"codex", "team@old.test", texts{codex: team}, nil, ""},
		"Codex, an id that is gone":       {"codex", "team@llm.test", nil, nil, ""},
		"Codex, a proxy that is gone":     {"codex", "openai@llm.test", nil, nil, ""},
		"Codex, a profile with a proxy":   {"codex", "openai", texts{".codex/work.config.toml": `openai_base_url = "https://llm.test"`}, nil, ""},
		"Codex, broken settings":          {"codex", "ollama", texts{codex: "["}, nil, ""},
		"Codex, no provider on record":    {"codex", "", nil, nil, ""},

		"Claude Code":                   {"claude-code", "anthropic", nil, nil, "anthropic haiku"},
		"Claude Code, Bedrock now":      {"claude-code", "anthropic", nil, texts{"CLAUDE_CODE_USE_BEDROCK": "1"}, ""},
		"Claude Code, settings outrank": {"claude-code", "bedrock", texts{claude: `{"env": {"CLAUDE_CODE_USE_BEDROCK": 1}}`}, texts{"CLAUDE_CODE_USE_BEDROCK": "0"}, "bedrock haiku"},

		"Gemini CLI, a Google login":        {"gemini-cli", "code-assist", texts{gemini: google}, nil, "code-assist flash-lite"},
		"Gemini CLI, another login now":     {"gemini-cli", "vertex", texts{gemini: google}, texts{"GOOGLE_GENAI_USE_VERTEXAI": "true"}, ""},
		"Gemini CLI, the user's .env":       {"gemini-cli", "gemini-api@llm.test", texts{".gemini/.env": "export GOOGLE_GEMINI_BASE_URL='https://llm.test/'\r\n"}, nil, "gemini-api@llm.test flash-lite"},
		"Gemini CLI, a .env it passed over": {"gemini-cli", "gemini-api", texts{".env": "GOOGLE_GEMINI_BASE_URL=https://llm.test"}, texts{"PCGEN_GEMINI_PROCESS": "1"}, "gemini-api flash-lite"},
		"Gemini CLI, a project's .env":      {"gemini-cli", "gemini-api", texts{"src/.env": "GOOGLE_GEMINI_BASE_URL=https://llm.test"}, nil, ""},

		"OpenCode, a project's provider": {"opencode", "openai", texts{"src/api/opencode.jsonc": `{"provider": {"openai": {}}}`}, nil, ""},
		"Pi, an extension's provider":    {"pi", "openai", texts{".pi/agent/extensions/proxy.ts": `pi.registerProvider("openai", {})`}, nil, ""},
	} {
		home := t.TempDir()
		for path, text := range c.files {
			must(0, os.MkdirAll(filepath.Dir(filepath.Join(home, path)), 0o700))
			must(0, os.WriteFile(filepath.Join(home, path), []byte(text), 0o600))
		}
		var got string
		input := texts{"host": c.host, "typedTo": c.typedTo, "project": filepath.Join(home, "src", "api")}
		if err := run(t.Context(), bytecode, inHome(home).With(c.env), deadline, input, &got); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
