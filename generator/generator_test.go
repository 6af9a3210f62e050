package generator

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pcgen/generator/internal/document"
	"pcgen/generator/internal/plan"
	"pcgen/internal/manifest"
	"pcgen/openapi"
	"pcgen/out/bundles"
)

func mustNew(t testing.TB, contract, policy Input) *Generator {
	t.Helper()
	g, err := New(contract, policy, Saved{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func policyOf(text string) Input { return Input{"policy.yaml", []byte(text)} }

func TestTheDefaultsServeEveryTool(t *testing.T) {
	g := mustNew(t, Input{}, Input{})
	if len(g.Tools()) != 25 || g.Notes() != nil {
		t.Errorf("%d tools, with notes %q", len(g.Tools()), g.Notes())
	}
}

func TestToolDefinitionsKeepToTheirBudget(t *testing.T) {
	// What a host and a provider's format add to each definition.
	const wrapping = 100
	for profile, budget := range map[string]int{"full": 13_000, "core": 4000} {
		size := 0
		for _, tool := range mustNew(t, Input{}, policyOf("profile: "+profile)).plan.Tools {
			shown := document.From(tool.Shown).JSON()
			size += wrapping + len(tool.Name) + len(tool.Description) + len(shown)
			if found := regexp.MustCompile(`"(\$ref|nullable|pattern|maxLength|maxItems|oneOf|anyOf|scope_id|null)"`).FindString(shown); found != "" {
				t.Errorf("%s shows %s", tool.Name, found)
			}
		}
		if size > budget {
			t.Errorf("the %s profile takes %d bytes, over its budget of %d", profile, size, budget)
		}
	}
}

func TestOutputIsTheSameInAnyFolder(t *testing.T) {
	first, _ := mustNew(t, Input{}, Input{}).All()
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", t.TempDir())
	second, err := mustNew(t, Input{"elsewhere.yaml", openapi.Contract}, Input{}).All()
	if err != nil || len(first.Files) == 0 || !maps.EqualFunc(first.Files, second.Files, bytes.Equal) {
		t.Errorf("the two runs differ: %v", err)
	}
}

func TestOpenAPIVersionsGiveTheSameBuild(t *testing.T) {
	policy := fixture(t, "keywords-3.0", "policy")
	older, newer := mustNew(t, fixture(t, "keywords-3.0", "contract"), policy), mustNew(t, fixture(t, "keywords-3.1", "contract"), policy)
	if older.origin.Build != newer.origin.Build {
		t.Error("YAML in 3.0 and JSON in 3.1 give different plugins")
	}
}

func asUTF16(text string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const name = "derived-scopes-and-citations"
	const policy = "profile: core\nguidance:\n  - |\n    Zwei\n    Größen\n"
	contract := string(fixture(t, name, "contract").Data)
	want := mustNew(t, Input{"c", []byte(contract)}, policyOf(policy)).origin
	check := func(variant, contract, policy string) {
		got := mustNew(t, Input{"c", []byte(contract)}, policyOf(policy)).origin
		if got.Build != want.Build || got.ContractHash != want.ContractHash || got.PolicyHash != want.PolicyHash {
			t.Errorf("%s gives another plugin", variant)
		}
	}
	for variant, save := range map[string]func(string) string{
		"a BOM":            func(s string) string { return "\ufeff" + s },
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"UTF-16":           asUTF16,
		"document markers": func(s string) string { return "# note\n---\n" + s + "---\n" },
		"YAML in flow style": func(s string) string {
			tree, _ := document.Parse("", []byte(s))
			return regexp.MustCompile(`([{,])"(\w+)":`).ReplaceAllString(tree.JSON(), "$1$2: ") + " # note\n"
		},
		"JSON with comments and a trailing comma": func(s string) string {
			tree, _ := document.Parse("", []byte(s))
			return "\ufeff// note\r\n" + strings.TrimSuffix(tree.JSON(), "}") + ", /* [ */ } // end"
		},
	} {
		check(variant, save(contract), save(policy))
	}
	check("sections with every line commented out", contract, policy+"settings:\n#  notices: false\ntools:\n  pc_search:\n")
}

func TestAnEmptyPolicyChangesNothing(t *testing.T) {
	want, _ := EffectivePolicy(Input{})
	for _, text := range []string{"\n", "# nothing yet\n", "// nothing yet", "{}", "version: 1", "{version: 1}", "{ # note\n'version': 1 }"} {
		if got, err := EffectivePolicy(policyOf(text)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%q changes the policy: %v", text, err)
		}
	}
}

func TestTheShownPolicyIsAPolicyWithTheSameEffect(t *testing.T) {
	for _, name := range []string{"owned-scopes-and-atomic-memory", "policy-changes", "hostile-text"} {
		contract, policy := fixture(t, name, "contract"), fixture(t, name, "policy")
		shown, err := EffectivePolicy(policy)
		if err != nil {
			t.Fatal(err)
		}
		if mustNew(t, contract, policyOf(string(shown))).origin.Build != mustNew(t, contract, policy).origin.Build {
			t.Errorf("%s: the shown policy gives another plugin", name)
		}
	}
}

func TestWireFactsAreStableAndHoldNoProse(t *testing.T) {
	if again, err := WireFacts(Input{}); err != nil || !bytes.Equal(again, openapi.Contract) {
		t.Errorf("pulling the embedded contract changes it: %v", err)
	}
	got, err := WireFacts(Input{"c.json", []byte(`{"paths": {"/a": {"get": {"summary": "PROSE", "tags": ["PROSE"], "x-samples": "PROSE",
		"responses": {"default": {"description": "PROSE"}}}}}, "openapi": "3.1.0", "components": {"schemas": {"A": {"title": "PROSE",
		"examples": ["PROSE"], "default": {"description": "1.0"}, "properties": {"title": {"description": "PROSE", "enum": ["null"]}}}}}}`)})
	for _, want := range []string{"description: '1.0'", "title:\n          enum: ['null']", "default:\n          description: ''"} {
		if err != nil || bytes.Contains(got, []byte("PROSE")) || !bytes.Contains(got, []byte(want)) {
			t.Errorf("want %q and no prose, got %v:\n%s", want, err, got)
		}
	}
}

func TestAReadToolGivenAnotherOperationBecomesAWrite(t *testing.T) {
	tool := mustNew(t, Input{}, policyOf("tools: {pc_review_list: {operations: [list_memory_changes]}}")).plan.Tool("pc_review_list")
	if !tool.Write || !tool.Asks {
		t.Errorf("write: %v, asks: %v", tool.Write, tool.Asks)
	}
}

func TestAUsersOwnToolKeepsANameThatTheDefaultTookLater(t *testing.T) {
	g := mustNew(t, Input{}, policyOf("profile: core\ntools: {pc_handoff: {description: Get the latest., access: read, operations: [continue_handoff]}}"))
	if tool := g.plan.Tool("pc_handoff"); tool == nil || tool.Asks || tool.Role != "" {
		t.Errorf("the tool is %+v", tool)
	}
}

// The list is apart from the policy, so that a mistake there fails a test.
var neverTools = regexp.MustCompile(`^(approve|reject|revise)_candidate$|^(create|update|set_default)_scope$|_scope_binding$|access|remote_skill|` +
	`^(publish_artifact|update_skill_lifecycle|scan_external_skills|import_external_skill|put_profile_policy|bind_artifact_handle|` +
	`register_source_definition|commit_connector_checkpoint|retry_topic_memory_processing|merge_atomic_memories|restore_atomic_memory|` +
	`create_artifact|replace_artifact)$`)

func TestEveryOperationIsAToolOrForbidden(t *testing.T) {
	var allowed strings.Builder
	operations := mustNew(t, Input{}, Input{}).plan.Operations
	count := 0
	for _, o := range operations {
		entry := fmt.Sprintf("  pc_%s: {description: A tool, operations: [%s]}\n", o.Operation, o.Operation)
		if _, err := EffectivePolicy(policyOf("tools:\n" + entry)); (err != nil) != neverTools.MatchString(o.Operation) {
			t.Errorf("%s: %v", o.Operation, err)
		} else if err == nil {
			allowed.WriteString(entry)
			count++
		}
	}
	added := slices.DeleteFunc(mustNew(t, Input{}, policyOf("tools:\n"+allowed.String())).plan.Tools, func(tool plan.Tool) bool { return tool.Description != "A tool" })
	if len(added) != count || count < 80 {
		t.Errorf("%d of %d allowed operations became tools", len(added), count)
	}
}

func TestHostileTextStaysDataInGoAndMarkdown(t *testing.T) {
	all, err := mustNew(t, fixture(t, "hostile-text", "contract"), fixture(t, "hostile-text", "policy")).All()
	if err != nil {
		t.Fatal(err)
	}
	if file, err := parser.ParseFile(token.NewFileSet(), "", all.Files["routes/routes.go"], 0); err != nil || len(file.Decls) != 4 {
		t.Errorf("the Go package has changed its shape: %v", err)
	}
	for name, data := range all.Files {
		if found := regexp.MustCompile("[^\\\\]</script|[^\\\\]\\[x]|\n\\| \\\\?\\[x|[\x1b\u2028\u202e]").Find(data); found != nil && strings.HasSuffix(name, ".md") {
			t.Errorf("%s holds %q", name, found)
		}
	}
}

func TestOnlyAnInstalledPluginThatRunsInItsHostHasTheLanguages(t *testing.T) {
	t.Parallel()
	g := mustNew(t, Input{}, Input{})
	for host, want := range map[string]bool{"opencode": true, "claude-code": true, "pi": true, "codex": false, "gemini-cli": false} {
		units, err := g.Units(host)
		if err != nil {
			t.Fatal(err)
		}
		if has := len(units[0].Files[manifest.LanguagesFile]) > 0; has != want {
			t.Errorf("%s has the languages: %v", host, has)
		}
	}
	all, err := g.All()
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range all.Files {
		if strings.Contains(name, manifest.LanguagesFile) || bytes.Contains(data, []byte("derselbe")) {
			t.Errorf("%s holds a library's list", name)
		}
	}
}

func TestAPolicyCanDropALocalToolOrTakeItsName(t *testing.T) {
	for policy, calls := range map[string]int{"false": -1, "true": 0, "{description: Count., operations: [get_stats]}": 1} {
		g := mustNew(t, Input{}, policyOf("tools: {pc_prefer: "+policy+"}"))
		got := -1
		if tool := g.plan.Tool("pc_prefer"); tool != nil {
			got = len(tool.Calls)
		}
		if got != calls {
			t.Errorf("with pc_prefer: %s it has %d calls, want %d", policy, got, calls)
		}
	}
}

func TestAPrebuiltBundleServesEveryPlan(t *testing.T) {
	t.Parallel()
	made, err := mustNew(t, fixture(t, "hostile-text", "contract"), fixture(t, "hostile-text", "policy")).Prebuilt()
	if err != nil || len(made) == 0 {
		t.Fatalf("%d bundles: %v", len(made), err)
	}
	for name, code := range made {
		if kept, _ := bundles.FS.ReadFile(name); !bytes.Equal(kept, code) {
			t.Errorf("out/bundles/%s is out of date, or depends on the plan. Run 'make generate'", name)
		}
	}
}

func TestAPluginIsBundledAgainWhenASourceHasChanged(t *testing.T) {
	t.Parallel()
	g := mustNew(t, Input{}, Input{})
	g.emitter.Modules["claude-env.ts"] = []byte(`export const readVariables = async () => ({ A: "a changed source" });`)
	units, err := g.Units("claude-code")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"a changed source", g.origin.Build} {
		if !bytes.Contains(units[0].Files["hooks/register.js"], []byte(want)) {
			t.Errorf("the plugin lacks %q", want)
		}
	}
}
