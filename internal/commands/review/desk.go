package review

import (
	"context"
	"encoding/json"
	"io"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/installed"
)

type action int

const (
	// share saves an entry, in place of the one that the lesson contradicts. shareBeside leaves that one in force.
	share action = iota
	shareBeside
	prefer
	drop
	approve
	reject
)

// keeping is what "keep" does to an item. A lesson about the person is never shared by default.
func keeping(one item) action {
	if lesson, ok := one.(Lesson); !ok {
		return approve
	} else if lesson.isPersonal() {
		return prefer
	}
	return share
}

func dropping(one item) action {
	if _, ok := one.(Lesson); ok {
		return drop
	}
	return reject
}

// Decision is what has become of one lesson or Candidate.
type Decision struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Outcome is a key of outcomeWords, or else "stale": it had changed or gone, so nothing was done.
	Outcome string `json:"outcome"`
	// Entry is the entry or the preference that it has become.
	Entry    *memory.Entry `json:"entry,omitempty"`
	Replaced *memory.Entry `json:"replaced,omitempty"`
	// Excess says that the preferences have grown too long.
	Excess string `json:"excess,omitempty"`

	stored json.RawMessage
}

func (d Decision) isStale() bool { return d.Outcome == "stale" }

var outcomeWords = map[string]string{
	"kept":          "Kept for the project:",
	"already_saved": "Already in Memory:",
	"preference":    "Kept just for you:",
	"dropped":       "Dropped:",
	"approved":      "Approved:",
	"rejected":      "Rejected:",
}

// Print names what was kept by its new id, which 'pcgen memory' takes.
func (d Decision) Print(w io.Writer) {
	id := d.ID
	if d.Entry != nil {
		id = d.Entry.ID
	}
	cli.Printf(w, "%s %s  %s\n", outcomeWords[d.Outcome], shortID(id), visible(memory.OneLine(d.Text, 0)))
	if old := d.Replaced; old != nil {
		cli.Printf(w, "  It replaces %s  %s\n  'pcgen memory restore %[1]s' brings that back.\n", old.ShortID(), visible(memory.OneLine(old.Text, 0)))
	}
}

// desk carries decisions out, each at once.
type desk interface {
	waiting() (Waiting, error)
	decide(item, action) (Decision, error)
	// edit gives nil for a lesson that has changed or gone.
	edit(seen Lesson, text, when string) (*Lesson, error)
	undrop(Decision) (isBack bool, err error)
}

type (
	keepInput struct {
		Seen     item `json:"seen"`
		IsBeside bool `json:"isBeside"`
	}
	candidateInput struct {
		Seen       item `json:"seen"`
		IsApproved bool `json:"isApproved"`
	}
	editInput struct {
		Seen Lesson `json:"seen"`
		Text string `json:"text"`
		When string `json:"when"`
	}
	decided struct {
		Decision
		Stored json.RawMessage
	}
)

var (
	waitingCommand   = installed.Command[installed.None, Waiting]("toReview")
	keepCommand      = installed.Command[keepInput, decided]("keepLesson")
	preferCommand    = installed.Command[item, decided]("preferLesson")
	dropCommand      = installed.Command[item, decided]("dropLesson")
	candidateCommand = installed.Command[candidateInput, decided]("decideCandidate")
	editCommand      = installed.Command[editInput, *Lesson]("editLesson")
	undropCommand    = installed.Command[json.RawMessage, bool]("undropLesson")
)

type coreDesk struct {
	ctx  context.Context
	core installed.Core
}

// waiting fails only when the lessons cannot be read.
func (d coreDesk) waiting() (found Waiting, err error) {
	err = waitingCommand.Run(d.ctx, d.core, installed.None{}, &found)
	if err != nil && found.Lessons != nil {
		found.Incomplete, err = err.Error(), nil
	}
	return found, err
}

func (d coreDesk) decide(seen item, wanted action) (_ Decision, err error) {
	var done decided
	switch wanted {
	case share, shareBeside:
		err = keepCommand.Run(d.ctx, d.core, keepInput{seen, wanted == shareBeside}, &done)
	case prefer:
		err = preferCommand.Run(d.ctx, d.core, seen, &done)
	case drop:
		err = dropCommand.Run(d.ctx, d.core, seen, &done)
	case approve, reject:
		err = candidateCommand.Run(d.ctx, d.core, candidateInput{seen, wanted == approve}, &done)
	}
	done.ID, done.Text, done.stored = seen.id(), seen.gist(), done.Stored
	return done.Decision, err
}

func (d coreDesk) edit(seen Lesson, text, when string) (edited *Lesson, err error) {
	err = editCommand.Run(d.ctx, d.core, editInput{seen, text, when}, &edited)
	return edited, err
}

func (d coreDesk) undrop(dropped Decision) (isBack bool, err error) {
	err = undropCommand.Run(d.ctx, d.core, dropped.stored, &isBack)
	return isBack, err
}
