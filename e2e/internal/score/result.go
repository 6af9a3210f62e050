//go:build e2e

package score

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// A Result is the block that a prompt was given.
type Result struct {
	Set    string
	Prompt Prompt
	// Wanted holds the texts of the relevant entries.
	Wanted []string
	Block  string
	Given  []Entry
}

func (r Result) IsRelated() bool  { return len(r.Wanted) > 0 }
func (r Result) IsLong() bool     { return len(strings.Fields(r.Prompt.Text)) > 50 }
func (r Result) IsForeign() bool  { return r.Prompt.Why == Foreign }
func (r Result) IsWithheld() bool { return r.Prompt.Why == Withheld }
func (r Result) IsFollowUp() bool { return r.Prompt.Why == FollowUp }
func (r Result) HasBlock() bool   { return r.Block != "" }

// IsHit reports whether the block holds all of a relevant entry, as a plain line or in the Server's JSON.
func (r Result) IsHit() bool {
	plain, decoded := oneLine(r.Block), oneLine(unescape(r.Block))
	return slices.ContainsFunc(r.Wanted, func(text string) bool {
		return strings.Contains(plain, oneLine(text)) || strings.Contains(decoded, oneLine(text))
	})
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// A run of escapes is decoded at once, which keeps a surrogate pair together.
var escapes = regexp.MustCompile(`(\\(["\\/bfnrt]|u[[:xdigit:]]{4}))+`)

func unescape(block string) string {
	return escapes.ReplaceAllStringFunc(block, func(run string) (text string) {
		_ = json.Unmarshal([]byte(`"`+run+`"`), &text) // The pattern admits only valid escapes.
		return text
	})
}

type Results []Result

func (r Results) Where(holds func(Result) bool) Results {
	return slices.DeleteFunc(slices.Clone(r), func(result Result) bool { return !holds(result) })
}

// Percent is the share of the results for which something holds, or 0 of none.
func (r Results) Percent(holds func(Result) bool) float64 {
	return 100 * float64(len(r.Where(holds))) / float64(max(len(r), 1))
}

// MeanBytes counts a prompt that got no block as 0 bytes.
func (r Results) MeanBytes() int {
	total := 0
	for _, result := range r {
		total += len(result.Block)
	}
	return total / max(len(r), 1)
}

// MeanNoise is how many entries a block holds that are not relevant.
func (r Results) MeanNoise() float64 {
	total := 0
	for _, result := range r {
		for _, given := range result.Given {
			if !slices.ContainsFunc(result.Wanted, func(text string) bool { return oneLine(text) == given.Text }) {
				total++
			}
		}
	}
	return float64(total) / float64(max(len(r), 1))
}
