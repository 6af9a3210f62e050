package memory

import (
	"context"
	"io"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

var promptsCommand = installed.Command[int, Prompts]("prompts")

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
