// Package history is "pcgen log". The core searches the journal, and this package reads the dates and prints what it finds.
package history

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Options are the command's arguments. Since and Until are as the person wrote them, or nil.
type Options struct {
	Words        string
	Since, Until *string
	Limit        int
	All          bool
}

type question struct {
	Words string `json:"words"`
	Since *int64 `json:"since,omitempty"`
	Until *int64 `json:"until,omitempty"`
	Limit int    `json:"limit"`
	All   bool   `json:"all"`
}

var logCommand = installed.Command[question, Log]("log")

// Words are a prompt's whole text, and one line of it around the first word that was asked for.
type Words struct {
	Text    string `json:"text"`
	Excerpt string `json:"excerpt"`
}

// Prompt is one in the journal.
type Prompt struct {
	ID       string    `json:"id"`
	At       time.Time `json:"at"`
	Branch   string    `json:"branch"`
	Provider string    `json:"provider,omitempty"`
	Model    string    `json:"model,omitempty"`
	Words
}

// Conversation has only what lies within the times that were asked for.
type Conversation struct {
	Host      string    `json:"host"`
	ID        string    `json:"id"`
	StartedAt time.Time `json:"started_at"`
	EndedAt   time.Time `json:"ended_at"`
	Branches  []string  `json:"branches"`
	// PromptCount counts all its prompts, of which Prompts has those that matched, the oldest first.
	PromptCount int      `json:"prompt_count"`
	Prompts     []Prompt `json:"prompts"`
	Commits     []struct {
		ID      string `json:"id"`
		Subject string `json:"subject"`
	} `json:"commits"`
	Handoff *struct {
		Revision  int    `json:"revision"`
		Objective string `json:"objective"`
		NextStep  string `json:"next_step"`
	} `json:"handoff,omitempty"`
}

// Log is the result of log. Its lists have the newest first.
type Log struct {
	Conversations []Conversation `json:"conversations"`
	HasMore       bool           `json:"has_more"`
	// IsPartial says that no conversation holds all the words, and these hold the most.
	IsPartial bool `json:"is_partial"`
	// HandoffsMissing is why the Server did not give the Handoffs.
	HandoffsMissing string `json:"handoffs_missing,omitempty"`
	// Server is given with --all, and has the newest of the prompts that only the Server holds.
	Server *struct {
		Total   int `json:"total"`
		Prompts []struct {
			Host string `json:"host"`
			Words
		} `json:"prompts"`
	} `json:"server,omitempty"`
}

func (o Options) question(now time.Time) (q question, err error) {
	q = question{Words: o.Words, Limit: o.Limit, All: o.All}
	var since, until span
	if o.Since != nil {
		if since, err = parseWhen("--since", *o.Since, now); err != nil {
			return q, err
		}
		q.Since = new(since.start.UnixMilli())
	}
	if o.Until != nil {
		if until, err = parseWhen("--until", *o.Until, now); err != nil {
			return q, err
		} else if !since.start.Before(until.end) {
			return q, problem.BadInput(fmt.Errorf("--since is %s, which is after --until", since.start.Format(dayLayout)))
		}
		q.Until = new(until.end.UnixMilli())
	}
	if o.Limit < 1 {
		return q, problem.BadInput(errors.New("--limit must be at least 1"))
	}
	return q, nil
}

// Run gives what the journal holds even when the Server fails.
func Run(ctx context.Context, m memory.Memory, o Options) (cli.Result, error) {
	q, err := o.question(time.Now())
	if err != nil {
		return nil, err
	}
	var log Log
	if err = logCommand.Run(ctx, m.Core, q, &log); err != nil && len(log.Conversations) == 0 {
		return nil, err
	}
	for _, note := range log.notes(q) {
		m.Tell(note)
	}
	return log, err
}

