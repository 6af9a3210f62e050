package memory

import (
	"context"
	"fmt"
	"os"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

// A request holds so much of each text, so many texts or pairs, and so many bytes of them.
const (
	maxAskedLength = 400
	maxAsked       = 20
	maxAskedBytes  = 4000
)

type chosenModel struct {
	Host  string `json:"host"`
	Model struct {
		Provider string `json:"provider,omitempty"`
		ID       string `json:"id"`
	} `json:"model"`
}

// modelOffer has the requests that the model's trial still takes, and those that the day's cap has left.
type modelOffer struct {
	chosenModel
	Trial, Left int
	WhyNot      string
}

type textPair struct {
	Newer string `json:"newer"`
	Older string `json:"older"`
}

type modelQuestion struct {
	Chosen chosenModel `json:"chosen"`
	Texts  []string    `json:"texts,omitempty"`
	Pairs  []textPair  `json:"pairs,omitempty"`
}

type newTriggers struct {
	ID       string `json:"id"`
	Revision *int   `json:"revision"`
	When     string `json:"when"`
}

var (
	catchUpModelCommand = installed.Command[installed.None, modelOffer]("catchUpModel")
	catchUpTrialCommand = installed.Command[chosenModel, installed.None]("catchUpTrial")
	askTriggersCommand  = installed.Command[modelQuestion, []string]("askTriggers")
	askRelationsCommand = installed.Command[modelQuestion, []string]("askRelations")
	saveTriggersCommand = installed.Command[[]newTriggers, int]("saveTriggers")
)

func askedBytes(e Entry) int { return len(OneLine(e.Text, maxAskedLength)) + 20 }

func inRequests[T any](items []T, size func(T) int) (requests [][]T) {
	bytes := 0
	for _, item := range items {
		if last := len(requests) - 1; last < 0 || len(requests[last]) == maxAsked || bytes+size(item) > maxAskedBytes {
			requests, bytes = append(requests, nil), 0
		}
		requests[len(requests)-1], bytes = append(requests[len(requests)-1], item), bytes+size(item)
	}
	return requests
}

func withoutTriggers(entries []checkedEntry) []checkedEntry {
	return slices.DeleteFunc(slices.Clone(entries), func(e checkedEntry) bool { return e.When != "" })
}

// catchUp has the person's model compare entries, into found.Compared, and write missing triggers, once they agree.
func (m Memory) catchUp(ctx context.Context, found toCheck, c *Checked, yes bool) error {
	pairs := slices.DeleteFunc(closePairs(found.Entries), func(p pair) bool { _, isKnown := found.Compared[p.key()]; return isKnown })
	comparisons := inRequests(pairs, func(p pair) int { return askedBytes(p[0]) + askedBytes(p[1]) })
	writings := inRequests(withoutTriggers(found.Entries), func(e checkedEntry) int { return askedBytes(e.Entry) })
	asker, wanted := cli.NewAsker(false), len(comparisons)+len(writings)
	if wanted == 0 || !yes && !asker.CanAsk() {
		return nil
	}
	var offer modelOffer
	if err := catchUpModelCommand.Run(ctx, m.Core, installed.None{}, &offer); err != nil {
		return err
	}
	room := offer.Left - offer.Trial
	if offer.WhyNot == "" && room <= 0 {
		offer.WhyNot = "the day's requests are used up"
	}
	if offer.WhyNot != "" {
		m.Tell("Note: no triggers are written and no contradictions sought, as " + offer.WhyNot + ".")
		return nil
	}
	comparisons = comparisons[:min(len(comparisons), max(room/2, room-len(writings)))]
	writings = writings[:min(len(writings), room-len(comparisons))]
	m.Tell(offerText(offer, comparisons, writings, wanted))
	if !yes && !asker.ConfirmLoss(ctx, "Send them?") {
		return nil
	} else if err := catchUpTrialCommand.Run(ctx, m.Core, offer.chosenModel, nil); err != nil {
		return err
	} else if err := m.compareAll(ctx, offer.chosenModel, comparisons, found.Compared); err != nil {
		return err
	}
	for _, entries := range writings {
		if isAgreed, err := m.writeTriggers(ctx, offer.chosenModel, entries, c, func() bool { return yes || asker.Confirm(ctx, "Save these triggers?") }); err != nil || !isAgreed {
			return err
		}
	}
	return nil
}

func offerText(offer modelOffer, comparisons [][]pair, writings [][]checkedEntry, wanted int) string {
	var work []string
	if count := len(slices.Concat(comparisons...)); count > 0 {
		work = append(work, "look for contradictions in "+cli.Count(count, "pair")+" of entries")
	}
	if count := len(slices.Concat(writings...)); count > 0 {
		work = append(work, "write triggers for "+countEntries(count))
	}
	requests := len(comparisons) + len(writings)
	text := fmt.Sprintf("%s (%s, through %s) can %s.\nThat sends it those entries, in %s on your own login, of the %d that are left today.",
		safetext.Line(offer.Model.ID), safetext.Line(offer.Model.Provider), safetext.Line(offer.Host), cli.List(work, "and"), cli.Count(requests+offer.Trial, "request"), offer.Left)
	if wanted > requests {
		text += fmt.Sprintf(" The rest takes %d more, on another day.", wanted-requests)
	}
	return text
}

func (m Memory) compareAll(ctx context.Context, chosen chosenModel, comparisons [][]pair, verdicts map[string]bool) error {
	progress := cli.NewProgress(os.Stderr, "Comparing", len(comparisons))
	defer progress.End()
	for _, pairs := range comparisons {
		question, relations := modelQuestion{Chosen: chosen}, []string{}
		for _, p := range pairs {
			question.Pairs = append(question.Pairs, textPair{p[0].Text, p[1].Text})
		}
		if err := askRelationsCommand.Run(ctx, m.Core, question, &relations); err != nil {
			return err
		}
		for i, relation := range relations {
			if relation != "" {
				verdicts[pairs[i].key()] = relation == "contradicts"
			}
		}
		progress.Add(1)
	}
	return nil
}

func (m Memory) writeTriggers(ctx context.Context, chosen chosenModel, entries []checkedEntry, c *Checked, agrees func() bool) (isAgreed bool, err error) {
	question, written, triggers := modelQuestion{Chosen: chosen}, []string{}, []newTriggers{}
	for _, e := range entries {
		question.Texts = append(question.Texts, e.Text)
	}
	if err := askTriggersCommand.Run(ctx, m.Core, question, &written); err != nil {
		return false, err
	}
	for i, when := range written {
		if e := entries[i]; when != "" {
			m.Tell(fmt.Sprintf("  %s %s\n    when: %s", e.ShortID(), OneLine(e.Text, 100), OneLine(when, 0)))
			triggers = append(triggers, newTriggers{e.ID, e.Revision, when})
		}
	}
	if len(triggers) == 0 || !agrees() {
		return len(triggers) == 0, nil
	}
	var saved int
	err = saveTriggersCommand.Run(ctx, m.Core, triggers, &saved)
	c.GivenTriggers += saved
	return true, err
}
