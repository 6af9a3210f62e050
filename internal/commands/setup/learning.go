package setup

import (
	"context"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
)

const learningQuestion = "\npcgen can now learn from what you type, so that you need not correct an agent twice.\n" +
	"For that it sends your typed words again to the provider that you typed them to, in\n" + installed.LearningCost + ".\n" +
	"Turn learning on? [y/N] "

// isNewHome tells that no pcgen has been set up here, not even one that was uninstalled or came with dotfiles.
func isNewHome() bool {
	return len(everyPlugin(nil)) == 0 && !slices.ContainsFunc(installed.Sites(hosts.All()), installed.Site.HasBackups)
}

// settleLearning saves the choice that is given. Without one, a home that has none gets it once a plugin could learn:
// a new home learns, and any other is asked, as earlier releases promised to send prompts to the Server alone.
func (s *Summary) settleLearning(ctx context.Context, isOn *bool, isNew bool) (err error) {
	plugins := s.plugins()
	var saved *bool
	if len(plugins) > 0 {
		if saved, err = plugins[0].site.LearningChoice(ctx); err != nil {
			return err
		}
	}
	switch {
	case isOn != nil || saved != nil || len(plugins) == 0:
	case isNew:
		isOn = new(true)
	case !s.DryRun && slices.ContainsFunc(plugins, func(p *pluginReport) bool { return p.mayLearn }):
		isOn = askToLearn(ctx)
	}
	if isOn == nil {
		isOn = saved
	} else if !s.DryRun {
		err = saveLearning(ctx, *isOn)
		s.needsRestart = *isOn && (saved == nil || !*saved)
	}
	for _, p := range plugins {
		p.isUnasked = isOn == nil || err != nil
		p.Learn = p.mayLearn && !p.isUnasked && *isOn
	}
	return err
}

func saveLearning(ctx context.Context, isOn bool) error {
	if err := installed.ChooseLearning(ctx, hosts.All(), isOn); err != nil {
		return problem.Errorf("the choice about learning was not saved: %w", err).WithRemedy("Make pcgen's state folder writable, and run this again")
	}
	return nil
}

// askToLearn gives nil when nobody answers.
func askToLearn(ctx context.Context) *bool {
	asker := cli.NewAsker(false)
	for question := learningQuestion; asker.CanAsk(); question = "Type y or n: " {
		switch answer, ok := asker.Ask(ctx, question); {
		case !ok:
			return nil
		case slices.Contains([]string{"y", "yes", "", "n", "no"}, answer):
			return new(answer == "y" || answer == "yes")
		}
	}
	return nil
}

// learningRow is for the closing lines. prefix starts the names of the plugin's variables.
func (p *pluginReport) learningRow(prefix string) string {
	const sends = "typed words go again to the provider that you typed them to, in\n" + installed.LearningCost + "."
	switch {
	case p.Learn:
		return "On. To find rules and corrections, " + sends + "\n'pcgen setup --learn=false' stops that for all hosts, and " + prefix + "LEARN=false for one."
	case !p.CapturePrompts:
		return "Off, as prompts are not stored."
	case !p.mayLearn:
		return "Off, by the policy."
	case p.isUnasked:
		return "Off until you choose. With 'pcgen setup --learn', pcgen finds rules and corrections:\n" + sends
	}
	return "Off. 'pcgen setup --learn' turns it on."
}
