package memory

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

var (
	addCommand    = installed.Command[draft, added]("add")
	changeCommand = installed.Command[change, []changedRule]("change")
)

// Changed is the result of add and edit.
type Changed struct {
	Entry
	// Changed is false when the entry was already as wanted.
	Changed bool `json:"changed"`
	// Replaced is the entry whose place it has taken, and Nearest are those that add has found on its subject.
	Replaced *Entry  `json:"replaced,omitempty"`
	Nearest  []Entry `json:"nearest,omitempty"`

	// words are what is said after a change, and otherwise.
	words [2]string
}

func (c Changed) Print(w io.Writer) {
	said := c.words[1]
	if c.Changed {
		said = c.words[0]
	}
	cli.Printf(w, "%s %s [%s] %s%s\n", said, c.ShortID(), OneLine(c.Kind, 0), OneLine(c.Text, 100), fieldsNote(c.When, c.Paths))
	c.printReplaced(w)
}

// Add saves a text, unless an entry in force has the same words and paths. That one is given the triggers that it lacks.
func (m Memory) Add(ctx context.Context, kind, text string, fields Fields, pinned bool) (cli.Result, error) {
	var saved added
	if err := addCommand.Run(ctx, m.Core, draft{Kind: kind, Text: text, Fields: fields, Pinned: pinned}, &saved); err != nil {
		return saved.unfinished(err)
	}
	m.warnOfKind(kind)
	m.warnOfMissing(saved.Missing)
	if saved.isPinned() || saved.isConstraint() {
		m.WarnOfCeiling(ctx)
	}
	if saved.Folder != "" && len(saved.Paths) == 0 && fields.Paths == nil {
		m.Tell(fmt.Sprintf("Note: this entry holds in the whole project. 'pcgen memory edit %s --path .' limits it to %s.", saved.ShortID(), safetext.Line(saved.Folder)))
	}
	saved.words = [2]string{"Saved", "Already saved as"}
	switch saved.Triggers {
	case "added":
		saved.words[0] = "Added triggers to"
	case "too many":
		return saved.Changed, problem.BadInput(errors.New("the entry has no room for these triggers beside its own")).
			WithRemedy("'pcgen memory edit %s --when WORDS' replaces them.", saved.ShortID())
	}
	return saved.Changed, nil
}

type added struct {
	Changed
	// Triggers tells what became of new triggers for an entry that was there already.
	Triggers string
	// Missing are paths that do not exist, and Folder is the working folder, unless that is the project's top.
	Missing []string
	Folder  string
}

// Fields are an entry's triggers and paths as they were typed. Nil leaves one as it is, and an empty text clears it.
type Fields struct {
	When  *string  `json:"when,omitempty"`
	Paths []string `json:"paths,omitempty"`
	// Replaces is the start of the id of an entry whose place this one takes.
	Replaces *string `json:"replaces,omitempty"`
}

func (m Memory) warnOfMissing(paths []string) {
	for _, path := range paths {
		m.Tell(fmt.Sprintf("Note: the project has no %s at present. The entry is limited to it all the same.", safetext.Line(path)))
	}
}

func (m Memory) warnOfKind(kind string) {
	if kind != "" && !slices.Contains(UsualKinds, kind) {
		m.Tell(fmt.Sprintf("Note: %q is none of the usual kinds, which are %s.", kind, strings.Join(Kinds, ", ")))
	}
}

// draft is an entry that is yet to be saved.
type draft struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	Fields
	Pinned bool `json:"pinned,omitempty"`
}

var actionWords = map[string][2]string{
	"forget":  {"Forgot", "Already forgotten:"},
	"restore": {"Restored", "Not forgotten:"},
	"pin":     {"Pinned", "Already pinned:"},
	"unpin":   {"Unpinned", "Not pinned:"},
}

// Changes is the result of forget, restore, pin and unpin.
type Changes struct {
	Entries []Changed `json:"entries"`

	action string
}

func (c Changes) Print(w io.Writer) {
	for _, entry := range c.Entries {
		entry.words = actionWords[c.action]
		entry.Print(w)
	}
	if c.action == "forget" && slices.ContainsFunc(c.Entries, func(e Changed) bool { return e.Changed }) {
		cli.Printf(w, "Forgetting does not erase: the entry is no longer recalled, but the Server keeps its text.\nOn your own Server, 'pcgen memory erase ID' removes it for good.\n")
	}
}

// changedRule also tells whether a restored entry is a constraint or pinned.
type changedRule struct {
	Changed
	IsRule bool
}

type change struct {
	Action string   `json:"action"`
	IDs    []string `json:"ids"`
}

// Change does one of actionWords to each entry. When it fails halfway, the result has those that were done.
func (m Memory) Change(ctx context.Context, action string, ids []string) (cli.Result, error) {
	var done []changedRule
	err := changeCommand.Run(ctx, m.Core, change{action, ids}, &done)
	if len(done) == 0 {
		return nil, m.orExperience(ctx, err, ids...)
	}
	changes, addsRule := Changes{action: action}, action == "pin"
	for _, one := range done {
		changes.Entries = append(changes.Entries, one.Changed)
		addsRule = addsRule || one.IsRule
	}
	if err == nil && addsRule {
		m.WarnOfCeiling(ctx)
	}
	return changes, err
}
