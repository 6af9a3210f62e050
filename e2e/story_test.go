//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/world"
)

func TestTheNextConversationIsToldOnlyWhatIsTrue(t *testing.T) {
	t.Parallel()
	eachBriefed(t, func(t *testing.T, w *world.World) {
		const (
			ban, wire         = "Never push straight to main", "Do not reorder src/chunks.py"
			npm, pnpm         = "Install packages with npm", "Install packages with pnpm, never npm"
			friday, monday    = "Releases go out on Fridays", "Releases go out on Mondays, since support rests at weekends"
			task, next        = "Split the chunk writer", "Merge the branch split-writer"
			prompt, otherTask = "Install the packages, reorder the chunks and prepare the releases", "Write the refund consumer"
		)
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		rules := func(install string) string {
			return "# Shop\n\n## Rules\n\n- " + strings.Join([]string{ban, install, friday, wire}, "\n- ") + "\n"
		}
		handOff := func(objective, step string) model.Step {
			return model.Call("pc_handoff", object{"objective": objective, "state": "It is half done.", "next_step": step})
		}
		p.git("branch", "-M", "main")
		p.commitFiles("docs/rules.md", rules(npm), "src/chunks.py", "CHUNKS = [1, 2]\n")
		p.memory("import", "--yes", "docs/rules.md")

		// One rule changes in a conversation, and another in the file.
		turn := w.Open(t, p.dir).Say("From now on we release on Mondays.",
			model.Call("pc_remember", object{"kind": "constraint", "text": monday, "replaces": "Shop: " + friday}), handOff(otherTask, "Store the key"))
		mustHave(t, "the first conversation", recalled(world.Turn{Requests: turn.Requests[:1]}), ban, npm, friday, wire)
		succeeded(t, turn)
		p.commitFiles("docs/rules.md", rules(pnpm))
		p.memory("import", "--yes", "docs/rules.md")

		// A branch moves a file, hands off, and is merged.
		p.git("switch", "-qc", "split-writer")
		p.git("mv", "src/chunks.py", "src/pieces.py")
		p.git("commit", "-qm", "Rename")
		succeeded(t, w.Open(t, p.dir).Say("Hand this off.", handOff(task, next)))
		mustHave(t, "the briefing before the merge", p.run("recall", "--brief").OK(t).Stdout, task, next)
		p.git("switch", "-q", "main")
		p.git("merge", "-q", "--squash", "split-writer")
		p.git("commit", "-qm", "Split the writer")
		p.git("branch", "-qD", "split-writer")

		told := recalled(w.Open(t, p.dir).Say(prompt))
		mustHave(t, "the next conversation", told, ban, pnpm, monday, otherTask, "`src/chunks.py` was moved to `src/pieces.py`] ")
		mustLack(t, "the next conversation", told, npm, friday, task, next, "this branch only")
		mustEqual(t, "its rules:\n"+told, strings.Count(told, "\n- [constraint"), 4)
	})
}
