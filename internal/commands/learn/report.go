package learn

import (
	"fmt"
	"io"
	"slices"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
)

// Report is what was to be read, and how far that got.
type Report struct {
	History bool `json:"history"`
	DryRun  bool `json:"dry_run"`
	// FirstSetup is the time from which a prompt is read only if pcgen has stored it.
	FirstSetup time.Time `json:"first_setup,omitzero"`

	Conversations int       `json:"conversations"`
	Prompts       int       `json:"prompts"`
	Readers       []Reader  `json:"readers"`
	Skipped       []Skipped `json:"skipped"`
	// Requests includes those of the trials, and Fitting is how many of them the cap allowed at the start.
	Requests int `json:"requests"`
	Fitting  int `json:"requests_under_cap"`

	Read     int       `json:"prompts_read"`
	Left     int       `json:"prompts_left"`
	Added    int       `json:"lessons_added"`
	Repeated int       `json:"lessons_repeated"`
	Failures []Failure `json:"failures"`
	// Stopped is "cap", "interrupt" or "error".
	Stopped     string    `json:"stopped,omitempty"`
	CapLeft     int       `json:"cap_left"`
	CappedUntil time.Time `json:"capped_until,omitzero"`
	Waiting     int       `json:"lessons_waiting"`

	titles             map[string]string
	wasShown, hasBegun bool
}

// Reader is a model, and what it is to read.
type Reader struct {
	Host     string `json:"host"`
	Provider string `json:"provider"`
	// IsAssumed says that the host's files name no provider, so this is the one that the host has now.
	IsAssumed     bool      `json:"provider_assumed"`
	Model         string    `json:"model"`
	TypedTo       []string  `json:"typed_to"`
	From          time.Time `json:"from"`
	To            time.Time `json:"to"`
	Prompts       int       `json:"prompts"`
	Requests      int       `json:"requests"`
	TrialRequests int       `json:"trial_requests"`
}

// Skipped counts what is left out for one reason. For "damaged", Prompts counts rows and files.
type Skipped struct {
	Host          string `json:"host"`
	Reason        string `json:"reason"`
	Detail        string `json:"detail,omitempty"`
	Prompts       int    `json:"prompts"`
	Conversations int    `json:"conversations"`
}

// Failure is a provider that has failed, or a model that has failed its trial.
type Failure struct {
	Host      string `json:"host"`
	Provider  string `json:"provider"`
	Message   string `json:"message"`
	IsOfTrial bool   `json:"in_trial"`
}

func (r *Report) addPlan(steps []step) {
	places, conversations := map[string]int{}, map[string]bool{}
	for _, s := range steps {
		from, to := time.UnixMilli(s.From), time.UnixMilli(s.To)
		if _, isKnown := places[s.reader()]; !isKnown {
			places[s.reader()], r.Requests = len(r.Readers), r.Requests+s.TrialSteps
			r.Readers = append(r.Readers, Reader{Host: s.Host, Provider: s.Reader.Provider, Model: s.Reader.ID, From: from, To: to, TrialRequests: s.TrialSteps})
		}
		reader := &r.Readers[places[s.reader()]]
		reader.From, reader.To = time.UnixMilli(min(s.From, reader.From.UnixMilli())), time.UnixMilli(max(s.To, reader.To.UnixMilli()))
		reader.Prompts, reader.Requests, reader.IsAssumed = reader.Prompts+s.Prompts, reader.Requests+1, reader.IsAssumed || s.IsAssumed
		if !slices.Contains(reader.TypedTo, s.TypedTo) {
			reader.TypedTo = append(reader.TypedTo, s.TypedTo)
		}
		conversations[s.Conversation], r.Prompts, r.Requests = true, r.Prompts+s.Prompts, r.Requests+1
	}
	r.Conversations, r.Left, r.Fitting = len(conversations), r.Prompts, min(r.Requests, r.CapLeft)
}

func line(text string) string { return memory.OneLine(text, 300) }

func dates(from, to time.Time) string {
	if first, last := from.Format(time.DateOnly), to.Format(time.DateOnly); first != last {
		return first + " to " + last
	}
	return from.Format(time.DateOnly)
}

