package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Options are the command's flags. Keep and Drop hold ids, or "all".
type Options struct {
	Keep, Drop []string
	// MayDraw is false for --json.
	MayDraw bool
}

// Decided is the result of a review that has decided something.
type Decided struct {
	Decisions []Decision `json:"decisions"`
	// skipped counts those that the screen has left.
	skipped int
}

func (d Decided) Print(w io.Writer) {
	for _, one := range d.Decisions {
		one.Print(w)
	}
	if d.skipped > 0 {
		cli.Printf(w, "%d left for later.\n", d.skipped)
	}
}

// Run decides what the options name. If they name nothing, it opens the screen, or lists what waits.
func Run(ctx context.Context, m memory.Memory, o Options) (cli.Result, error) {
	ticker := cli.NewTicker(os.Stderr)
	cli.Printf(ticker, "Reading what waits")
	waiting, err := coreDesk{ctx, m.Core}.waiting()
	ticker.End()
	switch {
	case err != nil:
		return nil, err
	case len(o.Keep)+len(o.Drop) > 0:
		return decideNamed(ctx, m, waiting, o)
	case o.MayDraw && len(waiting.items()) > 0 && cli.IsTerminal(os.Stdin) && cli.IsTerminal(os.Stdout) && os.Getenv("TERM") != "dumb":
		return decideOnScreen(ctx, m, waiting)
	}
	tellOf(m, waiting)
	return waiting, nil
}

func decideOnScreen(ctx context.Context, m memory.Memory, waiting Waiting) (cli.Result, error) {
	s := newScreen(coreDesk{ctx, m.Core}, waiting)
	s.hasColour = os.Getenv("NO_COLOR") == ""
	_, err := tea.NewProgram(s, tea.WithContext(ctx), tea.WithoutSignalHandler()).Run()
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	warnOfLimits(ctx, m, s.decisions)
	return Decided{s.decisions, s.left()}, err
}

func decideNamed(ctx context.Context, m memory.Memory, waiting Waiting, o Options) (cli.Result, error) {
	choices, err := choose(waiting, o)
	if err != nil {
		return nil, err
	}
	done, err := carryOut(ctx, coreDesk{ctx, m.Core}, choices)
	warnOfLimits(ctx, m, done)
	if left := len(waiting.Candidates) - countCandidates(choices); left > 0 && slices.Contains(slices.Concat(o.Keep, o.Drop), all) {
		m.Tell(fmt.Sprintf("Note: \"all\" means your lessons, and leaves %s on the Server. 'pcgen review' shows the ids.", cli.Count(left, "Candidate")))
	} else if len(choices) == 0 {
		m.Tell("No lesson waits.")
	}
	return Decided{Decisions: done}, err
}

func tellOf(m memory.Memory, waiting Waiting) {
	if waiting.Incomplete != "" {
		m.Tell("Warning: only your lessons could be read: " + waiting.Incomplete)
	}
	switch {
	case len(waiting.items()) > 0:
		m.Tell("'pcgen review --keep ID' or '--drop ID' decides on one.")
	case waiting.Incomplete != "":
		m.Tell("No lesson waits.")
	default:
		m.Tell("Nothing waits for review.")
	}
}

// warnOfLimits says when what was kept no longer fits what a conversation is given.
func warnOfLimits(ctx context.Context, m memory.Memory, done []Decision) {
	for _, one := range slices.Backward(done) {
		if one.Excess != "" {
			m.Tell("Warning: " + safetext.Line(one.Excess))
			break
		}
	}
	if slices.ContainsFunc(done, func(d Decision) bool { return d.Outcome == "kept" && d.Entry.Kind == "constraint" }) {
		m.WarnOfCeiling(ctx)
	}
}

// Complete gives a shell the ids that start so, each with its text. A failure gives none.
func Complete(ctx context.Context, m memory.Memory, prefix string) (ids []string) {
	waiting, _ := coreDesk{ctx, m.Core}.waiting()
	for _, one := range waiting.items() {
		ids = append(ids, shortID(one.id())+"\t"+safetext.Line(memory.OneLine(one.gist(), 60)))
	}
	return slices.DeleteFunc(append(ids, all+"\tevery lesson"), func(id string) bool { return !strings.HasPrefix(id, prefix) })
}

