// Package review is what "pcgen review" does: a person decides on the lessons and the Candidates that wait.
package review

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

// Lesson is one that the learner has drawn from the person's words.
type Lesson struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	Kind string `json:"kind"`
	// About is "project" or "person".
	About string `json:"about"`
	When  string `json:"when"`
	// Times counts how often it was said, and Said has the last few, the newest first.
	Times       int      `json:"times"`
	Said        []Saying `json:"said"`
	FromHistory bool     `json:"from_history"`
	// Replaces is the entry that it contradicts.
	Replaces *Old `json:"replaces,omitempty"`
}

type Saying struct {
	At    time.Time `json:"at"`
	Quote string    `json:"quote"`
	Host  string    `json:"host"`
}

// Old is an entry as it reads now. State is "active", "gone", or "unknown" when the Server has not told.
type Old struct {
	ID    string   `json:"id"`
	State string   `json:"state"`
	Kind  string   `json:"kind,omitempty"`
	Text  string   `json:"text,omitempty"`
	Paths []string `json:"paths,omitempty"`
}

// Candidate is a draft on the Server, with every value of its proposal.
type Candidate struct {
	ID      string  `json:"id"`
	Version int     `json:"version"`
	Kind    string  `json:"kind"`
	Fields  []Field `json:"fields"`
}

type Field struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// item is a Lesson or a Candidate.
type item interface {
	id() string
	// heading says what it is, and gist is its text in short.
	heading() string
	gist() string
	// details are what a decision must rest on, and evidence is what may help.
	details() []Field
	evidence() []Field
}

func shortID(id string) string { return memory.Entry{ID: id}.ShortID() }

func (l Lesson) id() string       { return l.ID }
func (l Lesson) gist() string     { return l.Text }
func (l Lesson) isPersonal() bool { return l.About == "person" }

func (l Lesson) heading() string {
	parts := []string{"A " + l.Kind + " about this project", "said once"}
	if l.isPersonal() {
		parts[0] = "About you"
	}
	if l.Times > 1 {
		parts[1] = fmt.Sprintf("said %d times", l.Times)
	}
	if l.FromHistory {
		parts = append(parts, "from old conversations")
	}
	return strings.Join(parts, ", ")
}

func (l Lesson) details() (fields []Field) {
	if l.When != "" {
		fields = append(fields, Field{"When", l.When})
	}
	old, name := l.Replaces, "Replaces"
	if l.isPersonal() {
		name = "Conflicts"
	}
	switch {
	case old == nil:
	case old.State == "gone":
		fields = append(fields, Field{name, "Nothing: the entry that it contradicted is gone."})
	case old.State == "unknown":
		fields = append(fields, Field{name, shortID(old.ID) + ", which cannot be read just now."})
	default:
		fields = append(fields, Field{name, fmt.Sprintf("%s [%s] %s", shortID(old.ID), old.Kind, old.Text)})
		if len(old.Paths) > 0 {
			fields = append(fields, Field{"Only in", strings.Join(old.Paths, ", ")})
		}
	}
	return fields
}

func (l Lesson) evidence() (fields []Field) {
	for _, one := range l.Said {
		fields = append(fields, Field{"You said", fmt.Sprintf("\"%s\"\n%s, in %s", one.Quote, one.At.Local().Format("2006-01-02 15:04"), one.Host)})
	}
	return fields
}

func (c Candidate) id() string        { return c.ID }
func (c Candidate) heading() string   { return "A Candidate on the Server: " + c.Kind }
func (c Candidate) evidence() []Field { return nil }

// lead is the place of the field that says most, or -1.
func (c Candidate) lead() int {
	return slices.IndexFunc(c.Fields, func(f Field) bool { return slices.Contains([]string{"lesson", "description", "text"}, f.Name) })
}

func (c Candidate) gist() string {
	if at := c.lead(); at >= 0 {
		return c.Fields[at].Text
	}
	return "(" + c.Kind + ")"
}

func (c Candidate) details() (fields []Field) {
	lead := c.lead()
	for at, field := range c.Fields {
		if at != lead {
			fields = append(fields, field)
		}
	}
	return fields
}

// Waiting is the result of a review that only lists.
type Waiting struct {
	Lessons    []Lesson    `json:"lessons"`
	Candidates []Candidate `json:"candidates"`
	// Incomplete says why the Server's part is missing.
	Incomplete string `json:"incomplete,omitempty"`
}

func (w Waiting) items() (all []item) {
	for _, one := range w.Lessons {
		all = append(all, one)
	}
	for _, one := range w.Candidates {
		all = append(all, one)
	}
	return all
}

// Print indents all but an item's first line, so that no text can pass for another item.
func (w Waiting) Print(out io.Writer) {
	for at, one := range w.items() {
		if at > 0 {
			cli.Printf(out, "\n")
		}
		cli.Printf(out, "%-8s  %s\n", shortID(one.id()), safetext.Line(one.heading()))
		cli.Printf(out, "    %s\n", strings.ReplaceAll(visible(one.gist()), "\n", "\n    "))
		for _, field := range slices.Concat(one.details(), one.evidence()) {
			cli.Printf(out, "    %s: %s\n", safetext.Line(field.Name), strings.ReplaceAll(visible(field.Text), "\n", "\n      "))
		}
	}
}

// Count is how many wait. Candidates is nil where the Server has not told.
type Count struct {
	Lessons    int  `json:"lessons"`
	Candidates *int `json:"candidates,omitempty"`
}

var countCommand = installed.Command[bool, Count]("countToReview")

// CountWaiting sends nothing unless asksServer, and a Server that fails is no error.
func CountWaiting(ctx context.Context, core installed.Core, asksServer bool) (count Count, err error) {
	err = countCommand.Run(ctx, core, asksServer, &count)
	return count, err
}
