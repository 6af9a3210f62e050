package erase

import (
	"context"
	"maps"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
)

type historyRequest struct {
	Erasure localserver.Erasure `json:"erasure"`
	Sharers []string            `json:"sharers"`
	DryRun  bool                `json:"dryRun"`
}

// inHistory has the starts of the prompts that go from the journal, and the names of branches and the lessons that do.
type inHistory struct {
	Prompts, Branches, Lessons []string
	// Past counts the conversations in the hosts' own files that hold the text.
	Past int
}

// erasableHere is an erasure with its ids' texts, and the waiting prompts that it means.
type erasableHere struct {
	Erasure localserver.Erasure
	Waiting map[string]string
}

var (
	eraseHistoryCommand = installed.Command[historyRequest, inHistory]("eraseHistory")
	erasableHereCommand = installed.Command[localserver.Erasure, erasableHere]("erasableHere")
)

// addHistory lists what the journal and the lessons would lose. A prompt that is listed already is only counted.
func (r *Report) addHistory(ctx context.Context, core installed.Core, found localserver.Findings) error {
	var held inHistory
	if err := eraseHistoryCommand.Run(ctx, core, historyRequest{found.Request, found.Sharers, true}, &held); err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, item := range r.Items {
		if strings.HasSuffix(item.What, "prompt") {
			listed[memory.OneLine(item.Text, maxExcerpt)] = true
		}
	}
	for _, text := range held.Prompts {
		if excerpt := memory.OneLine(text, maxExcerpt); !listed[excerpt] {
			r.Items = append(r.Items, localserver.Item{What: "prompt in the history", Text: text, Excerpt: excerpt})
		}
	}
	for _, branch := range held.Branches {
		r.Items = append(r.Items, localserver.Item{What: "branch in the history", Text: branch, Excerpt: branch})
	}
	for _, lesson := range held.Lessons {
		r.Items = append(r.Items, localserver.Item{What: "lesson", Text: lesson, Excerpt: lesson})
	}
	r.InHistory, r.InHostsFiles = len(held.Prompts), held.Past
	return nil
}

// eraseHere clears the waiting prompts, the journal and the lessons.
func eraseHere(ctx context.Context, core installed.Core, found localserver.Findings) error {
	if err := eraseWaitingCommand.Run(ctx, core, found.Waiting, nil); err != nil {
		return err
	}
	return eraseHistoryCommand.Run(ctx, core, historyRequest{found.Request, found.Sharers, false}, nil)
}

// runHere is for a Server that cannot be erased from. It cleans this machine, and fails all the same, as the text is not gone.
func runHere(ctx context.Context, core installed.Core, o Options) (cli.Result, error) {
	find := func() (localserver.Findings, place, error) {
		var here erasableHere
		err := erasableHereCommand.Run(ctx, core, o.erasure(), &here)
		none := []string{} // --json has empty lists, and never null
		found := localserver.Findings{
			Request: here.Erasure, Waiting: append(none, slices.Sorted(maps.Keys(here.Waiting))...),
			Staying: []localserver.Item{}, Sharers: none, Backups: none, Unreadable: none,
		}
		return found, place{Waiting: here.Waiting}, err
	}
	found, at, err := find()
	if err != nil {
		return nil, err
	}
	r := newReport(found, at, o)
	r.OnlyHere, r.isOfProject = true, false
	if err := r.addHistory(ctx, core, found); err != nil {
		return nil, err
	} else if r.isEmpty() {
		return nil, notPersonal(core)
	} else if o.DryRun {
		return r, notPersonal(core)
	} else if err := confirm(ctx, r, o.Yes); err != nil {
		return r, err
	}
	// The hosts have gone on meanwhile.
	if found, _, err = find(); err != nil {
		return nil, err
	} else if err := eraseHere(ctx, core, found); err != nil {
		return nil, err
	}
	r.Erased = true
	return r, notPersonal(core)
}
