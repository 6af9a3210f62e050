// Package memory is what "pcgen memory" does. The core talks to the Server, and this package puts it into words.
package memory

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/commands/project"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

// Kinds are those that the agent is offered. The Server takes any word.
var Kinds = []string{"decision", "constraint", "current-state", "task-outcome", "next-step", "agent-note"}

// UsualKinds also has those that the Server's model extracts.
var UsualKinds = slices.Concat(Kinds, intake.ExtractedKinds)

// Memory is one project's Memory, as one host's plugin reaches it.
type Memory struct {
	Core installed.Core
	// Tell prints what is no part of a result.
	Tell func(string)
}

// Of is the Memory of the project in the working folder.
func Of(ctx context.Context, hosts []host.Host, tell func(string)) (Memory, error) {
	cores, err := project.Cores(ctx, hosts, tell)
	if err != nil {
		return Memory{}, err
	}
	return Among(cores, tell), nil
}

// Among is the Memory of the first core. It says so when another host would use another.
func Among(cores []installed.Core, tell func(string)) Memory {
	for _, note := range installed.Differences(cores) {
		tell(note)
	}
	return Memory{cores[0], tell}
}

// Entry is one entry of Memory.
type Entry struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	Text string `json:"text"`
	// When holds its triggers, and Paths what it is limited to, from the project's top.
	When  string   `json:"when,omitempty"`
	Paths []string `json:"paths,omitempty"`
	// Source is "person", "agent", "lesson" or "file", and is left out for an entry that does not tell.
	Source string `json:"source,omitempty"`
	// File is the one that it was imported from, from the project's top, and Commit the checkout's at that time.
	File   string `json:"file,omitempty"`
	Commit string `json:"commit,omitempty"`
	// State is "active" or "forgotten".
	State string `json:"state"`
	// Pinned and SavedAt are left out where the command or the Server does not tell them.
	Pinned  *bool  `json:"pinned,omitempty"`
	SavedAt string `json:"saved_at,omitempty"`
}

func (e Entry) isPinned() bool    { return e.Pinned != nil && *e.Pinned }
func (e Entry) isForgotten() bool { return e.State == "forgotten" }

var idPrefix = regexp.MustCompile(`^[a-z_]+_`)

// ShortID is enough to name the entry. Two that start alike in eight random digits are told apart by --json.
func (e Entry) ShortID() string { return shortID(e.ID) }

func shortID(id string) string {
	return safetext.Line(fmt.Sprintf("%.8s", idPrefix.ReplaceAllString(id, "")))
}

func (e Entry) label() string {
	switch {
	case e.isForgotten():
		return safetext.Line(e.Kind) + ", forgotten"
	case e.isPinned():
		return safetext.Line(e.Kind) + ", pinned"
	}
	return safetext.Line(e.Kind)
}

// fieldsNote follows a text on its line, and is empty for an entry without triggers and paths.
func fieldsNote(when string, paths []string) (note string) {
	if len(paths) > 0 {
		note += "  (only in " + safetext.Line(strings.Join(paths, ", ")) + ")"
	}
	if when != "" {
		note += "  (when: " + OneLine(when, 0) + ")"
	}
	return note
}

// OneLine is a text without its line breaks, of at most limit characters, or whole for 0.
func OneLine(text string, limit int) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	if limit > 0 && len(line) > limit {
		line = append(line[:limit-1], '…')
	}
	return string(line)
}

// localTime writes one of the Server's times in this machine's zone, and is empty for none.
func localTime(text, layout string) string {
	at, err := time.Parse(time.RFC3339Nano, text)
	if err != nil {
		return ""
	}
	return at.Local().Format(layout)
}

func countEntries(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return fmt.Sprintf("%d entries", n)
}

// Listed is the result of list and search.
type Listed struct {
	Entries []Entry `json:"entries"`
	// Experiences are the approved ones, each with its lesson as the text.
	Experiences []Entry `json:"experiences,omitempty"`
}