const all = "all"

type choice struct {
	item
	action action
}

func countCandidates(choices []choice) (count int) {
	for _, one := range choices {
		if _, ok := one.item.(Candidate); ok {
			count++
		}
	}
	return count
}

// choose finds every id before anything is changed. "all" is each lesson that no id names.
// It leaves the Candidates, which are the whole team's, and on which no decision can be taken back.
func choose(waiting Waiting, o Options) (choices []choice, err error) {
	if slices.Contains(o.Keep, all) && slices.Contains(o.Drop, all) {
		return nil, problem.BadInput(errors.New("--keep and --drop cannot both be all")).WithRemedy("Give ids to one of them.")
	}
	var ofTheRest func(item) action
	named := map[string]action{}
	for at, start := range slices.Concat(o.Keep, o.Drop) {
		actionFor := keeping
		if at >= len(o.Keep) {
			actionFor = dropping
		}
		if start == all {
			ofTheRest = actionFor
			continue
		}
		one, err := waiting.find(start)
		if err != nil {
			return nil, err
		}
		if earlier, ok := named[one.id()]; ok && earlier != actionFor(one) {
			return nil, problem.BadInput(fmt.Errorf("both --keep and --drop name %s", shortID(one.id()))).WithRemedy("Leave it out of one.")
		}
		named[one.id()] = actionFor(one)
	}
	for _, one := range waiting.items() {
		if wanted, ok := named[one.id()]; ok {
			choices = append(choices, choice{one, wanted})
		} else if _, isLesson := one.(Lesson); isLesson && ofTheRest != nil {
			choices = append(choices, choice{one, ofTheRest(one)})
		}
	}
	return choices, nil
}

// find takes the start of an id, with or without the part before its underscore.
func (w Waiting) find(given string) (item, error) {
	var found []item
	start := strings.ToLower(strings.TrimSpace(given))
	for _, one := range w.items() {
		id := strings.ToLower(one.id())
		if one.id() == given {
			return one, nil
		} else if !strings.Contains(start, "_") {
			id = id[strings.LastIndex(id, "_")+1:]
		}
		if start != "" && strings.HasPrefix(id, start) {
			found = append(found, one)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, problem.BadInput(fmt.Errorf("%d ids start with %q", len(found), given)).WithRemedy("Give more of the id.")
	case w.Incomplete != "":
		return nil, fmt.Errorf("no lesson's id starts with %q, and the Candidates could not be read: %s", given, w.Incomplete)
	}
	return nil, problem.BadInput(fmt.Errorf("nothing waits whose id starts with %q", given)).WithRemedy("'pcgen review --json' shows the ids.")
}

// carryOut goes on after a failure, but asks a Server that has failed for nothing more.
func carryOut(ctx context.Context, d desk, choices []choice) ([]Decision, error) {
	progress := cli.NewProgress(os.Stderr, "Reviewing", len(choices))
	defer progress.End()
	done, failures, hasServerFailed := []Decision{}, []error{}, false
	for _, one := range choices {
		needsServer := one.action != prefer && one.action != drop
		if ctx.Err() != nil {
			return done, context.Cause(ctx)
		} else if needsServer && hasServerFailed {
			continue
		}
		decision, err := d.decide(one.item, one.action)
		switch progress.Add(1); {
		case err != nil:
			hasServerFailed = hasServerFailed || needsServer && !problem.IsBadInput(err)
			failures = append(failures, problem.Errorf("%s: %w", shortID(one.id()), err))
		case decision.isStale():
			failures = append(failures, problem.Errorf("%s has changed or gone meanwhile, so nothing was done to it", shortID(one.id())).WithRemedy("Run 'pcgen review' again."))
		default:
			done = append(done, decision)
		}
	}
	if len(failures) == 0 {
		return done, nil
	}
	if len(choices) > 1 {
		failures = append(failures, fmt.Errorf("%d of %d were left undecided", len(choices)-len(done), len(choices)))
	}
	return done, errors.Join(failures...)
}
