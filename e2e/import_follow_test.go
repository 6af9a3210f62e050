//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// commitFiles writes names and texts in turn, and commits all.
func (p person) commitFiles(files ...string) {
	for pair := range slices.Chunk(files, 2) {
		sandbox.Write(p.t, filepath.Join(p.dir, pair[0]), pair[1])
	}
	p.home.Git(p.t, p.dir, "add", "-A")
	p.home.Git(p.t, p.dir, "commit", "-q", "-m", "Change")
}

func (p person) sortedEntries() string {
	return strings.Join(slices.Sorted(strings.SplitSeq(p.entries(), "\n")), "\n")
}

// idOf gives the id of the entry with this text, which may be forgotten.
func (p person) idOf(text string) string {
	for _, entry := range sandbox.List(p.json("list", "--all"), "entries") {
		if sandbox.Text(entry, "text") == text {
			return sandbox.Text(entry, "id")
		}
	}
	p.t.Fatalf("no entry reads %q", text)
	return ""
}

// inTerminal runs a shell line in a terminal, and types the answers.
func (p person) inTerminal(answers, line string) string {
	p.t.Helper()
	return p.home.Feed(p.t, answers, p.dir, sandbox.Pinned(p.t, "server/bin/python"), "-c", "import pty, sys; pty.spawn(sys.argv[1:])", "/bin/sh", "-c", line).OK(p.t).Stdout
}

func queueRecord(status string) string {
	return "# 1. Queue\n\n## Status\n\n" + status + "\n\n## Decision\n\nWe use SQS.\n"
}

func TestAnImportFollowsItsFiles(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	const first = "## Rules\n\n- Use npm\n- Squash every merge\n- Sign commits\n- Tag releases\n- Wrap at 80\n"
	p.commitFiles("AGENTS.md", first, "docs/adr/1.md", queueRecord("Accepted"))
	mustHave(t, "the import", p.memory("import", "."), "Imported 6 entries.")
	npm, squash := p.idOf("Use npm"), p.idOf("Squash every merge")
	mustHave(t, "an entry", p.memory("show", npm), "File   AGENTS.md", "Commit "+p.home.Run(t, p.dir, "git", "rev-parse", "HEAD").Stdout[:12])
	mustEqual(t, "a search for its file", p.memory("search", "AGENTS.md docs adr"), "")
	p.memory("edit", p.idOf("Wrap at 80"), "--text", "Wrap at 100")
	p.memory("forget", p.idOf("Sign commits"))
	mustHave(t, "the same import", p.memory("import", "--yes", "."), "Imported 0 entries. Already there: 4. Forgotten earlier: 1. Edited since: 1.")

	p.commitFiles("AGENTS.md", "## Rules\n\n- Never use npm\n", "docs/adr/1.md", queueRecord("Superseded by 2"))
	mustHave(t, "a script's import", p.memory("import", "."), "Imported 1 entry.", "AGENTS.md no longer says this. Kept, as that needs a yes", "Use npm", "We use SQS")
	before := p.sortedEntries()
	mustHave(t, "a dry run", p.memory("import", "--dry-run", "."), "Would forget 4.")
	mustEqual(t, "the entries after it", p.sortedEntries(), before)
	mustHave(t, "an import with a yes", p.memory("import", "--yes", "."), "Forgot 4.")
	const after = "constraint: Never use npm\nconstraint: Wrap at 100"
	mustEqual(t, "the entries", p.sortedEntries(), after)
	mustLack(t, "the briefing", p.run("recall", "--brief").OK(t).Stdout, "Use npm", "SQS")
	mustHave(t, "an undo", p.memory("import", "--undo"), "Restored 4 entries")
	mustEqual(t, "the entries after it", p.sortedEntries(), before)
	mustHave(t, "a second undo", p.refused(1, "import", "--undo"), "no import to take back")
	p.memory("import", "--yes", ".")

	p.memory("restore", squash)
	mustHave(t, "an import after a person's restore", p.memory("import", "--yes", "."), "Imported 0 entries. Already there: 1.")
	p.memory("forget", squash)
	p.commitFiles("AGENTS.md", first+"- Never use npm\n")
	mustHave(t, "a file that says it again", p.memory("import", "."), "Imported 2 entries. Already there: 1. Forgotten earlier: 2. Edited since: 1.")
	mustEqual(t, "the entry that returned", p.idOf("Use npm"), npm)
	mustEqual(t, "the entries", p.sortedEntries(), "constraint: Never use npm\nconstraint: Tag releases\nconstraint: Use npm\nconstraint: Wrap at 100")
	p.memory("import", "--undo")
	mustEqual(t, "the entries after an undo", p.sortedEntries(), after)
}

