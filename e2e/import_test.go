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
