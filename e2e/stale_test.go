//go:build e2e

package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const (
	orderRule = "Do not reorder src/chunks.py: its sequence is a wire format"
	cronRule  = "Nightly invoices are sent by jobs/cron.sh"
	nodeRule  = "Node.js serves docs/later.md"

	orderMoved  = "`src/chunks.py` was moved to `lib/pieces.py`"
	cronRemoved = "`jobs/cron.sh` was removed"
)

func commitFiles(t *testing.T, home *sandbox.Home, dir string) {
	t.Helper()
	for _, name := range []string{"src/chunks.py", "lib/plain.py", "jobs/cron.sh", "web/app.ts"} {
		sandbox.Write(t, filepath.Join(dir, name), "the text of "+name+"\n")
	}
	home.Git(t, dir, "add", ".")
	home.Git(t, dir, "commit", "-qm", "Add files")
}

func moveFiles(t *testing.T, home *sandbox.Home, dir string) {
	t.Helper()
	home.Git(t, dir, "mv", "src/chunks.py", "lib/pieces.py")
	home.Git(t, dir, "mv", "web", "front")
	home.Git(t, dir, "rm", "-q", "jobs/cron.sh")
}

func TestALineSaysWhatBecameOfItsFile(t *testing.T) {
	t.Parallel()
	eachBriefed(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		commitFiles(t, w.Home, dir)
		for _, args := range [][]string{{orderRule}, {cronRule}, {nodeRule}, {webRule, "--path", "web"}} {
			w.Pcgen(t, dir, append([]string{"memory", "add"}, args...)...).OK(t)
		}
		moveFiles(t, w.Home, dir)
		chat := w.Open(t, dir)
		first := chat.Say(tidyPrompt, w.Read(dir, "front/app.ts")).Last().Text()
		const staged = " on this branch only (not committed)"
		mustHave(t, "the briefing", first, orderMoved+staged+"] "+orderRule, cronRemoved+staged+"] "+cronRule, "[decision] "+nodeRule)
		if !w.NoToolHooks {
			mustHave(t, "the moved folder's entry", first, "`web/` was moved to `front/`"+staged+", only in web] "+webRule)
		}

		// Git reads this setting only from the home.
		trace := filepath.Join(t.TempDir(), "trace")
		sandbox.Write(t, trace, "")
		w.Home.Git(t, dir, "config", "--global", "trace2.normalTarget", trace)
		defer w.Home.Git(t, dir, "config", "--global", "--unset", "trace2.normalTarget")
		asked := func() int { return strings.Count(sandbox.ReadAll(t, trace), "ls-files -z -- ") }
		turn := chat.Say("may we reorder that sequence?")
		mustEqual(t, "copies of a labelled entry", copies(turn.Last(), orderRule), 1)
		mustEqual(t, "questions to Git in an ordinary turn", asked(), 0)

		w.Home.Git(t, dir, "commit", "-qm", "Move files")
		mustHave(t, "a search", chat.Use("pc_search", object{"query": "nightly invoices"}).Result(), `"stale":"`+cronRemoved+`"`)
		mustEqual(t, "questions to Git after a commit", asked() > 0, true)
	})
}

func TestASureFixLeavesATextThatIsNewerThanTheMove(t *testing.T) {
	t.Parallel()
	s := world.DefaultServer(t)
	p, scope := newPerson(t, s), s.NewScope(t)
	p.run("scope", "--bind", scope).OK(t)
	commitFiles(t, p.home, p.dir)
	moveFiles(t, p.home, p.dir)
	p.home.Run(t, p.dir, "/bin/sh", "-c", "GIT_COMMITTER_DATE=2020-01-02T00:00:00Z git -c user.name=Test -c user.email=test@git.test commit -qm Move").OK(t)
	const ban, undated = "Never bring back src/chunks.py", "Reject whatever imports src/chunks.py"
	p.add(ban)
	s.Remember(t, scope, "decision", undated)
	s.Remember(t, scope, "decision", orderRule+"\n\npcgen1_20200101T000000Z_person")
	mustHave(t, "the sure fixes", p.refused(1, "check", "--fix", "--yes"), "1 fixed and 2 left")
	mustHave(t, "the entries", p.entries(), ban, undated, "Do not reorder lib/pieces.py")
}

