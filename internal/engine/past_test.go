package engine

import (
	"database/sql"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/internal/system/platform"
)

// These are the older and the damaged forms of the hosts' files. The end-to-end tests have the present ones.

type pastHome struct {
	t   *testing.T
	env map[string]string
}

func newPastHome(t *testing.T) pastHome {
	t.Helper()
	return pastHome{t, map[string]string{"HOME": filepath.Join(t.TempDir(), "a home?#%")}}
}

func (h pastHome) path(name string) string {
	path := filepath.Join(h.env["HOME"], name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	return path
}

func (h pastHome) write(name string, lines ...string) {
	must(0, os.WriteFile(h.path(name), []byte(strings.Join(lines, "\n")), 0o600))
}

// expect compares with a line for each prompt, and the number of damaged rows.
func (h pastHome) expect(host string, want ...string) {
	h.t.Helper()
	reader := script(h.t, `import { conversationsOf } from "./past/finders.ts";`, `
		let [damaged, lines] = [0, []];
		for (const source of [...(await conversationsOf(input, "/p", (count) => (damaged += count))).values()].flat())
			for (const { text, model, folder, isDoubtful, at } of source.prompts())
				if (text) lines.push([source.session, folder ?? source.folder, at / 1000, model?.provider ?? "?", model?.id ?? "?", isDoubtful, text.slice(0, 40)].join(" "));
		return damaged ? [...lines, damaged + " damaged"] : lines;`)
	var got []string
	env := platform.Env{Getenv: func(name string) string { return h.env[name] }}
	if err := run(h.t.Context(), reader, env, deadline, host, &got); err != nil || !slices.Equal(got, want) {
		h.t.Errorf("got %v\n%s\nwant\n%s", err, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func stamp(second int) string { return fmt.Sprintf(`"timestamp":"1970-01-01T00:00:%02d.000Z"`, second) }

func claudePrompt(second int, content, more string) string {
	return `{"type":"user","cwd":"/p",` + stamp(second) + `,"message":{"role":"user","content":` + content + `}` + more + `}`
}

func claudeAnswer(id, more string) string {
	return `{"type":"assistant","message":{"id":"` + id + `","model":"claude-x","content":[]}` + more + `}`
}

const byHuman = `,"origin":{"kind":"human"}`

func TestClaudeCodesPastHasOnlyWhatWasTyped(t *testing.T) {
	t.Parallel()
	h := newPastHome(t)
	h.env["CLAUDE_CONFIG_DIR"] = h.path("moved")
	refusal := `[{"type":"tool_result","tool_use_id":"t","content":"To tell you how to proceed, the user said:\nnot so"}]`
	h.write("moved/projects/x/new.jsonl",
		`{"type":"api-request-route","provider":"bedrock"}`,
		claudePrompt(1, `[{"type":"text","text":"<ide_selection>code</ide_selection>"},{"type":"text","text":"use uv <private>x</private>"}]`, byHuman),
		claudeAnswer("msg_1", ""),
		claudePrompt(2, refusal, ""),
		claudePrompt(3, refusal, `,"userFeedback":"not so","feedbackTyped":true`),
		claudePrompt(4, `"from a schedule"`, `,"origin":{"kind":"cron"}`),
		claudePrompt(5, `"from a script"`, `,"promptSource":"sdk"`),
		`{"type":"attachment","cwd":"/p/sub",`+stamp(6)+`,"attachment":{"type":"queued_command","prompt":"meanwhile","commandMode":"prompt"`+byHuman+`}}`,
		`{"type":"attachment",`+stamp(7)+`,"attachment":{"type":"queued_command","prompt":"a task ended","commandMode":"task-notification"}}`,
		`{"type":"api-request-route","provider":"customEndpoint"}`,
		claudePrompt(8, `"resumed"`, byHuman),
		`{"type":"assistant","message":{"model":"<synthetic>"}}`,
		claudeAnswer("msg_2", ""))
	h.write("moved/projects/x/new/subagents/agent-1.jsonl", claudePrompt(1, `"a task"`, byHuman))
	h.write("moved/projects/x/agent-2.jsonl", claudePrompt(1, `"Warmup"`, `,"isSidechain":true`))
	h.write("moved/projects/x/old.jsonl",
		claudePrompt(10, `"first"`, ""), claudeAnswer("msg_01a", `,"requestId":"req_011"`),
		claudePrompt(11, `"expanded"`, `,"isMeta":true`),
		claudePrompt(12, `"a summary"`, `,"isCompactSummary":true`),
		claudePrompt(13, `"<command-name>/x</command-name> args"`, ""),
		claudePrompt(14, `"[Request interrupted by user]"`, ""),
		claudePrompt(15, `"Implement the following plan: x"`, ""),
		claudePrompt(16, `"a task"`, `,"isSidechain":true`),
		claudePrompt(17, `"second"`, `,"entrypoint":"cli"`), claudeAnswer("msg_vrtx_1", ""),
		claudePrompt(18, `"third"`, ""), claudeAnswer("chatcmpl-1", ""))
	h.expect("claude-code",
		"new /p 1 bedrock claude-x false use uv", "new /p 3 bedrock claude-x false not so", "new /p 5 bedrock claude-x true from a script",
		"new /p/sub 6 bedrock claude-x false meanwhile", "new /p 8 custom endpoint claude-x false resumed",
		"old /p 10 anthropic claude-x if alone first", "old /p 17 vertex claude-x false second", "old /p 18 ? claude-x if alone third")
}

func TestAHugeAndDamagedTranscriptGivesItsPrompts(t *testing.T) {
	t.Parallel()
	h := newPastHome(t)
	file := must(os.Create(h.path(".claude/projects/x/s.jsonl")))
	defer file.Close()
	add := func(line string) { must(file.WriteString(line + "\r\n")) }
	add("\uFEFF" + claudePrompt(1, `"first"`, byHuman))
	// Together these are more than the engine's memory.
	picture := claudePrompt(2, `[{"type":"image","data":"`+strings.Repeat("A", 7<<20)+`"}]`, byHuman)
	for range memoryLimit/len(picture) + 1 {
		add(picture)
	}
	add(claudePrompt(3, `"`+strings.Repeat("long ", maxRowBytes/4)+`"`, byHuman))
	add(`{"type":"user","message":{"content":"cut`)
	add("\x00\xff not JSON")
	add(`{"type":"user","message":7}`)
	add(claudePrompt(4, `"last"`, byHuman))
	add(claudeAnswer("msg_bdrk_1", ""))
	must(file.WriteString(`{"type":"user","mess`))
	h.expect("claude-code", "s /p 1 bedrock claude-x false first", "s /p 4 bedrock claude-x false last", "3 damaged")
}

func TestCodexsPastHasOnlyWhatWasTyped(t *testing.T) {
	t.Parallel()
	h := newPastHome(t)
	h.env["CODEX_HOME"] = h.path("moved")
	meta := func(second int, id, source string) string {
		return `{` + stamp(second) + `,"type":"session_meta","payload":{"id":"` + id + `","cwd":"/p","model_provider":"openai","source":` + source + `}}`
	}
	prompt := func(second int, text string) string {
		return `{` + stamp(second) + `,"type":"event_msg","payload":{"type":"user_message","message":"` + text + `"}}`
	}
	turn := func(folder string) string {
		return `{"type":"turn_context","payload":{"cwd":"` + folder + `","model":"gpt"}}`
	}
	h.write("moved/archived_sessions/rollout-1.jsonl", meta(1, "old", `"cli"`),
		`{"type":"response_item","payload":{"role":"user","content":[{"type":"input_text","text":"AGENTS.md"}]}}`,
		prompt(2, `# Files mentioned by the user:\n\na.txt\n\n## My request for Codex:\nuse uv`), turn("/p"),
		prompt(3, "$pc-save"), turn("/other"), prompt(4, "moved"))
	h.write("moved/sessions/2025/01/02/rollout-2.jsonl", meta(5, "run", `"exec"`), turn("/p"), prompt(6, `check\n\n<stdin>\nlog\n</stdin>`))
	h.write("moved/sessions/2025/01/02/rollout-3.jsonl", meta(7, "child", `{"subagent":"review"}`), turn("/p"), prompt(8, "a task"))
	h.write("moved/sessions/2025/01/02/rollout-4.jsonl")
	h.expect("codex", "old /p 2 openai gpt false use uv", "old /other 4 openai gpt false moved", "run /p 6 openai gpt true check")
}

func TestGeminiCLIsPastHasOnlyWhatWasTyped(t *testing.T) {
	t.Parallel()
	h := newPastHome(t)
	prompt := func(second int, parts, more string) string {
		return fmt.Sprintf(`{"id":"m%d",%s,"type":"user","content":[{"text":%s}]%s}`, second, stamp(second), parts, more)
	}
	const answer = `{"type":"gemini","content":"Done.","model":"flash"}`
	h.write(".gemini/tmp/p/.project_root", "/p\r", "")
	h.write(".gemini/tmp/p/logs.json", "\uFEFF"+`[{"message":"use uv"},{"message":"see @a.txt"},{"message":"refused"},{"message":"/check"}]`)
	h.write(".gemini/tmp/p/chats/session-1.jsonl", `{"sessionId":"s","kind":"main"}`,
		prompt(1, `"<session_context>\nfolders\n</session_context>"`, ""),
		prompt(2, `"use uv"},{"text":"<hook_context>recalled</hook_context>"`, ""), answer,
		prompt(3, `"refused"`, ""),
		prompt(4, `"see @a.txt"},{"text":"\n--- Content from referenced files ---"},{"text":"file"`, `,"displayContent":[{"text":"see @a.txt"}]`), answer,
		prompt(5, `"expanded"`, `,"displayContent":[{"text":"/check"}]`), answer,
		prompt(6, `"I ran the following shell command: ls"`, ""), answer)
	h.write(".gemini/tmp/p/chats/session-2.jsonl", `{"sessionId":"child","kind":"subagent"}`, prompt(7, `"use uv"`, ""), answer)
	h.expect("gemini-cli", "s /p 2 ? flash false use uv", "s /p 4 ? flash false see @a.txt", "s /p 6 ? flash true I ran the following shell command: ls")
}

func TestPisPastDoubtsWhatACommandMayHaveWritten(t *testing.T) {
	t.Parallel()
	h := newPastHome(t)
	prompt := func(second int, content string) string {
		return `{"type":"message",` + stamp(second) + `,"message":{"role":"user","content":` + content + `}}`
	}
	h.write(".pi/agent/settings.json", `{"sessionDir": "~/moved",}`)
	h.write(".pi/agent/prompts/review.md", "---\r\ndescription: use uv, and never pip\r\n---\r\n$1: look for races and leaks\r\n")
	h.write("moved/1.jsonl", `{"type":"session","id":"s","cwd":"/p"}`,
		prompt(1, `"description: use uv, and never pip"`),
		prompt(2, `[{"type":"text","text":"a.go: look for races and leaks"}]`),
		prompt(3, `"<skill name=\"x\" location=\"y\">\nrules\n</skill>"`),
		prompt(4, `"`+strings.Repeat("page ", 300)+`"`),
		`{"type":"custom_message","message":{"role":"user","content":"injected"}}`,
		`{"type":"message","message":{"role":"assistant","provider":"own","model":"m"}}`,
		prompt(5, `"unanswered"`))
	h.expect("pi", "s /p 1 own m if alone description: use uv, and never pip", "s /p 2 own m true a.go: look for races and leaks",
		"s /p 3 own m true <skill name=\"x\" location=\"y\">\nrules\n</sk", "s /p 4 own m true "+strings.Repeat("page ", 8), "s /p 5 ? ? if alone unanswered")
}

func TestOpenCodesDatabaseIsReadOpenOrClosedAndLeftAsItIs(t *testing.T) {
	t.Parallel()
	h := newPastHome(t)
	h.env["XDG_DATA_HOME"] = t.TempDir()
	folder := filepath.Join(h.env["XDG_DATA_HOME"], "opencode")
	must(0, os.Mkdir(folder, 0o700))
	must(0, os.WriteFile(filepath.Join(folder, "opencode-dev.db"), []byte(strings.Repeat("no database ", 100)), 0o600))
	h.write(".config/opencode/opencode.jsonc", `{"command": {"go": {"template": "Deploy $ARGUMENTS"}}} // mine`)
	db := must(sql.Open("sqlite", filepath.Join(folder, "opencode.db")))
	must(db.ExecContext(t.Context(), `PRAGMA journal_mode = WAL;
		CREATE TABLE session(id, parent_id, directory, time_created);
		CREATE TABLE message(id, session_id, time_created, data);
		CREATE TABLE part(id, message_id, data);
		INSERT INTO session VALUES ('s', NULL, '/p', 0), ('child', 's', '/p', 0);
		INSERT INTO message VALUES ('1', 's', 1000, ?1), ('2', 's', 2000, '{"role":'), ('3', 's', 3000, ?1), ('4', 'child', 4000, ?1);
		INSERT INTO part VALUES ('a', '1', '{"type":"text","text":"use uv"}'), ('b', '1', '{"type":"text","text":"a file","synthetic":true}'),
			('c', '1', 'damaged'), ('d', '3', '{"type":"text","text":"Deploy now"}'), ('e', '4', '{"type":"text","text":"a task"}');
		CREATE TABLE session_v2(id, parent_id, directory, time_created);
		CREATE TABLE session_message(id, session_id, type, seq, time_created, data);
		INSERT INTO session_v2 VALUES ('v2', NULL, '/p', 5000);
		INSERT INTO session_message VALUES ('5', 'v2', 'user', 1, 5000, json_object('text', hex(zeroblob(600000)))), ('6', 'v2', 'user', 2, 6000, '{"text":"next page"}'),
			('7', 'v2', 'synthetic', 3, 7000, '{"text":"added"}'), ('8', 'v2', 'assistant', 4, 8000, '{"model":{"providerID":"two","id":"n"}}');`,
		`{"role":"user","model":{"providerID":"one","modelID":"m"}}`))
	want := []string{
		"s /p 1 one m if alone use uv", "s /p 3 one m true Deploy now",
		"v2 /p 5 two n true " + strings.Repeat("0", 40), "v2 /p 6 two n if alone next page", "1 damaged",
	}
	h.expect("opencode", want...)

	must(0, db.Close())
	files := func() map[string]string {
		all := map[string]string{}
		for _, entry := range must(os.ReadDir(folder)) {
			all[entry.Name()] = string(must(os.ReadFile(filepath.Join(folder, entry.Name()))))
		}
		return all
	}
	before := files()
	if h.expect("opencode", want...); !maps.Equal(before, files()) {
		t.Error("the host's files have changed")
	}
}
