package memory

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

var (
	promptsCommand  = installed.Command[int, Prompts]("prompts")
	handoffsCommand = installed.Command[int, Handoffs]("handoffs")
)

// Prompt is one that was captured, or that waits to be.
type Prompt struct {
	Host string `json:"host"`
	Text string `json:"text"`
}

// Prompts is the result of prompts. Each list has the oldest first.
type Prompts struct {
	Captured []Prompt `json:"captured"`
	// Total counts all captured prompts, of which Captured has the newest.
	Total   int      `json:"total"`
	Waiting []Prompt `json:"waiting"`

	failed bool
}

func (p Prompts) Print(w io.Writer) {
	list := func(prompts []Prompt) {
		for _, prompt := range prompts {
			cli.Printf(w, "  %-11s  %s\n", safetext.Line(prompt.Host), OneLine(prompt.Text, 200))
		}
	}
	switch {
	case p.failed:
	case p.Total == 0:
		cli.Printf(w, "No prompt has been captured.\n")
	default:
		cli.Printf(w, "On the Server (the last %d of %d):\n", len(p.Captured), p.Total)
		list(p.Captured)
	}
	if len(p.Waiting) > 0 {
		cli.Printf(w, "Waiting on this machine, until they are sent or 'pcgen disable' drops them:\n")
		list(p.Waiting)
	}
}

// Prompts gives those that wait even when the Server fails.
func (m Memory) Prompts(ctx context.Context, limit int) (cli.Result, error) {
	var prompts Prompts
	err := promptsCommand.Run(ctx, m.Core, limit, &prompts)
	if prompts.failed = err != nil; prompts.failed && len(prompts.Waiting) == 0 {
		return nil, err
	}
	return prompts, err
}

// Handoff is one revision of the project's Handoff.
type Handoff struct {
	Revision  int      `json:"revision"`
	Branch    string   `json:"branch"`
	Objective string   `json:"objective"`
	Facts     []string `json:"facts"`
	NextStep  string   `json:"next_step"`
	Status    string   `json:"status"`
	SavedAt   string   `json:"saved_at,omitempty"`
}

// Heading says when and where it was made.
func (h Handoff) Heading() string {
	return fmt.Sprintf("%son %s, %s", localTime(h.SavedAt, "2006-01-02 15:04 "), cmp.Or(safetext.Line(h.Branch), "no named branch"), safetext.Line(h.Status))
}

// Handoffs is the result of handoffs, the newest first.
type Handoffs struct {
	Handoffs []Handoff `json:"handoffs"`
	Total    int       `json:"total"`
}

func (l Handoffs) Print(w io.Writer) {
	for i, h := range l.Handoffs {
		if i > 0 {
			cli.Printf(w, "\n")
		}
		cli.Printf(w, "Handoff %d, %s\n  %s\n", h.Revision, h.Heading(), OneLine(h.Objective, 0))
		for _, fact := range h.Facts {
			cli.Printf(w, "  - %s\n", OneLine(fact, 0))
		}
		if h.NextStep != "" {
			cli.Printf(w, "  Next step: %s\n", OneLine(h.NextStep, 0))
		}
	}
}

// Handoffs lists the newest, of every branch.
func (m Memory) Handoffs(ctx context.Context, limit int) (cli.Result, error) {
	var listed Handoffs
	if err := handoffsCommand.Run(ctx, m.Core, limit, &listed); err != nil {
		return nil, err
	}
	if len(listed.Handoffs) == 0 {
		m.Tell("This project has no Handoff. Run /pc-handoff in your agent to make one.")
	} else if len(listed.Handoffs) < listed.Total {
		m.Tell(fmt.Sprintf("These are the newest %d of %d.", len(listed.Handoffs), listed.Total))
	}
	return listed, nil
}
