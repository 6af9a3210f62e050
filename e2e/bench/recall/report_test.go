//go:build e2e

package recall

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pcgen/e2e/internal/score"
)

type column struct {
	mode    string
	results score.Results
}

type filter = func(score.Result) bool

func printTable(server string, sets []score.Set, columns []column) {
	fmt.Printf("\n| Server: %s |", server)
	for _, c := range columns {
		fmt.Printf(" `%s` |", c.mode)
	}
	fmt.Printf("\n|---|%s\n", strings.Repeat("---|", len(columns)))
	row := func(title string, prompts filter, cell func(score.Results) string) {
		if !slices.ContainsFunc(columns[0].results, prompts) {
			return
		}
		fmt.Printf("| %s |", title)
		for _, c := range columns {
			if some := c.results.Where(prompts); len(some) > 0 {
				fmt.Printf(" %s", cell(some))
			}
			fmt.Print(" |")
		}
		fmt.Println()
	}

	var names []string
	for _, set := range sets {
		names = append(names, set.Name)
	}
	slices.Sort(names)
	hits := share(score.Result.IsHit)
	for _, name := range slices.Compact(names) {
		row("Hit rate: "+name, func(r score.Result) bool { return r.IsRelated() && r.Set == name }, hits)
	}
	row("Hit rate: all sets", score.Result.IsRelated, hits)
	row("Hit rate: prompts over 50 words", func(r score.Result) bool { return r.IsRelated() && r.IsLong() }, hits)
	row("Irrelevant entries in a related prompt's block", score.Result.IsRelated, meanNoise)
	row("Mean bytes: a related prompt", score.Result.IsRelated, meanBytes)
	row("Mean bytes: a foreign prompt", score.Result.IsForeign, meanBytes)
	row("Mean bytes: a prompt whose entry is withheld", score.Result.IsWithheld, meanBytes)
	row("Foreign prompts that get a block", score.Result.IsForeign, share(score.Result.HasBlock))
	row("Follow-ups that get a block", score.Result.IsFollowUp, share(score.Result.HasBlock))
	fmt.Println()
}

func share(holds filter) func(score.Results) string {
	return func(r score.Results) string {
		return fmt.Sprintf("%.0f%% (%d of %d)", r.Percent(holds), len(r.Where(holds)), len(r))
	}
}

func meanNoise(r score.Results) string { return fmt.Sprintf("%.1f", r.MeanNoise()) }
func meanBytes(r score.Results) string { return strconv.Itoa(r.MeanBytes()) }

func printMisses(columns []column) {
	for _, c := range columns {
		fmt.Printf("Misses with `%s`:\n\n", c.mode)
		for _, r := range c.results {
			if r.IsRelated() && !r.IsHit() {
				fmt.Printf("- %s, %d words, given %d bytes: %.300q\n", r.Set, len(strings.Fields(r.Prompt.Text)), len(r.Block), r.Prompt.Text)
				for _, text := range r.Wanted {
					fmt.Printf("  - wanted %q\n", text)
				}
			}
		}
		fmt.Println()
	}
}
