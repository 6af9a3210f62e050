package installed

import (
	"context"
	"os"

	"pcgen/internal/hosts/host"
)

// LearningCost is what a person agrees to.
const LearningCost = "at most 30 small requests a day, on your own login"

var (
	learningChoiceCommand = Command[None, *bool]("learningChoice")
	chooseLearningCommand = Command[bool, None]("chooseLearning")
)

// LearningChoice is what setup has saved for all hosts, or nil.
func (s Site) LearningChoice(ctx context.Context) (isOn *bool, err error) {
	err = learningChoiceCommand.Run(ctx, s.DefaultCore(), None{}, &isOn)
	return isOn, err
}

// ChooseLearning saves the choice wherever a host may look, since its settings can move the state folder.
func ChooseLearning(ctx context.Context, hosts []host.Host, isOn bool) error {
	var cores []Core
	for _, site := range append(Sites(hosts), Elsewhere(hosts)...) {
		cores = append(cores, site.DefaultCore())
	}
	// A desktop may lack this terminal's XDG_STATE_HOME.
	usual := cores[0]
	usual.Env = usual.Env.With(map[string]string{"XDG_STATE_HOME": ""})
	if _, err := os.Stat(usual.StateDir()); err == nil {
		cores = append(cores, usual)
	}
	saved := map[string]bool{}
	for _, core := range cores {
		if dir := core.StateDir(); !saved[dir] {
			saved[dir] = true
			if err := chooseLearningCommand.Run(ctx, core, isOn, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// LearningOffBy gives a LearningOffBy of templates/runtime/core/settings/learning.ts, or "" while the host learns.
var LearningOffBy = Command[None, string]("learningOffBy")

// WhyNoLearning ends a sentence that says that learning is off, and gives the remedy.
func WhyNoLearning(h host.Host, by string) string {
	variable := h.Variable("LEARN")
	return map[string]string{
		"memory":   "as memory is",
		"outdated": "as the plugin is older than the learner. 'pcgen setup' upgrades it",
		"unasked":  "until you choose. 'pcgen setup --learn' turns it on: " + LearningCost,
		"setup":    "by your choice. 'pcgen setup --learn' turns it on",
		"policy":   "by the policy. Remove 'learn: false' there, and run 'pcgen setup'",
		"variable": "by " + variable + ". Unset that to turn it on",
		"project":  "as this project's files set " + variable + ". Remove it there to turn it on",
		"capture":  "as prompts are not stored. " + h.Variable("CAPTURE_PROMPTS") + "=true stores them",
	}[by]
}
