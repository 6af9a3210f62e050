//go:build e2e

package e2e

import (
	"testing"

	"pcgen/e2e/internal/score"
	"pcgen/e2e/internal/server"
)

// The bounds are for the model-labelled sets in testdata/recall. `make bench-recall V=1` lists the misses.
func TestRecallFindsMostEntriesAndLittleElse(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct {
		triggers                                         bool
		leastHits, mostNoise, mostForeign, mostFollowUps float64
	}{
		"with triggers":    {true, 82, 1, 30, 10},
		"without triggers": {false, 68, 3, 85, 10},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			results := score.Start(t, server.Options{}, score.Read(t, score.OwnSets()), want.triggers).Run(t, "")
			related := results.Where(score.Result.IsRelated)
			if got := related.Percent(score.Result.IsHit); got < want.leastHits {
				t.Errorf("%.0f%% of %d prompts recall their entry, want at least %.0f%%", got, len(related), want.leastHits)
			}
			if got := related.MeanNoise(); got > want.mostNoise {
				t.Errorf("a block has %.1f irrelevant entries, want at most %.1f", got, want.mostNoise)
			}
			quiet := func(prompts string, results score.Results, most float64) {
				if got := results.Percent(score.Result.HasBlock); got > most || len(results) == 0 {
					t.Errorf("%.0f%% of %d %s get a block, want at most %.0f%%", got, len(results), prompts, most)
				}
			}
			quiet("foreign prompts", results.Where(score.Result.IsForeign), want.mostForeign)
			quiet("follow-ups", results.Where(score.Result.IsFollowUp), want.mostFollowUps)
		})
	}
}