func (r *Report) printPlan(w io.Writer) {
	switch {
	case r.Prompts > 0:
		cli.Printf(w, "To read: %s in %s.\n", cli.Count(r.Prompts, "prompt"), cli.Count(r.Conversations, "conversation"))
	case r.History:
		cli.Printf(w, "No past conversation of this project is left to read.\n")
	default:
		cli.Printf(w, "Nothing is unread. 'pcgen learn --history' reads past conversations.\n")
	}
	for _, one := range r.Readers {
		cli.Printf(w, "  %s, %s: %s typed to %s\n", r.titles[one.Host], dates(one.From, one.To), cli.Count(one.Prompts, "prompt"), line(cli.List(one.TypedTo, "and")))
		trial := ""
		if one.TrialRequests > 0 {
			trial = fmt.Sprintf(", after %d for its trial", one.TrialRequests)
		}
		cli.Printf(w, "    %s to %s at %s%s\n", cli.Count(one.Requests, "request"), line(one.Model), line(one.Provider), trial)
		if one.IsAssumed {
			cli.Printf(w, "    Its files do not name the provider. This is the one that it uses now.\n")
		}
	}
	if r.Requests > 0 {
		fitting := "Today's cap has room for them."
		if r.Fitting < r.Requests {
			fitting = fmt.Sprintf("Today's cap has room for %d, the newest first.", r.Fitting)
		}
		cli.Printf(w, "That is %s on your own login. %s\nA lesson that is like a known one takes one more.\n", cli.Count(r.Requests, "request"), fitting)
	}
	r.printSkipped(w)
}

func (r *Report) printSkipped(w io.Writer) {
	if len(r.Skipped) > 0 {
		cli.Printf(w, "Left out:\n")
	}
	for _, s := range r.Skipped {
		what := cli.Count(s.Prompts, "prompt")
		if s.Reason == "damaged" {
			what = cli.Count(s.Prompts, "damaged line")
		}
		why := map[string]string{
			"author":       ", which a script or a command may have written",
			"provider":     ", whose provider is in doubt",
			"no reader":    ", as " + line(s.Detail),
			"failed trial": ", as " + line(s.Detail) + " has failed its trial. --retry lets it try again",
			"not stored":   ", typed since pcgen was set up on " + r.FirstSetup.Format(time.DateOnly) + " and not stored by it",
			"erased":       ", typed before an erase",
			"off":          ", typed in a folder where memory is off",
			"folder":       ", typed in a folder that is gone or is another project's",
			"secret":       ", with something like a secret",
			"too long":     ", for their length",
		}[s.Reason]
		cli.Printf(w, "  %s: %s in %s%s\n", r.titles[s.Host], what, cli.Count(s.Conversations, "conversation"), why)
	}
}

func (r *Report) printOutcome(w io.Writer) {
	repeated := ""
	if r.Repeated > 0 {
		repeated = fmt.Sprintf(", and %d said again", r.Repeated)
	}
	cli.Printf(w, "Read %s: %s%s.\n", cli.Count(r.Read, "prompt"), cli.Count(r.Added, "new lesson"), repeated)
	for _, f := range r.Failures {
		if f.IsOfTrial {
			cli.Printf(w, "%s: %s 'pcgen learn --retry' lets it try again.\n", r.titles[f.Host], line(f.Message))
		} else {
			cli.Printf(w, "%s: %s failed, and was sent no more: %s\n", r.titles[f.Host], line(f.Provider), line(f.Message))
		}
	}
	command := "pcgen learn"
	if r.History {
		command += " --history"
	}
	switch left := cli.Count(r.Left, "prompt"); {
	case r.Stopped == "cap":
		cli.Printf(w, "The day's cap is reached, with %s left. It frees up from %s on, and then '%s' goes on from here.\n", left, r.CappedUntil.Format("2006-01-02 15:04"), command)
	case r.Left > 0:
		cli.Printf(w, "With %s left, '%s' goes on from here.\n", left, command)
	}
}

func (r *Report) Print(w io.Writer) {
	switch {
	case r.wasShown && !r.hasBegun:
		return
	case r.wasShown:
	case r.hasBegun && !r.History:
		r.printSkipped(w)
	default:
		r.printPlan(w)
	}
	if r.hasBegun {
		r.printOutcome(w)
	}
	switch {
	case r.Waiting == 1:
		cli.Printf(w, "1 lesson waits. 'pcgen review' shows it.\n")
	case r.Waiting > 1:
		cli.Printf(w, "%d lessons wait. 'pcgen review' shows them.\n", r.Waiting)
	case r.hasBegun:
		cli.Printf(w, "No lesson waits for 'pcgen review'.\n")
	}
}
