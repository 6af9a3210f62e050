package doctor

import (
	"context"
	"fmt"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/system/safetext"
)

const settingPrefix = "POWERCONTEXT_SERVER_"

func (c *connection) seeLog() string {
	if c.isOwn {
		return "see 'pcgen server logs'"
	}
	return "see the Server's log"
}

// set is the fix that gives the Server a setting which needs no migration.
func (c *connection) set(setting string) string {
	if c.isOwn {
		return "Run 'pcgen server start --set " + setting + "'"
	}
	return "Restart the Server with " + settingPrefix + setting
}

// addModel is the fix for a Server without one. Setting its variable would leave a Server that no longer starts.
func (c *connection) addModel() string {
	const start = "'pcgen server start --model NAME', with OPENAI_API_KEY or ANTHROPIC_API_KEY set, or with --model-url URL for a local model."
	switch {
	case c.isOwn:
		return "If you want that, run " + start
	case c.canBeTakenOver:
		return "If you want that, stop this Server and run 'pcgen setup --start-server', which takes over its data. Then run " + start
	}
	return "If you want that, ask whoever runs the Server. Its database must be migrated first, as \"A team's Server\" in pcgen's docs/reference/server.md shows."
}

func (c *connection) unblockExtraction() string {
	return "First " + c.seeLog() + ". If its model works, one Source may be too long, which stops its Scope for good. " +
		c.set("RUNTIME_ATOMIC_MEMORY_INPUT_TOKENS_LIMIT=250000") + " to get it through."
}

// matching tells whether entries are found by their meaning, and whether the embedder keeps up.
func (c *connection) matching(ctx context.Context) Check {
	const id = "server.matching"
	if c.can.SearchModes == nil {
		return Skip(id, "the Server does not say how it matches").Quiet()
	} else if !slices.Contains(c.can.SearchModes, "vector") {
		detail := "by words: a prompt must share one with an entry"
		if c.isOwn {
			detail += ". 'pcgen server start --embeddings NAME' adds meaning"
		}
		return Pass(id, detail)
	}
	switch isLate, isDown := c.tryEmbedder(ctx); {
	case isDown && c.isOwn:
		return Fail(id, embedderDown, "Start the embedder, or mend its key. To do without it, run 'pcgen server start --embeddings none'.")
	case isDown:
		return Fail(id, embedderDown, "Start the embedder, or mend its key.")
	case isLate:
		return Warn(id, "embeddings time out, so recall falls back to words", c.set("RUNTIME_RECALL_EMBEDDING_TIMEOUT_SECONDS=2.5")+", or use a faster embedder.")
	}
	return Pass(id, "by meaning and by words")
}

// recall warns of a release that recalls less, which nothing else would show.
func (c *connection) recall(release string) []Check {
	if !localserver.IsRecallWeak(release) {
		return nil
	}
	fix := "Ask whoever runs the Server to upgrade it, and then run 'pcgen setup --from-server'."
	if c.isOwn {
		fix = run("pcgen server upgrade")
	}
	return []Check{Warn("server.recall", localserver.WeakRecall(release), fix)}
}

const embedderDown = "the Server's embedder does not answer, so nothing can be saved, and recall falls back to words"

// failingExtraction is the code of the Server's last extraction, if that failed.
func (c *connection) failingExtraction() string {
	seen := c.can.Extraction.Observation
	if !seen.LastFailure.At.After(seen.LastSuccess) {
		return ""
	}
	return fmt.Sprintf("%.64s", safetext.Line(c.HideToken(seen.LastFailure.Code)))
}

// extraction tells whether captured prompts ever become Memory.
func (c *connection) extraction(ctx context.Context) Check {
	const (
		id       = "server.extraction"
		stored   = "prompts are stored but never become Memory"
		schedule = "RUNTIME_MEMORY_SCHEDULE_SECONDS=60"
	)
	captures, flushes := len(c.users) == 0, false
	for _, user := range c.users {
		plugin := user.Plugin.inUse()
		captures = captures || plugin == nil || plugin.CapturePrompts
		flushes = flushes || plugin != nil && plugin.FlushOnCapture
	}
	learns := func(user Installation) bool {
		var offBy string
		return installed.LearningOffBy.Run(ctx, user.core, installed.None{}, &offBy) == nil && offBy == ""
	}
	background := c.can.Extraction.Background
	switch {
	case !captures:
		return Skip(id, "prompts are not captured").Quiet()
	case background.Location == "external":
		return Skip(id, "a separate worker turns prompts into Memory, and the Server cannot see its settings")
	case isFalse(c.can.MemoryExtraction) && slices.ContainsFunc(c.users, learns):
		return Pass(id, "the Server has no model, so prompts become Memory through the lessons that you keep")
	case isFalse(c.can.MemoryExtraction):
		return Warn(id, stored+": the Server has no model. What pc_remember saves is recalled all the same", c.addModel())
	case c.failingExtraction() != "":
		return Warn(id, "the Server's last try to turn prompts into Memory failed ("+c.failingExtraction()+")", c.unblockExtraction())
	case flushes:
		return Pass(id, "each prompt is turned into Memory after it is captured")
	case background.Automatic == nil:
		return Skip(id, "the Server has a model, but does not say whether it has a schedule ("+settingPrefix+schedule+")")
	case !*background.Automatic:
		fix := c.set(schedule)
		if len(c.users) > 0 {
			fix += ", or set " + c.users[0].Host.Variable("FLUSH_ON_CAPTURE") + "=true"
		}
		return Warn(id, stored+": the Server has a model but no schedule", fix+".")
	}
	return Pass(id, "the Server turns prompts into Memory on its schedule")
}

func (c *connection) models() Check {
	const id = "server.models"
	can := c.can
	var lacking []string
	for feature, has := range map[string]*bool{"Handoffs": can.HandoffGeneration, "Experiences": can.ExperienceGeneration, "Skills": can.SkillGeneration} {
		if isFalse(has) {
			lacking = append(lacking, feature)
		}
	}
	if len(lacking) == 0 {
		return Pass(id, "the Server has a model for Handoffs, Experience and Skills")
	}
	slices.Sort(lacking)
	detail := "the Server has no model to draft " + cli.List(lacking, "or")
	offersThem := func(user Installation) bool { return user.generator == nil || len(user.generator.LeftOut()) == 0 }
	if len(c.users) > 0 && !slices.ContainsFunc(c.users, offersThem) {
		return Pass(id, detail+", so the tools for that are left out")
	}
	return Warn(id, detail+". The agent can write a Handoff without one", c.addModel())
}

func isFalse(value *bool) bool { return value != nil && !*value }
