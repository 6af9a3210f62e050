//go:build e2e

package cost

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// samples are times in milliseconds.
type samples []float64

func (s samples) quantile(q float64) float64 {
	return slices.Sorted(slices.Values(s))[int(math.Ceil(q*float64(len(s))))-1]
}

func (s samples) median() float64 { return s.quantile(0.5) }

// span is a stretch of time, in milliseconds since 1970.
type span struct{ From, To float64 }

func between(from, to time.Time) span {
	return span{float64(from.UnixMicro()) / 1000, float64(to.UnixMicro()) / 1000}
}

func (s span) length() float64 { return s.To - s.From }

func lengths(spans []span) (all samples) {
	for _, s := range spans {
		all = append(all, s.length())
	}
	return all
}

// covered is how much of window lies in at least one of the spans.
func covered(window span, spans []span) (total float64) {
	done := window.From
	for _, s := range slices.SortedFunc(slices.Values(spans), func(a, b span) int { return cmp.Compare(a.From, b.From) }) {
		if from, to := max(s.From, done), min(s.To, window.To); to > from {
			total, done = total+to-from, to
		}
	}
	return total
}

// comparison holds the same work with and without the plugin, in pairs, and with the floors if there are any.
type comparison struct{ with, without, floor, fullFloor []span }

// added is the difference within each pair.
func (c comparison) added() (differences samples) {
	for i, with := range c.with {
		differences = append(differences, with.length()-c.without[i].length())
	}
	return differences
}

func (c comparison) ratio() string { return ratio(lengths(c.with), lengths(c.without)) }

// ratio compares two medians.
func ratio(a, b samples) string {
	return fmt.Sprintf("%.2f× (%.0f / %.0f ms)", a.median()/b.median(), a.median(), b.median())
}

// spread is the median difference, and the quartiles that show how noisy it is.
func (c comparison) spread() string {
	added := c.added()
	return fmt.Sprintf("%.0f ms (%.0f to %.0f)", added.median(), added.quantile(0.25), added.quantile(0.75))
}
