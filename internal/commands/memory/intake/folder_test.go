package intake

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pcgen/internal/system/process"
)

func TestAFolderMeansItsInstructionsAndRecords(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	write := func(text string, names ...string) {
		for _, name := range names {
			if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
				t.Fatal(err)
			} else if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	git := func(args ...string) {
		if output, err := process.Git(t.Context(), ".", args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	check := func(folder string, files, passedOver []string) {
		t.Helper()
		found, err := Read(t.Context(), []string{folder}, "", coresRule(t))
		var passed []string
		for _, skip := range found.PassedOver {
			passed = append(passed, skip.Place)
		}
		if slices.Sort(passed); err != nil || !slices.Equal(found.Files, files) || !slices.Equal(passed, passedOver) {
			t.Errorf("%s gives %q, passes over %q, and fails with %v", folder, found.Files, passed, err)
		}
	}
	t.Chdir(home)
	write("- A fact\n", "notes/a.md", "notes/deeper/b.md", "project/AGENTS.md")
	t.Chdir("project")
	write("- A fact\n", ".cursor/rules/a.mdc", ".cursorrules", ".github/copilot-instructions.md", "HISTORY.md", "node_modules/x/AGENTS.md")
	write("# Queue\n\nStatus: accepted\n\n## Decision\n\nUse SQS.\n", "docs/queue.md")
	write("caf\xe9", "latin.md")
	write("{\"text\": \"A sample to train on\"}", "data.jsonl")
	if err := os.Symlink("../notes/a.md", "CLAUDE.md"); err != nil {
		t.Fatal(err)
	}
	wanted := []string{".cursor/rules/a.mdc", ".cursorrules", ".github/copilot-instructions.md", "AGENTS.md", "docs/queue.md"}
	check(".", wanted, []string{"CLAUDE.md", "HISTORY.md", "latin.md"})

	git("init", "-q")
	write("ignored\n", ".gitignore")
	git("add", ".")
	write("- A fact\n", "ignored/AGENTS.md", "new/AGENTS.md")
	check(".", wanted, []string{"CLAUDE.md", "HISTORY.md", "latin.md", "new/AGENTS.md"})
	check("new", []string{"new/AGENTS.md"}, nil)
	check("../notes", []string{"../notes/a.md"}, []string{"../notes/deeper/b.md"})
}
