package memory

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

type handoffsWanted struct {
	Limit int  `json:"limit"`
	Open  bool `json:"open"`
}

var (
	handoffsCommand = installed.Command[handoffsWanted, Handoffs]("handoffs")
	closeCommand    = installed.Command[[]int, ClosedHandoffs]("closeHandoffs")
)

// Handoff is one revision of the project's Handoff.
type Handoff struct {
	Revision  int      `json:"revision"`
	Branch    string   `json:"branch"`
	Objective string   `json:"objective"`
	Facts     []string `json:"facts"`
	NextStep  string   `json:"next_step"`
	// Status is what its author said of the work.
	Status  string `json:"status"`
	SavedAt string `json:"saved_at,omitempty"`
	// State is "open", "replaced", "finished", "closed", or "merged" where this clone has seen its branch merged and gone.
	State      string `json:"state"`
	ReplacedBy int    `json:"replaced_by,omitempty"`
}

// Heading says when and where it was made, and what has become of it.
func (h Handoff) Heading() string {
	state := map[string]string{"replaced": fmt.Sprint("replaced by ", h.ReplacedBy), "closed": "closed", "merged": "merged and gone"}[h.State]
	return fmt.Sprintf("%son %s, %s", localTime(h.SavedAt, "2006-01-02 15:04 "), cmp.Or(safetext.Line(h.Branch), "no named branch"), cmp.Or(state, safetext.Line(h.Status)))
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
func (m Memory) Handoffs(ctx context.Context, limit int, open bool) (cli.Result, error) {
	var listed Handoffs
	if err := handoffsCommand.Run(ctx, m.Core, handoffsWanted{limit, open}, &listed); err != nil {
		return nil, err
	}
	switch {
	case len(listed.Handoffs) < listed.Total:
		m.Tell(fmt.Sprintf("These are the newest %d of %d.", len(listed.Handoffs), listed.Total))
	case listed.Total == 0 && open:
		m.Tell("No Handoff is open.")
	case listed.Total == 0:
		m.Tell("This project has no Handoff. Run /pc-handoff in your agent to make one.")
	}
	return listed, nil
}

// ClosedHandoffs is the result of handoffs close.
type ClosedHandoffs struct {
	Closed       []Handoff `json:"closed"`
	AlreadyEnded []int     `json:"already_ended"`
}

func (c ClosedHandoffs) Print(w io.Writer) {
	for _, h := range c.Closed {
		cli.Printf(w, "Closed Handoff %d: %s\n", h.Revision, OneLine(h.Objective, 100))
	}
	for _, number := range c.AlreadyEnded {
		cli.Printf(w, "Handoff %d had ended already.\n", number)
	}
}

// CloseHandoffs gives those that it has closed even when a later one fails.
func (m Memory) CloseHandoffs(ctx context.Context, given []string) (cli.Result, error) {
	var numbers []int
	for _, text := range given {
		// The list prints a comma after each number, which a copy may take along.
		number, err := strconv.Atoi(strings.Trim(text, "#, "))
		if err != nil {
			return nil, problem.BadInput(fmt.Errorf("%q is not the number of a Handoff", text)).WithRemedy("'pcgen memory handoffs --open' lists them")
		}
		numbers = append(numbers, number)
	}
	var result ClosedHandoffs
	err := closeCommand.Run(ctx, m.Core, numbers, &result)
	if err != nil && len(result.Closed) == 0 {
		return nil, err
	}
	return result, err
}
