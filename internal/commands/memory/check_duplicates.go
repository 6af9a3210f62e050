package memory

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// An entry repeats another when that has all its words, and they make up this share of the other's. One word in
// another's place, as "staging" for "production", makes another fact. The Server would need a search for each entry.
const leastShare = 0.7

var (
	// A number, a path or an identifier is one word. Chinese and Japanese are taken letter by letter.
	wordPattern = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]|[\pL\pN\pM]+(?:[._/'-][\pL\pN\pM]+)*`)
	fillers     = strings.Fields("a an the we our you your i it its is are be been do does to of for in on at as by with and that this please always must should")
	denials     = strings.Fields("no not never don't doesn't cannot can't mustn't shouldn't isn't aren't won't avoid without nicht nie kein keine pas jamais nunca não non не 不 没")
)

const denial = "not"

// wordsOf gives a text's stems, sorted and each once.
func wordsOf(text string, stems map[string]string) []string {
	var words []string
	for _, word := range wordPattern.FindAllString(strings.ToLower(strings.ReplaceAll(text, "’", "'")), -1) {
		stem, isKnown := stems[word]
		if !isKnown {
			stem = stemOf(word)
			stems[word] = stem
		}
		if stem != "" {
			words = append(words, stem)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func stemOf(word string) string {
	switch {
	case slices.Contains(fillers, word):
		return ""
	case slices.Contains(denials, word):
		return denial
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// mustBeShared tells a word that sets two entries apart even when one merely adds it.
func mustBeShared(word string) bool {
	return word == denial || strings.ContainsFunc(word, unicode.IsDigit)
}

// nearDuplicates gives groups of entries that hold in the same paths and say nearly the same, each with its fullest first.
func nearDuplicates(entries []Entry) (groups [][]Entry) {
	type worded struct {
		Entry
		words []string
		// set is the same for all entries that may repeat each other.
		set string
	}
	all, stems := make([]worded, len(entries)), map[string]string{}
	for i, e := range entries {
		words := wordsOf(e.Text, stems)
		shared := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !mustBeShared(word) })
		all[i] = worded{e, words, fmt.Sprintf("%q%q", slices.Sorted(slices.Values(e.Paths)), shared)}
	}
	slices.SortFunc(all, func(a, b worded) int {
		return cmp.Or(len(b.words)-len(a.words), strings.Compare(b.SavedAt, a.SavedAt), strings.Compare(a.ID, b.ID))
	})
	// firsts has, by set and word, the entries that repeat no other.
	firsts, members := map[[2]string][]int{}, make([][]Entry, len(all))
	for i, e := range all {
		var rivals []int
		for n, word := range e.words {
			if having := firsts[[2]string{e.set, word}]; n == 0 || len(having) < len(rivals) {
				rivals = having
			}
		}
		if at := slices.IndexFunc(rivals, func(first int) bool { return repeats(e.words, all[first].words) }); at >= 0 {
			members[rivals[at]] = append(members[rivals[at]], e.Entry)
			continue
		}
		members[i] = []Entry{e.Entry}
		for _, word := range e.words {
			firsts[[2]string{e.set, word}] = append(firsts[[2]string{e.set, word}], i)
		}
	}
	return slices.DeleteFunc(members, func(group []Entry) bool { return len(group) < 2 })
}

func repeats(words, fuller []string) bool {
	return float64(len(words)) >= leastShare*float64(len(fuller)) && !slices.ContainsFunc(words, func(word string) bool {
		_, isThere := slices.BinarySearch(fuller, word)
		return !isThere
	})
}

func findNearDuplicates(_ context.Context, m Memory, checked toCheck) (findings []Finding, _ error) {
	entries := make([]Entry, len(checked.Entries))
	for i, e := range checked.Entries {
		entries[i] = e.Entry
	}
	for _, group := range nearDuplicates(entries) {
		f := Finding{Kind: "near-duplicate", Detail: countEntries(len(group)) + " say nearly the same", Entries: group}
		for i, e := range group {
			others := slices.Delete(slices.Clone(group), i, i+1)
			f.fixes = append(f.fixes, m.forgetting(strconv.Itoa(i+1), "keep only "+e.ShortID(), others...))
		}
		findings = append(findings, f)
	}
	return findings, nil
}
