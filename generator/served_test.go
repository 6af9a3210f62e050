package generator

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pcgen/generator/internal/emit"
	"pcgen/internal/manifest"
)

var noModel = map[string]any{"memory_extraction": false, "handoff_generation": false, "experience_generation": false, "managed_skill_generation": false}

// fitted is what setup makes for a Server with these capabilities.
func fitted(t *testing.T, policy Input, capabilities map[string]any) *Generator {
	t.Helper()
	g, err := New(Input{}, policy, Saved{LeftOut: manifest.LeftOut{Tools: mustNew(t, Input{}, policy).Unserved(capabilities)}})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestWhichToolsAServerGets(t *testing.T) {
	const handoffs, others = "handoff_activate handoff_prepare handoff_finalize handoff_commit ", "experience_generate experience_get skill_generate skill_get "
	shown, err := EffectivePolicy(Input{})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		policy       string
		capabilities map[string]any
		leftOut      string
	}{
		"no model":                {"", noModel, handoffs + others + "review_list review_get"},
		"a copy of the default":   {string(shown), noModel, handoffs + others + "review_list review_get"},
		"no word on a model":      {"", map[string]any{"handoff_generation": nil, "experience_generation": "false"}, ""},
		"no model for Skills":     {"", map[string]any{"managed_skill_generation": false}, "skill_generate skill_get"},
		"the full profile":        {"profile: full", noModel, ""},
		"the core profile":        {"profile: core\ntools: {pc_review_list: true}", noModel, ""},
		"tools that are named":    {"tools: {pc_review_list: true, pc_review_get: {description: Read it.}}", noModel, handoffs + others},
		"tools in the guidance":   {"guidance: [Use pc_review_list and pc_review_get.]", noModel, handoffs + others},
		"no other way to hand on": {"tools: {pc_handoff: false}", noModel, others + "review_list review_get"},
	} {
		g := fitted(t, policyOf(c.policy), c.capabilities)
		if got := strings.ReplaceAll(strings.Join(g.LeftOut(), " "), "pc_", ""); got != strings.TrimSpace(c.leftOut) {
			t.Errorf("%s leaves out %q", name, got)
		}
	}
}

func TestNoFileNamesAToolThatIsLeftOut(t *testing.T) {
	g := fitted(t, Input{}, noModel)
	mention := regexp.MustCompile(`pc_\w+`)
	for _, host := range emit.Hosts() {
		units, err := g.Units(host.Name)
		if err != nil {
			t.Fatal(err)
		}
		for _, unit := range units {
			for name, data := range unit.Files {
				for _, tool := range mention.FindAllString(string(data), -1) {
					if slices.Contains(g.LeftOut(), tool) || tool == "pc_handoff_" {
						t.Errorf("%s of %s names %s", name, host.Name, tool)
					}
				}
			}
		}
	}
}
