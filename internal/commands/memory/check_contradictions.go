package memory

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

const (
	// leastCloseness is the cosine of two entries' words, each weighed by its rarity, from which a model compares them.
	leastCloseness = 0.2
	maxPartners    = 3
	// A word of more entries than this finds no pair, which keeps a large Memory quick.
	maxHolders = 50
)

// pair has the newer entry first.
type pair [2]Entry

func pairOf(a, b Entry) pair {
	if cmp.Or(strings.Compare(a.SavedAt, b.SavedAt), strings.Compare(a.ID, b.ID)) < 0 {
		return pair{b, a}
	}
	return pair{a, b}
}

// key names a model's verdict, which holds until either text changes.
func (p pair) key() string {
	a, b := p[0], p[1]
	if a.ID > b.ID {
		a, b = b, a
	}
	return fmt.Sprintf("%s %s %.4x", a.ID, b.ID, sha256.Sum256([]byte(a.Text+"\x00"+b.Text)))
}

// mayMeet is false for entries that are limited to folders of which neither lies in the other.
func mayMeet(a, b Entry) bool {
	within := func(inner, outer string) bool {
		return strings.Contains(outer, "*") || strings.HasPrefix(inner+"/", outer+"/")
	}
	return len(a.Paths) == 0 || len(b.Paths) == 0 || slices.ContainsFunc(a.Paths, func(one string) bool {
		return slices.ContainsFunc(b.Paths, func(other string) bool { return within(one, other) || within(other, one) })
	})
}

// closePairs gives the pairs of entries that may be on one subject, the closest first.
func closePairs(entries []checkedEntry) []pair {
	words, holders, stems := make([][]string, len(entries)), map[string][]int{}, map[string]string{}
	for i, e := range entries {
		words[i] = slices.DeleteFunc(wordsOf(e.Text, stems), func(word string) bool { return word == denial })
		for _, word := range words[i] {
			holders[word] = append(holders[word], i)
		}
	}
	// A word of one entry alone weighs no more than one of two: it is often the very thing that they disagree on.
	weight := func(word string) float64 {
		return math.Log(1 + float64(len(entries))/float64(max(2, len(holders[word]))))
	}
	norms := make([]float64, len(entries))
	for i := range entries {
		for _, word := range words[i] {
			norms[i] += weight(word)
		}
	}
	closeness := map[[2]int]float64{}
	for i, e := range entries {
		shared := map[int]float64{}
		for _, word := range words[i] {
			for _, other := range holders[word] {
				if len(holders[word]) > maxHolders {
					break
				} else if other != i && mayMeet(e.Entry, entries[other].Entry) {
					shared[other] += weight(word) / math.Sqrt(norms[i]*norms[other])
				}
			}
		}
		best := slices.SortedFunc(maps.Keys(shared), func(a, b int) int { return cmp.Or(cmp.Compare(shared[b], shared[a]), a-b) })
		for _, other := range best[:min(maxPartners, len(best))] {
			if shared[other] >= leastCloseness {
				closeness[[2]int{min(i, other), max(i, other)}] = shared[other]
			}
		}
	}
	var pairs []pair
	byCloseness := func(a, b [2]int) int { return cmp.Or(cmp.Compare(closeness[b], closeness[a]), a[0]-b[0], a[1]-b[1]) }
	for _, at := range slices.SortedFunc(maps.Keys(closeness), byCloseness) {
		pairs = append(pairs, pairOf(entries[at[0]].Entry, entries[at[1]].Entry))
	}
	return pairs
}

// findContradictions gives what a model has found, in this run or an earlier one. It lets go of verdicts on texts that are gone.
func findContradictions(_ context.Context, m Memory, checked toCheck) (findings []Finding, _ error) {
	byID := map[string]Entry{}
	for _, e := range checked.Entries {
		byID[e.ID] = e.Entry
	}
	for _, key := range slices.Sorted(maps.Keys(checked.Compared)) {
		first, rest, _ := strings.Cut(key, " ")
		second, _, _ := strings.Cut(rest, " ")
		p := pairOf(byID[first], byID[second])
		if p.key() != key {
			delete(checked.Compared, key)
		} else if checked.Compared[key] {
			findings = append(findings, Finding{
				Kind: "contradiction", Detail: "your model finds that these two cannot both hold", Entries: p[:],
				fixes: []fix{m.forgetting("1", keepOnly(p[0]), p[1]), m.forgetting("2", keepOnly(p[1]), p[0])},
			})
		}
	}
	return findings, nil
}

func keepOnly(e Entry) string {
	if e.SavedAt == "" {
		return "keep only " + e.ShortID()
	}
	return "keep only " + e.ShortID() + ", saved on " + localTime(e.SavedAt, "2006-01-02")
}
