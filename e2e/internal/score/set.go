//go:build e2e

// Package score measures what "pcgen recall" finds for labelled prompts.
package score

import (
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

type Entry struct{ ID, Kind, Text string }

type Prompt struct {
	Text string
	// Relevant holds the ids of entries, any of which makes a hit.
	Relevant []string
	// Why is Foreign or Withheld when no entry is relevant.
	Why string
}

const (
	// Foreign is another project's prompt, or small talk.
	Foreign = "foreign"
	// Withheld is this project's prompt, with its entry left out.
	Withheld = "withheld"
)

// A set of fewer entries is padded, because a few entries would all fit in a block.
const fewestEntries = 150

// padding is model-written. Each line is a kind and an entry from a field that no set is about.
//
//go:embed padding.txt
var padding string

// Padding is 150 entries from fields that no set is about.
func Padding() (entries []Entry) {
	for line := range strings.Lines(padding) {
		kind, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries = append(entries, Entry{Kind: kind, Text: text})
	}
	return entries
}

// OwnSets is the folder of the project's own sets.
func OwnSets() string { return filepath.Join(sandbox.Root(), "e2e", "testdata", "recall") }

// Read reads every set in a folder, and pads the small ones.
func Read(t testing.TB, dir string) []Set {
	t.Helper()
	files, err := os.ReadDir(dir)
	sandbox.Must(t, err)
	var sets []Set
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".json" {
			sets = append(sets, read(t, filepath.Join(dir, file.Name())))
		}
	}
	if len(sets) == 0 {
		t.Fatalf("%s holds no *.json set", dir)
	}
	return sets
}

func read(t testing.TB, path string) Set {
	t.Helper()
	data, err := os.ReadFile(path)
	sandbox.Must(t, err)
	var set Set
	if err := json.Unmarshal(data, &set); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	set.Name, _, _ = strings.Cut(strings.TrimSuffix(filepath.Base(path), ".json"), "-")
	if len(set.Prompts) == 0 {
		t.Fatalf("%s has no prompts", path)
	}
	for i, prompt := range set.Prompts {
		if len(set.relevant(prompt)) != len(prompt.Relevant) {
			t.Fatalf("%s: prompt %d: each of the ids %q must name one entry", path, i+1, prompt.Relevant)
		}
		if unrelated := prompt.Why == Foreign || prompt.Why == Withheld; unrelated == (len(prompt.Relevant) > 0) {
			t.Fatalf("%s: prompt %d needs either relevant ids, or a why of %q or %q", path, i+1, Foreign, Withheld)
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