func TestASureFixLeavesAnImportedEntryToItsFile(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	commitFiles(t, p.home, p.dir)
	p.commitFiles("AGENTS.md", "- "+orderRule+"\n")
	p.memory("import", "AGENTS.md")
	moveFiles(t, p.home, p.dir)
	p.commitFiles("AGENTS.md", "- Reorder whatever you like\n")
	mustHave(t, "the sure fixes", p.refused(1, "check", "--fix", "--yes"), orderMoved)
	p.memory("import", "--yes", "AGENTS.md")
	mustEqual(t, "the entries", p.entries(), "agent-note: Reorder whatever you like")
}

func TestAPersonChecksMemoryAgainstTheCheckout(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	mustHave(t, "an empty Memory", p.memory("check"), "Checked 0 entries: nothing to fix.")
	commitFiles(t, p.home, p.dir)
	order := p.add(orderRule, "--when", "shuffle")
	p.add(cronRule)
	p.add(nodeRule)
	p.add(webRule, "--path", "web")
	mustHave(t, "a true Memory", p.memory("check"), "Checked 4 entries: nothing to fix.")
	before, savedAt := p.entries(), sandbox.Text(p.json("show", order), "saved_at")

	p.home.Git(t, p.dir, "checkout", "-qb", "topic")
	moveFiles(t, p.home, p.dir)
	p.home.Git(t, p.dir, "commit", "-qm", "Move files")
	mustHave(t, "a fix on a branch", p.refused(1, "check", "--fix", "--yes"), orderMoved+" on this branch only", "3 findings")
	mustEqual(t, "the entries", p.entries(), before)

	p.home.Git(t, p.dir, "checkout", "-q", "-")
	p.memory("check")
	p.home.Git(t, p.dir, "merge", "-q", "topic")
	mustHave(t, "recall", p.run("recall", "may we reorder that sequence?").OK(t).Stdout, "- [decision, "+orderMoved+"] "+orderRule)
	mustHave(t, "recall", p.run("recall", "who sends nightly invoices?").OK(t).Stdout, "- [decision, "+cronRemoved+"] "+cronRule)
	mustHave(t, "a moved file", p.run("recall", "--file", "front/app.ts").OK(t).Stdout, webRule)
	mustHave(t, "a moved folder", p.home.Run(t, filepath.Join(p.dir, "front"), "pcgen", "recall", "pnpm or npm?").OK(t).Stdout, webRule)

	p.add("We squash commits before merging")
	p.add("Squash the commits before a merge.")
	var result any
	sandbox.Must(t, json.Unmarshal([]byte(p.refused(1, "check", "--json")), &result))
	mustHave(t, "the findings", sandbox.JSON(sandbox.Get(result, "findings")), `"kind":"near-duplicate"`, `{"from":"src/chunks.py","reach":"main","to":"lib/pieces.py"}`)
	mustHave(t, "the status", p.run("status").Stdout, "Check    4 findings on 20")
	mustHave(t, "a fix without a terminal", p.refused(2, "check", "--fix"), "--yes")
	mustHave(t, "the sure fixes", p.refused(1, "check", "--fix", "--yes"), "2 fixed and 2 left")
	mustHave(t, "the mended entry", sandbox.JSON(p.json("show", order)), "Do not reorder lib/pieces.py: its", "shuffle", savedAt)
	mustHave(t, "the list", p.memory("list"), "(only in front)")

	python := sandbox.Pinned(t, "server/bin/python")
	walk := p.home.Feed(t, "what?\nk\n1\n", p.dir, python, "-c", "import pty, sys; pty.spawn(sys.argv[1:])", p.home.Program("pcgen"), "memory", "check", "--fix")
	mustHave(t, "the walk", walk.OK(t).Stdout, "(1 of 2) stale: "+cronRemoved, "f  forget it", "pcgen memory restore", "1 fixed, 0 left and 1 that you chose to keep")
	mustEqual(t, "entries on squashing", strings.Count(p.entries(), "quash"), 1)
	p.memory("check")
	mustHave(t, "the status", p.run("status").Stdout, "Check    0 findings on ")
	mustHave(t, "what was kept", p.refused(1, "check", "--all"), cronRemoved)
}
