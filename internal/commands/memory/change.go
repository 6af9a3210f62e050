package memory

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
)

var (
	addCommand    = installed.Command[draft, Changed]("add")
	changeCommand = installed.Command[change, []Changed]("change")
)

// Changed is the result of add and edit.
type Changed struct {
	Entry
	// Changed is false when the entry was already as wanted.
	Changed bool `json:"changed"`

	// words are what is said after a change, and otherwise.
	words [2]string
}

func (c Changed) Print(w io.Writer) {
	said := c.words[1]
	if c.Changed {
		said = c.words[0]
	}
	cli.Printf(w, "%s %s [%s] %s\n", said, c.ShortID(), OneLine(c.Kind, 0), OneLine(c.Text, 100))
}

// Add saves a text, unless an entry in force has the same words.
func (m Memory) Add(ctx context.Context, kind, text string, pinned bool) (cli.Result, error) {
	added := Changed{words: [2]string{"Saved", "Already saved as"}}
	if err := addCommand.Run(ctx, m.Core, draft{Kind: kind, Text: text, Pinned: pinned}, &added); err != nil {
		return nil, err
	}
	m.warnOfKind(kind)
	return added, nil
}

func (m Memory) warnOfKind(kind string) {
	if kind != "" && !slices.Contains(Kinds, kind) {
		m.Tell(fmt.Sprintf("Note: %q is none of the usual kinds, which are %s.", kind, strings.Join(Kinds, ", ")))
	}
}

// draft is an entry that is yet to be saved.
type draft struct {
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Pinned bool   `json:"pinned,omitempty"`
	// Address names the entry that has the text already, and lacks only its pin.
	Address any `json:"address,omitempty"`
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

type change struct {
	Action string   `json:"action"`
	IDs    []string `json:"ids"`
}

// Change does one of actionWords to each entry. When it fails halfway, the result has those that were done.
func (m Memory) Change(ctx context.Context, action string, ids []string) (cli.Result, error) {
	changes := Changes{action: action}
	err := changeCommand.Run(ctx, m.Core, change{action, ids}, &changes.Entries)
	if len(changes.Entries) == 0 {
		return nil, err
	}
	return changes, err
}