func (l Log) notes(q question) (notes []string) {
	if len(l.Conversations) == 0 {
		notes = append(notes, nothingFound(q))
	}
	if l.IsPartial {
		notes = append(notes, "No conversation holds all of these words. These hold some.")
	}
	if l.HasMore {
		notes = append(notes, fmt.Sprintf("These are the newest %d. --limit shows more.", len(l.Conversations)))
	}
	if l.HandoffsMissing != "" {
		notes = append(notes, "Warning: Handoffs are left out: "+safetext.Line(l.HandoffsMissing))
	}
	return notes
}

func nothingFound(q question) string {
	note := "This machine has no conversation of this project"
	if q.Since != nil {
		note += " since " + time.UnixMilli(*q.Since).Format(dayLayout+" "+clockLayout)
	}
	if q.Until != nil {
		note += " before " + time.UnixMilli(*q.Until).Format(dayLayout+" "+clockLayout)
	}
	if strings.TrimSpace(q.Words) != "" {
		note += " with those words"
	}
	if q.All {
		return note + "."
	}
	return note + ". --all also looks through the prompts on the Server."
}

const (
	dayLayout   = "Mon 2006-01-02"
	clockLayout = "15:04"
	// maxShown is for each conversation's prompts, and for its commits.
	maxShown = 8
)

func (l Log) Print(w io.Writer) {
	for i, c := range l.Conversations {
		if i > 0 {
			cli.Printf(w, "\n")
		}
		c.print(w)
	}
	if l.Server == nil {
		return
	} else if len(l.Conversations) > 0 {
		cli.Printf(w, "\n")
	}
	if l.Server.Total == 0 {
		cli.Printf(w, "The Server holds no other such prompt.\n")
		return
	}
	cli.Printf(w, "Only on the Server, which keeps no date and no author (the newest %d of %d):\n", len(l.Server.Prompts), l.Server.Total)
	for _, prompt := range l.Server.Prompts {
		cli.Printf(w, "  %-11s  %s\n", safetext.Line(prompt.Host), safetext.Line(prompt.Excerpt))
	}
}

func (c Conversation) print(w io.Writer) {
	first, last := c.StartedAt.Local().Format(dayLayout), c.EndedAt.Local().Format(dayLayout)
	heading, layout := []string{first, c.Host}, clockLayout
	if first != last {
		heading[0], layout = first+" to "+last, "01-02 "+clockLayout
	}
	if len(c.Branches) > 0 {
		heading = append(heading, "on "+cli.List(c.Branches, "and"))
	}
	count := cli.Count(c.PromptCount, "prompt")
	if len(c.Prompts) < c.PromptCount {
		count = fmt.Sprintf("%d of %s", len(c.Prompts), count)
	}
	cli.Printf(w, "%s\n", safetext.Line(strings.Join(append(heading, count), ", ")))
	printEnds(w, len(c.Prompts), func(i int) string { return c.Prompts[i].At.Local().Format(layout) + "  " + c.Prompts[i].Excerpt })
	printEnds(w, len(c.Commits), func(i int) string { return "Commit " + c.Commits[i].ID + ": " + c.Commits[i].Subject })
	if h := c.Handoff; h != nil {
		cli.Printf(w, "  Handoff %d: %s\n", h.Revision, safetext.Line(memory.OneLine(h.Objective, 200)))
		if h.NextStep != "" {
			cli.Printf(w, "  Next step: %s\n", safetext.Line(memory.OneLine(h.NextStep, 200)))
		}
	}
}

// printEnds leaves out the middle of a long list, since its ends tell how the work began and how it was left.
func printEnds(w io.Writer, count int, line func(int) string) {
	for i := range count {
		if count <= maxShown+1 || i < maxShown/2 || i >= count-maxShown/2 {
			cli.Printf(w, "  %s\n", safetext.Line(line(i)))
		} else if i == maxShown/2 {
			cli.Printf(w, "  … and %d more, which --json lists\n", count-maxShown)
		}
	}
}
