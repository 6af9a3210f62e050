//go:build e2e && personal

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var (
	// A step is a command with its output, or a prompt for an agent.
	tutorialStep = regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`\n].*\n)*)|^> (.*)")
	entryID      = regexp.MustCompile(`\b[0-9a-f]{8}\b`)
	// The port is the test's own.
	varying = regexp.MustCompile(`…|17429|\d{4}-\d\d-\d\d`)
)

func TestPersonalServerTutorial(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	delete(o.home.Env, o.world.Prefix+"BRIEF_BYTES")
	delete(o.home.Env, o.world.Prefix+"LEARN")
	o.world.Model.Learner(model.Finds(uvLesson))
	codex := o.with(host.Codex)
	dir, prompts, ids := o.home.Dir, 0, map[string]string{}

	for _, step := range tutorialStep.FindAllStringSubmatch(fileText(t, filepath.Join(sandbox.Root(), "docs", "tutorial.md")), -1) {
		if prompt := step[3]; prompt != "" {
			if prompts++; prompts == 1 {
				mustHave(t, "doctor's word on a Server with no model", o.check("server.extraction")+o.check("server.models"), "the lessons that you keep", "are left out")
				o.world.Open(t, dir).Say(prompt)
				sandbox.Until(t, "the stored prompt", func() bool {
					return strings.Contains(o.home.Run(t, dir, "pcgen", "log").OK(t).Stdout, uvLesson.Quote)
				})
				o.world.Restart() // The reader closes the agent, so "pcgen learn" alone reads the prompt.
				continue
			}
			codex.Run(t, o.home, dir, prompt).OK(t)
			mustHave(t, "what the second agent is given", recalled(world.Turn{Requests: codex.Model.Requests()}), "[constraint] "+uvLesson.Text)
			continue
		}
		command := entryID.ReplaceAllStringFunc(step[1], func(id string) string { return ids[id] })
		output, last, _ := strings.Cut(o.home.Run(t, dir, "/bin/sh", "-ec", command+` 2>&1; printf '\0%s' "$PWD"`).OK(t).Stdout, "\x00")
		dir = last
		for line := range strings.Lines(step[2]) {
			pattern := entryID.ReplaceAllString(varying.ReplaceAllString(regexp.QuoteMeta(strings.TrimSpace(line)), ".*"), "([0-9a-f]{8})")
			if found := regexp.MustCompile(pattern).FindStringSubmatch(output); found == nil {
				t.Errorf("%s does not print %q:\n%s", command, line, output)
			} else if len(found) > 1 {
				ids[entryID.FindString(line)] = found[1]
			}
		}
	}
	mustEqual(t, "prompts in the tutorial", prompts, 2)
}
