//go:build e2e

// Package score measures what "pcgen recall" finds for labelled prompts.
package score

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/sandbox"
)

// A Set is one project's Memory, and prompts to try on it.
type Set struct {
	// Name is the file's, up to its first hyphen. Sets of one name are scored together.
	Name     string `json:"-"`
	Memories []Entry
	Prompts  []Prompt
}

type Entry struct {
	ID   string `json:"id,omitempty"`
	Kind string `json:"kind"`
	Text string `json:"text"`
	// When holds its triggers.
	When string `json:"when,omitempty"`
}

type Prompt struct {
	Text string
	// Relevant holds the ids of entries, any of which makes a hit.
	Relevant []string
	// Why is Foreign, Withheld or FollowUp when no entry is relevant.
	Why string
}

const (
	// Foreign is another project's prompt, or small talk.
	Foreign = "foreign"
	// Withheld is this project's prompt, with its entry left out.
	Withheld = "withheld"
	// FollowUp has no subject of its own.
	FollowUp = "follow-up"
)

// A set of fewer entries is padded, because a few entries would all fit in a block.
const fewestEntries = 150

// padding is model-written. Each line is a kind, an entry from a field that no set is about, and its triggers.
//
//go:embed padding.txt
var padding string

// Padding is 150 entries from fields that no set is about.
func Padding() (entries []Entry) {
	for line := range strings.Lines(padding) {
		kind, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		text, when, _ := strings.Cut(rest, " | ")
		entries = append(entries, Entry{Kind: kind, Text: text, When: when})
	}
	return entries
}

// OwnSets is the folder of the project's own sets.
func OwnSets() string { return filepath.Join(sandbox.Root(), "e2e", "testdata", "recall") }

// triggersFile may lie among the sets. It has triggers by a set's name and an entry's id.
const triggersFile = "triggers.json"

// Read reads every set in a folder, and pads the small ones.
func Read(t testing.TB, dir string) []Set {
	t.Helper()
	files, err := os.ReadDir(dir)
	sandbox.Must(t, err)
	var sets []Set
	var triggers map[string]map[string]string
	for _, file := range files {
		if path := filepath.Join(dir, file.Name()); file.Name() == triggersFile {
			decode(t, path, &triggers)
		} else if filepath.Ext(path) == ".json" {
			sets = append(sets, read(t, path))
		}
	}
	for _, set := range sets {
		for i, entry := range set.Memories {
			set.Memories[i].When = cmp.Or(entry.When, triggers[set.Name][entry.ID])
		}
	}
	if len(sets) == 0 {
		t.Fatalf("%s holds no *.json set", dir)
	}
	return sets
}

// FollowUps reads a list of conversations, each with its prompts and the numbers of those that have no subject.
func FollowUps(t testing.TB, path string) (prompts []Prompt) {
	t.Helper()
	var conversations []struct {
		Prompts   []string
		FollowUps []int `json:"follow_ups"`
	}
	decode(t, path, &conversations)
	for _, conversation := range conversations {
		for _, n := range conversation.FollowUps {
			prompts = append(prompts, Prompt{Text: conversation.Prompts[n], Why: FollowUp})
		}
	}
	return prompts
}

// WithTriggers leaves out the sets that have none.
func WithTriggers(sets []Set) []Set {
	return slices.DeleteFunc(slices.Clone(sets), func(set Set) bool { return set.Memories[0].When == "" })
}

func decode(t testing.TB, path string, value any) {
	t.Helper()
	data, err := os.ReadFile(path)
	sandbox.Must(t, err)
	if err := json.Unmarshal(data, value); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
}

func read(t testing.TB, path string) Set {
	t.Helper()
	var set Set
	decode(t, path, &set)
	set.Name, _, _ = strings.Cut(strings.TrimSuffix(filepath.Base(path), ".json"), "-")
	if len(set.Prompts) == 0 {
		t.Fatalf("%s has no prompts", path)
	}
	for i, prompt := range set.Prompts {
		if len(set.relevant(prompt)) != len(prompt.Relevant) {
			t.Fatalf("%s: prompt %d: each of the ids %q must name one entry", path, i+1, prompt.Relevant)
		}
		if unrelated := slices.Contains([]string{Foreign, Withheld, FollowUp}, prompt.Why); unrelated == (len(prompt.Relevant) > 0) {
			t.Fatalf("%s: prompt %d needs either relevant ids, or a why of %q, %q or %q", path, i+1, Foreign, Withheld, FollowUp)
		}
	}
	if len(set.Memories) < fewestEntries {
		set.Memories = append(set.Memories, Padding()...)
	}
	return set
}

func (s Set) relevant(prompt Prompt) (texts []string) {
	for _, entry := range s.Memories {
		if slices.Contains(prompt.Relevant, entry.ID) {
			texts = append(texts, entry.Text)
		}
	}
	return texts
}