func TestOneMemberCannotWipeATeamsRules(t *testing.T) {
	t.Parallel()
	server := world.DefaultServer(t)
	ann, bob, remote := newPerson(t, server), newPerson(t, server), world.Remote()
	ann.dir, bob.dir = ann.home.Clone(t, remote), bob.home.Clone(t, remote)
	pull := func() {
		bob.home.Git(t, bob.dir, "fetch", "-q", ann.dir, "+HEAD:refs/remotes/origin/main")
		bob.home.Git(t, bob.dir, "checkout", "-q", "-B", "main", "origin/main")
	}
	ann.commitFiles("AGENTS.md", "- Use npm\n- Tag releases\n")
	pull()
	ann.memory("import", "AGENTS.md")
	exported := ann.memory("export")
	ann.commitFiles("AGENTS.md", "- Use pnpm\n- Tag releases\n")
	ann.memory("import", "--yes", "AGENTS.md")

	mustHave(t, "an older clone", bob.memory("import", "--yes", "."), "a newer version of its file has dropped it", "Kept, as it may come from a newer commit")
	for _, text := range []string{exported, "- Use npm\n"} {
		bob.home.Feed(t, text, bob.dir, "pcgen", "memory", "import", "--yes", "-").OK(t)
	}
	pull()
	bob.home.Git(t, bob.dir, "switch", "-q", "-c", "work")
	bob.commitFiles("AGENTS.md", "")
	mustHave(t, "an unmerged branch", bob.memory("import", "--yes", "AGENTS.md"), "Kept, as the change is not in origin/main yet")
	mustEqual(t, "the entries", bob.sortedEntries(), "agent-note: Tag releases\nagent-note: Use pnpm")

	ann.home.Git(t, ann.dir, "rm", "-q", "AGENTS.md")
	ann.commitFiles()
	pull()
	mustHave(t, "a file that is gone", bob.memory("import", "--yes", "AGENTS.md"), "Forgot 2.")
}

func TestAnImportInATerminalAsks(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	history := ""
	for i := range 885 {
		history += fmt.Sprintf("- Release %d is out\n", i)
	}
	p.commitFiles("HISTORY.md", history, "AGENTS.md", "- Use npm\n- Tag releases\n", ".gitignore", "venv\n", "docs/guide.md", "Read this.")
	sandbox.Write(t, filepath.Join(p.dir, "venv", "AGENTS.md"), "- Another project's rule")
	sandbox.Write(t, p.home.Path("diary.md"), "- Dear diary")
	sandbox.Must(t, os.Symlink(p.home.Path("diary.md"), filepath.Join(p.dir, "CLAUDE.md")))
	p.commitFiles()

	mustHave(t, "a long file", p.inTerminal("n\n", "pcgen memory import HISTORY.md"), "875 more", "HISTORY.md: 885 [agent-note]", "Import this?", "nothing was imported")
	mustHave(t, "standard input", p.inTerminal("n\n", "echo '- Piped' | pcgen memory import -"), "Piped", "nothing was imported")
	mustHave(t, "a folder of other files", p.refused(2, "import", "docs"), "no instruction file", "docs/guide.md", "name it")
	mustEqual(t, "the entries", p.entries(), "")
	mustHave(t, "a folder", p.inTerminal("\n", "pcgen memory import ."), "HISTORY.md and docs/guide.md", "leads outside: CLAUDE.md", "name it", "Imported 2 entries.", "--undo")
	mustHave(t, "an undo", p.inTerminal("y\n", "pcgen memory import --undo"), "Take the import back?", "Forgot 2 entries")
	mustEqual(t, "the entries after it", p.entries(), "")
	mustHave(t, "a script in a terminal", p.inTerminal("", `said=$(pcgen memory import .); echo "$said"`), "Imported 2 entries.")

	p.commitFiles("AGENTS.md", "- Never use npm\n- Tag releases\n")
	mustHave(t, "a bare Enter", p.inTerminal("\n\n", "pcgen memory import ."), "Use npm", "Forget the 1 entry", "Imported 1 entry.")
	mustHave(t, "the entries after it", p.entries(), "Use npm")
	p.inTerminal("y\n", "pcgen memory import .")
	mustEqual(t, "the entries after a yes", p.sortedEntries(), "agent-note: Never use npm\nagent-note: Tag releases")
}

func TestACheckFindsImportsWhoseFileHasChanged(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.commitFiles("AGENTS.md", "- Use npm\n- Tag releases\n- Sign commits\n- DB_PASSWORD=k8Zr41mQx\n", "web/CLAUDE.md", "- Ship no source map\n")
	p.refused(1, "import", "--kind", "constraint", ".")
	p.memory("forget", p.idOf("Sign commits"))
	p.memory("edit", p.idOf("Tag releases"), "--text", "Tag every release")
	mustHave(t, "a check after the import", p.memory("check"), "nothing to fix")

	p.home.Git(t, p.dir, "mv", "AGENTS.md", "GEMINI.md")
	p.commitFiles()
	mustHave(t, "a check after a rename", p.memory("check"), "nothing to fix")
	p.home.Git(t, p.dir, "rm", "-q", "web/CLAUDE.md")
	p.commitFiles("GEMINI.md", "- Prefer pnpm\n- Tag releases\n- Sign commits\n", "web/app.ts", "")
	found := p.refused(1, "check")
	mustHave(t, "a check after changes", found, "changed-import: GEMINI.md has 1 new entry, and no longer says 1", "Use npm", "web/CLAUDE.md is gone", "2 findings")
	p.refused(1, "check", "--fix", "--yes")
	mustHave(t, "the entries after fixes that ask nothing", p.entries(), "Use npm")
	mustHave(t, "the fixes", p.inTerminal("i\ny\ny\ni\ny\n", "pcgen memory check --fix"), "2 fixed")
	mustEqual(t, "the entries", p.sortedEntries(), "constraint: Prefer pnpm\nconstraint: Tag every release")
	mustHave(t, "a check after them", p.memory("check"), "nothing to fix")
}

