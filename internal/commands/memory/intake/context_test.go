package intake

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func readOne(t *testing.T, name, text, kind string) Found {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	found, err := Read(t.Context(), []string{name}, kind, coresRule(t))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func textsOf(found Found) (texts []string) {
	for _, entry := range found.Entries {
		texts = append(texts, strings.Join(entry.Paths, " ")+entry.Text)
	}
	return texts
}

func services(count int) (lines string) {
	for i := range count {
		lines += fmt.Sprintf("- Service %d has its own database\n", i+10)
	}
	return lines
}

func TestContextIsRepeatedInFewEntries(t *testing.T) {
	t.Chdir(t.TempDir())
	for above, repeated := range map[string]string{
		"The platform team agreed on these after the outage in March, and they hold until its review is done:\n": "outage in March",
		"# Platform\n": "Platform",
		"# What the platform team agreed after the outage\n": "after the outage",
		"---\nglobs: platform/**\n---\n":                     "platform/**",
	} {
		texts := textsOf(readOne(t, "a.md", above+services(71), ""))
		if len(texts) != 2 || !all(texts, func(text string) bool { return strings.Contains(text, repeated) }) || strings.Count(fmt.Sprint(texts), "Service") != 71 {
			t.Errorf("%q above 71 items gives %q", above, texts)
		}
	}
}

func TestAFileMakesNoMoreConstraintsThanABriefingHolds(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		above, kind, want string
		count, warnings   int
	}{
		{"# Project Rules\n", "", "constraint", 40, 0},
		{"# Project Rules\n", "", "agent-note", 200, 1},
		{"# Project Rules\n", "constraint", "constraint", 200, 0},
		{"# Project memory\n## constraint\n", "", "constraint", 200, 0},
	} {
		found := readOne(t, "a.md", c.above+services(c.count), c.kind)
		if len(found.Entries) != c.count || len(found.Warnings) != c.warnings || !all(found.Entries, func(e Entry) bool { return e.Kind == c.want }) {
			t.Errorf("%+v gives %+v", c, found)
		}
	}
}

func TestALongDecisionKeepsItsStepsWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	steps := strings.ReplaceAll(services(60), "- ", "1. ")
	texts := textsOf(readOne(t, "a.md", "# Split\n## Status\nAccepted\n## Decision\nIn this order:\n"+steps+"\nAnn will lead the work.\n", ""))
	if len(texts) != 1 || !strings.HasSuffix(texts[0], "60. Service 69 has its own database\n(a.md has the rest.)") {
		t.Errorf("got %q", texts)
	}
}

func TestPathsStartAtTheCheckoutsTop(t *testing.T) {
	top := t.TempDir()
	for _, dir := range []string{".git", "web"} {
		if err := os.Mkdir(filepath.Join(top, dir), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(top, "web"))
	for _, c := range []struct{ name, globs, want string }{
		{"AGENTS.md", "", "web/"},
		{filepath.Join(top, "api/v2/CLAUDE.md"), "", "api/v2/"},
		{".claude/CLAUDE.md", "", "web/"},
		{".cursor/rules/a.mdc", "*.ts, src/**, web/e2e/**", "web/**/*.ts web/src/** web/e2e/**"},
		{"../.cursor/rules/a.mdc", "*.ts", "*.ts"},
		{"../.claude/CLAUDE.md", "", ""},
		{"../.github/copilot-instructions.md", "", ""},
		{"../docs/agents.md", "", ""},
		{filepath.Join(t.TempDir(), "elsewhere/AGENTS.md"), "", ""},
	} {
		if got := readOne(t, c.name, "---\nglobs: "+c.globs+"\n---\n- Be brief\n", "").Entries[0].Paths; strings.Join(got, " ") != c.want {
			t.Errorf("%s is limited to %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPlainTextMayHaveAFactOnEachLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string][]string{
		"We use pnpm.\nStaging is on port 7001.\n\nAnn owns billing.": {"We use pnpm.", "Staging is on port 7001.", "Ann owns billing."},
		"We use pnpm\nStaging is on port 7001":                        {"We use pnpm", "Staging is on port 7001"},
		"Never run the migration on the\nProduction database.":        {"Never run the migration on the Production database."},
		"DO NOT EVER\nPush to main\nSkip the hooks":                   {"DO NOT EVER Push to main Skip the hooks"},
		"Verboten\nAuf main pushen":                                   {"Verboten Auf main pushen"},
		"Never do any of this.\n\nPush to main.\nSkip the hooks.":     {"Never do any of this.\n- Push to main.\n- Skip the hooks."},
	} {
		if got := textsOf(readOne(t, "facts.txt", text, "")); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
