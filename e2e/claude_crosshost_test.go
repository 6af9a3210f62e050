//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// One user with both hosts set up in one home, and a clone of one repository for each.
func TestMemoryCrossesHosts(t *testing.T) {
	t.Parallel()
	world.EachOf(t, []host.Kind{host.OpenCode1, host.OpenCode2}, func(t *testing.T, kind host.Kind) {
		opencode := world.New(t, kind, world.Options{})
		claude := opencode.Beside(t, host.ClaudeCode)
		https := world.Remote()
		clones := map[*world.World]string{
			opencode: opencode.Home.Clone(t, https),
			claude:   claude.Home.Clone(t, strings.Replace(https, "https://git.test/", "git@git.test:", 1)),
		}
		for _, way := range []struct {
			from, to           *world.World
			decision, question string
		}{
			{opencode, claude, tabsDecision, tabsQuestion},
			{claude, opencode, portDecision, portQuestion},
		} {
			objective := "Finish what was begun in " + way.from.Name
			chat := way.from.Open(t, clones[way.from])
			use := func(tool string, args object) any { return succeeded(t, chat.Use(tool, args))["data"] }
			use("pc_remember", object{"kind": "decision", "text": way.decision})
			source := sandbox.Get(use("pc_capture_source", object{"content": "We decided that " + way.decision + "."}), "source")
			draft := use("pc_handoff_prepare", object{"objective": objective, "evidence": []object{{"kind": "source", "source_ref": source}}})
			use("pc_handoff_commit", object{"handoff": use("pc_handoff_finalize", object{"draft": draft})})

			chat = way.to.Open(t, clones[way.to])
			mustHave(t, "recall in "+way.to.Name, recalled(chat.Say(way.question)), way.decision)
			mustHave(t, "the Handoff in "+way.to.Name, sandbox.JSON(use("pc_handoff_continue", object{"selection": "latest"})), objective, way.decision)
		}

		// OpenCode also scans Claude Code's skills folder.
		chat := opencode.Open(t, clones[opencode])
		offer := chat.Say("Go on.").Last().Body
		mustLack(t, "what OpenCode offers", offer, ".claude/skills")
		mustEqual(t, "copies of the Skill that it offers", strings.Count(offer, "How to use this project's lasting memory"), 1)
		located := offer
		if !kind.SkillsNeedRipgrep {
			located = chat.Use("skill", object{"id": "project-context"}).Result()
			mustHave(t, "the Skill that OpenCode loads", located, "pc_handoff_commit")
		}
		mustHave(t, "the Skill's place", located, ".config/opencode/skills/project-context")
		opencode.Pcgen(t, clones[opencode], "doctor").OK(t)
	})
}
