//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// An archive that is restored on a Server with a token gives 403 on every change. This way does not.
func TestMemoryMovesToATeamsServer(t *testing.T) {
	t.Parallel()
	mine, team := newPerson(t, world.DefaultServer(t)), newPerson(t, world.Server(t))
	mine.add(tabsDecision)
	mine.add("--pin", "--kind", "my own kind", "Two lines, \"quoted\" & <b>:\n  构 😀")
	mine.memory("forget", mine.add("Given up long ago"))
	mine.add("--kind", "constraint", pnpmEntry)

	exported := mine.memory("export")
	mustHave(t, "the export", exported, `{"format":"pcgen-memory","version":1}`+"\n")
	mustHave(t, "the import", team.home.Feed(t, exported, team.dir, "pcgen", "memory", "import", "-").OK(t).Stdout, "Imported 3 entries.")
	mustEqual(t, "the team's entries", team.entries(), mine.entries())

	id := team.add(tabsDecision)
	team.memory("edit", id, "--text", revisedDecision)
	team.memory("forget", id)
	mustLack(t, "the team's entries", team.entries(), "Indentation")
}

func TestAnImportCanBeRunAgain(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.add("Rule 3 holds.")
	p.memory("forget", p.add("Rule 4 holds."))
	notes := "# Notes\n\n- DB_PASSWORD=k8Zr41mQx\n"
	for i := range 110 {
		notes += fmt.Sprintf("- Rule %d holds.\n", i)
	}
	sandbox.Write(t, filepath.Join(p.dir, "NOTES.md"), notes)

	p.proxy.Forget()
	mustHave(t, "a dry run", p.refused(1, "import", "--dry-run", "NOTES.md"), "NOTES.md:5  [agent-note] Rule 1 holds.",
		"NOTES.md:3: refused, as it holds something private", "Would import 108 entries. Already there: 1. Forgotten earlier: 1. Refused: 1.")
	mustEqual(t, "writes in a dry run", len(p.proxy.Seen("/v1/memory/remember")), 0)

	// The Server saves the 60th, and its answer is lost.
	var writes atomic.Int32
	p.proxy.Inject("/v1/memory/remember", func(w http.ResponseWriter, r *http.Request, forward proxy.Forward) {
		if writes.Add(1) == 60 {
			proxy.Reset(w, r, forward)
		} else {
			proxy.Pass(w, r, forward)
		}
	})
	mustHave(t, "an import that is cut off", p.refused(1, "import", "NOTES.md"), "Imported 59 entries.", "Run the same command again")
	mustHave(t, "the second run", p.refused(1, "import", "NOTES.md"), "Imported 48 entries. Already there: 61.")
	entries := strings.Split(p.entries(), "\n")
	mustEqual(t, "entries on all pages", len(entries), 109)
	mustEqual(t, "the newest", entries[0], "agent-note: Rule 109 holds.")
	p.memory("edit", p.add("Rule 7 holds."), "--text", "Rule 7 holds on weekdays.")
	mustHave(t, "a run after an edit", p.refused(1, "import", "NOTES.md"), "Imported 0 entries.", "Edited since: 1.")
	mustLack(t, "what the Server was sent", sandbox.JSON(p.proxy.Seen("/")), "k8Zr41mQx")
}

func TestAnImportedRuleSaysWhatItsFileSays(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	for name, text := range map[string]string{
		"AGENTS.md": "## Rules\n\n**Don't**\n\n- Push straight to main\n\n## Constraints\n\n- ~~Use Redis~~\n\n" +
			"## Releases\n\nDeploy in this order:\n\n1. Stop the worker\n2. Migrate\n3. Activate the build\n\n" +
			"## Reviews\n\nSkip the review when all of these hold:\n\n- Only docs changed\n- CI is green\n\n" +
			"## Orders\n\n- Orders with status: rejected are retried\n- Receipts are named `<!-- id -->.html`\n",
		"web/AGENTS.md":        "## Rules\n\n<never>\n- Install with yarn\n</never>\n",
		".cursor/rules/db.mdc": "---\nglobs: db/**/*.sql\n---\n- Name every index\n",
	} {
		sandbox.Write(t, filepath.Join(p.dir, name), text)
	}
	mustHave(t, "the import", p.memory("import", "AGENTS.md", "web", ".cursor/rules"), "Imported 7 entries.")

	mustHave(t, "what a file is given", p.run("recall", "--file", "db/1/init.sql").OK(t).Stdout, "Name every index")
	briefing := p.run("recall", "--brief").OK(t).Stdout
	mustHave(t, "the briefing", briefing,
		"[constraint] **Don't** - Push straight to main",
		"Deploy in this order: 1. Stop the worker 2. Migrate 3. Activate the build",
		"Skip the review when all of these hold: - Only docs changed - CI is green",
		"Orders with status: rejected are retried", "`<!-- id -->.html`")
	mustLack(t, "the briefing", briefing, "Redis")
	mustHave(t, "the briefing in a folder", p.inWeb().run("recall", "--brief").OK(t).Stdout, "only in web] never: Install with yarn")
	mustHave(t, "recall", p.run("recall", "Should I name every index?").OK(t).Stdout, "only in db/**/*.sql] Name every index")

	exported, other := p.memory("export", "--format", "markdown"), newPerson(t, world.DefaultServer(t))
	mustHave(t, "the export, read back", p.home.Feed(t, exported, p.dir, "pcgen", "memory", "import", "-").OK(t).Stdout, "Imported 0 entries. Already there: 7.")
	other.home.Feed(t, exported, other.dir, "pcgen", "memory", "import", "-").OK(t)
	mustEqual(t, "another project's export", other.memory("export", "--format", "markdown"), exported)
}

func TestALongFileFloodsNeitherRecallNorTheBriefing(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	p.add("--kind", "constraint", pnpmEntry)
	rules, agreed := "# Project Rules\n\n", "The platform team agreed on these after the outage, and they hold until its review is done:\n\n"
	for i := range 71 {
		agreed += fmt.Sprintf("- Service %d has its own database\n", i+10)
	}
	for i := range 40 {
		rules += fmt.Sprintf("- Rule %d holds%s.\n", i+10, strings.Repeat(" and holds", 20))
	}
	sandbox.Write(t, filepath.Join(p.dir, "rules.md"), rules)
	sandbox.Write(t, filepath.Join(p.dir, "agreed.md"), agreed)

	mustHave(t, "a dry run", p.run("memory", "import", "--dry-run", "rules.md").OK(t).Stderr, "rules.md has more rules than a briefing")
	mustHave(t, "the import", p.memory("import", "rules.md", "agreed.md"), "Imported 42 entries.")
	mustEqual(t, "constraints", p.entries("--kind", "constraint"), "constraint: "+pnpmEntry)
	mustEqual(t, "entries with the lead-in", strings.Count(p.entries(), "after the outage"), 2)
	mustHave(t, "recall", p.run("recall", "Does service 80 have its own database?").OK(t).Stdout, "(part 2 of 2) The platform team", "Service 80 has")
}