func (l Listed) Print(w io.Writer) {
	all, width := slices.Concat(l.Entries, l.Experiences), 0
	for _, e := range all {
		width = max(width, len(e.label()))
	}
	for _, e := range all {
		cli.Printf(w, "%s  %s%-*s  %s%s\n", e.ShortID(), localTime(e.SavedAt, "2006-01-02  "), width, e.label(), OneLine(e.Text, 0), fieldsNote(e.When, e.Paths))
	}
}

var (
	listCommand   = installed.Command[installed.None, []Entry]("list")
	showCommand   = installed.Command[string, Entry]("show")
	searchCommand = installed.Command[string, []Entry]("search")
)

// Entries gives the newest first. The forgotten ones come only with all.
func (m Memory) Entries(ctx context.Context, kind string, all bool) ([]Entry, error) {
	entries := []Entry{}
	err := listCommand.Run(ctx, m.Core, installed.None{}, &entries)
	return slices.DeleteFunc(entries, func(e Entry) bool {
		return e.isForgotten() && !all || !strings.EqualFold(e.Kind, cmp.Or(kind, e.Kind))
	}), err
}

// List is Entries as a result, with the Experiences.
func (m Memory) List(ctx context.Context, kind string, all bool) (cli.Result, error) {
	entries, err := m.Entries(ctx, kind, all)
	if err != nil {
		return nil, err
	}
	listed := Listed{Entries: entries}
	if kind == "" || strings.EqualFold(kind, "experience") {
		listed.Experiences = m.experiences(ctx)
	}
	switch {
	case len(listed.Experiences) > 0:
		m.Tell(fmt.Sprintf(aboutExperiences, "ID"))
	case len(entries) == 0 && kind != "":
		m.Tell(fmt.Sprintf("No entry has the kind %q.", kind))
	case len(entries) == 0:
		m.Tell("This project's Memory is empty. " + HowToFill)
	}
	return listed, nil
}

// Complete gives a shell the ids that start so and that a command can take, each with its text. A failure gives none.
func (m Memory) Complete(ctx context.Context, prefix, command string) (ids []string) {
	entries, _ := m.Entries(ctx, "", true)
	for _, e := range entries {
		forms := []string{e.ShortID(), safetext.Line(e.ID)}
		if i := slices.IndexFunc(forms, func(id string) bool { return strings.HasPrefix(id, prefix) }); i >= 0 && (command == "erase" || e.isForgotten() == (command == "restore")) && (command != "unpin" || e.isPinned()) {
			ids = append(ids, forms[i]+"\t"+safetext.Line(OneLine(e.Text, 60)))
		}
	}
	return ids
}

// HowToFill is the next step for an empty Memory.
const HowToFill = "Run /pc-init in your agent, 'pcgen memory import PATH' or 'pcgen memory add TEXT'."

// Search gives what recall's requests find in the project's own Memory, the best first.
func (m Memory) Search(ctx context.Context, query string) (cli.Result, error) {
	found := Listed{Entries: []Entry{}}
	if err := searchCommand.Run(ctx, m.Core, query, &found.Entries); err != nil {
		return nil, err
	}
	if len(found.Entries) == 0 {
		m.Tell("No entry matches. Without embeddings, the query must share a word with it.")
	}
	return found, nil
}

// Shown is the result of show.
type Shown struct{ Entry }

func (s Shown) Print(w io.Writer) {
	for _, row := range [][2]string{
		{"Id", s.ID},
		{"Kind", s.label()},
		{"When", s.When},
		{"Paths", strings.Join(s.Paths, ", ")},
		{"Saved", localTime(s.SavedAt, "2006-01-02 15:04")},
		{"Source", s.Source},
		{"File", s.File},
		{"Commit", s.Commit},
	} {
		if row[1] != "" {
			cli.Printf(w, "%-6s %s\n", row[0], safetext.Line(row[1]))
		}
	}
	cli.Printf(w, "\n%s\n", s.Text)
}

func (m Memory) entry(ctx context.Context, id string) (entry Entry, err error) {
	err = showCommand.Run(ctx, m.Core, id, &entry)
	return entry, m.orExperience(ctx, err, id)
}

// Show gives the entry whose id starts so.
func (m Memory) Show(ctx context.Context, id string) (cli.Result, error) {
	entry, err := m.entry(ctx, id)
	if err != nil {
		return nil, err
	}
	return Shown{entry}, nil
}
