//go:build e2e

package e2e

import (
	"testing"

	"pcgen/e2e/internal/score"
	"pcgen/e2e/internal/server"
)

// Bounds on the default mode, for the model-labelled sets in testdata/recall. `make bench-recall V=1` lists the misses.
const (
	leastHitPercent     = 68
	leastLongHitPercent = 50
	mostRelatedBytes    = 700
	mostForeignBytes    = 500
)

func TestRecallFindsMostEntriesInFewBytes(t *testing.T) {
	t.Parallel()
	results := score.Start(t, server.Options{}, score.Read(t, score.OwnSets())).Run(t, "")
	related := results.Where(score.Result.IsRelated)

	hits := func(prompts string, results score.Results, least float64) {
		got := results.Percent(score.Result.IsHit)
		if got < least {
			t.Errorf("%.0f%% of %d %s prompts recall their entry, want at least %.0f%%", got, len(results), prompts, least)
		}
	}
	hits("related", related, leastHitPercent)
	hits("long", related.Where(score.Result.IsLong), leastLongHitPercent)

	size := func(prompts string, results score.Results, most int) {
		if got := results.MeanBytes(); got > most || len(results) == 0 {
			t.Errorf("%d %s prompts get %d bytes on average, want at most %d", len(results), prompts, got, most)
		}
	}
	size("related", related, mostRelatedBytes)
	size("foreign", results.Where(score.Result.IsForeign), mostForeignBytes)
}