func TestAnImportMendsWhatTheLastReleaseMisread(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.home.Link(t, "released", sandbox.Pinned(t, releasedProgram))
	released := func(args ...string) { p.home.Run(t, p.dir, "released", append([]string{"memory"}, args...)...).OK(t) }
	const rules = "## Rules\n\n**Don't**\n\n- Push straight to main\n- Skip tests\n\n## Constraints\n\n- ~~Use Redis~~\n- Tag releases\n\n" +
		"## Releases\n\nDeploy in this order:\n\n1. Stop the worker\n2. Migrate\n"
	p.commitFiles("AGENTS.md", rules)
	released("import", "AGENTS.md")
	released("add", "Migrate")
	released("edit", p.idOf("Skip tests"), "--text", "Don't Skip tests")

	mustHave(t, "a script's import", p.memory("import", "AGENTS.md"), "An earlier pcgen read this from AGENTS.md", "[constraint] Push straight to main", "--yes")
	mustHave(t, "the entries after it", p.entries(), "constraint: Push straight to main")
	p.memory("import", "--yes", "AGENTS.md")
	mustEqual(t, "the entries", strings.Join(slices.Sorted(strings.SplitSeq(strings.NewReplacer("\n-", " -", "\n1", " 1", "\n2", " 2").Replace(p.entries()), "\n")), "\n"),
		"agent-note: Releases: Deploy in this order: 1. Stop the worker 2. Migrate\nconstraint: **Don't** - Push straight to main - Skip tests\n"+
			"constraint: Don't Skip tests\nconstraint: Tag releases\ndecision: Migrate")
	p.commitFiles("AGENTS.md", strings.Replace(rules, "- Tag releases\n", "", 1))
	mustHave(t, "an entry that it had read well", p.memory("import", "--yes", "AGENTS.md"), "no longer says this", "Tag releases", "Forgot 1.")
}

func TestALineThatTheLastReleaseReadFromSeveralFilesHoldsForEach(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.home.Link(t, "released", sandbox.Pinned(t, releasedProgram))
	p.commitFiles("api/AGENTS.md", "- Lint first\n- Sign commits\n", "web/AGENTS.md", "- Lint first\n", "AGENTS.md", "- Sign commits\n")
	files := []string{"api/AGENTS.md", "web/AGENTS.md", "AGENTS.md"}
	p.home.Run(t, p.dir, "released", append([]string{"memory", "import"}, files...)...).OK(t)
	p.memory(append([]string{"import", "--yes"}, files...)...)
	mustHave(t, "the entries", p.memory("list"), "Lint first  (only in api)", "Lint first  (only in web)", "Sign commits  (only in api)", "Sign commits\n")
	mustHave(t, "the same import", p.memory(append([]string{"import", "--yes"}, files...)...), "Imported 0 entries. Already there: 4.")
}

func TestAnImportReadsAsGitHubDoes(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.commitFiles(
		"bans.md", "## Rules\n\n**Avoid**\n\n- Globals\n\n## Constraints\n\nDO NOT\n\n- Force a push\n\n## Notes\n\n<details>\n<summary>Deprecated</summary>\n\n- Return Result<Order>\n\n</details>\n",
		"tasks.md", "+++\ntitle = \"Front\"\n+++\n\n## Next steps\n\n- [x] Ship the beta\n- [ ] Ship \x1b[31mthe release\x1b[0m\n",
		"facts.txt", "The gateway has port 7001.\nThe worker has port 7002.\n",
		"paths.md", "---\npaths:\n  - api/**/*.go\n---\n- Wrap errors <private>a <private>b</private> SALARY-90000 </private>\n")
	p.memory("import", "bans.md", "tasks.md", "facts.txt", "paths.md")
	listed := p.memory("list")
	mustHave(t, "the entries", listed, "**Avoid** - Globals", "DO NOT - Force a push", "Deprecated: Return Result<Order>", "  Ship the release\n",
		"  The gateway has port 7001.\n", "  The worker has port 7002.\n", "Wrap errors  (only in api/**/*.go)")
	mustLack(t, "the entries", listed, "Front", "beta", "31m", "SALARY")
	sandbox.Must(t, syscall.Mkfifo(filepath.Join(p.dir, "pipe.md"), 0o600))
	mustHave(t, "a pipe", p.refused(2, "import", "pipe.md"), "pipe.md is not a regular file")
}
