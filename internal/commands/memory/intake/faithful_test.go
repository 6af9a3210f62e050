package intake

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// author writes a random page in made-up words, and notes what each of its claims depends on.
type author struct {
	*rand.Rand
	page strings.Builder
	// needs has each claim's word, with the words that must be in its entry.
	needs map[string][]string
	// peers has each item of a list with a lead-in, with the other items. An entry without them must say so.
	peers map[string][]string
	// hidden must be in no entry.
	hidden []string
	words  int
}

var madeUpWord = regexp.MustCompile(`Q[a-j]+z`)

func (a *author) word() string {
	a.words++
	return "Q" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(a.words)) + "z"
}

func (a *author) oneOf(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) write(format string, args ...any) { fmt.Fprintf(&a.page, format, args...) }

func (a *author) claim(needs ...string) string {
	word := a.word()
	a.needs[word] = slices.Clone(needs)
	return word
}

func (a *author) hide() string {
	a.hidden = append(a.hidden, a.word())
	return a.hidden[len(a.hidden)-1]
}

func (a *author) filler() string { return strings.Repeat(a.oneOf(" lorem", " 语言"), a.IntN(12)) }

func (a *author) bullets(above []string) (items []string) {
	mark := a.oneOf("-", "*", "+")
	for range []int{1, 2, 3, 5, 45}[a.IntN(5)] {
		items = append(items, a.claim(above...))
		a.write("%s %s%s\n", mark, items[len(items)-1], a.filler())
		switch a.IntN(12) {
		case 0:
			a.write("  - %s%s\n", a.claim(append(above, items[len(items)-1])...), a.filler())
		case 1:
			a.write("%s ~~%s~~\n", mark, a.hide())
		case 2:
			a.write("  <!-- %s -->\n", a.hide())
		}
	}
	return items
}

func (a *author) passage(above []string) {
	lead := a.word()
	above = append(slices.Clip(above), lead)
	var items []string
	switch a.IntN(6) {
	case 0:
		a.write(a.oneOf("**%s**\n", "__%s:__\n\n", "%s\n", "> **%s**\n\n", "<b>%s</b>\n"), lead)
		items = a.bullets(above)
	case 1:
		a.write("%s lorem ipsum dolor%s%s\n%s", lead, a.filler(), a.oneOf(":", "：", ".", ""), a.oneOf("", "\n"))
		items = a.bullets(above)
	case 2:
		a.write("<%s>\n%s", lead, a.oneOf("", "\n"))
		items = a.bullets(above)
		a.write("</%s>\n", lead)
	case 3:
		a.write("<details>\n<summary>%s</summary>\n\n", lead)
		items = a.bullets(above)
		a.write("\n</details>\n")
	case 4:
		a.write("%s%s:\n\n", lead, a.filler())
		for step := range []int{2, 3, 40}[a.IntN(3)] {
			items = append(items, a.claim(above...))
			a.write("%d. %s%s\n", step+1, items[step], a.filler())
		}
		for _, step := range items {
			a.needs[step] = append(a.needs[step], items...)
		}
	case 5:
		column := a.word()
		a.write("%s:\n\n| %s |\n|---|\n", lead, column)
		for range 1 + a.IntN(40) {
			a.write("| %s%s |\n", a.claim(append(above, column)...), a.filler())
		}
	}
	for _, item := range items {
		a.peers[item] = items
	}
	a.write("\n")
}

func (a *author) section(level int, above []string) {
	if a.IntN(3) == 0 {
		a.bullets(above)
		a.write("\n")
	}
	for range a.IntN(3) {
		a.passage(above)
	}
	for range a.IntN(4 - level) {
		heading := a.word()
		a.write("%s %s%s\n", strings.Repeat("#", level+1), heading, a.oneOf("", "", ":", " lorem ipsum dolor"))
		a.section(level+1, append(slices.Clip(above), heading))
	}
}

func TestNoEntrySaysMoreThanItsPage(t *testing.T) {
	for seed := range uint64(200) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 0)), needs: map[string][]string{}, peers: map[string][]string{}}
		var above []string
		if a.IntN(3) == 0 {
			above = []string{a.word()}
			a.write(a.oneOf("---\nglobs: %s/**\n---\n", "---\npaths:\n  - %s/*\n---\n", "+++\napplyTo = \"%s\"\n+++\n"), above[0])
		}
		a.section(0, above)
		fail := func(format string, args ...any) {
			t.Fatalf("seed %d: %s\nThe page:\n%s", seed, fmt.Sprintf(format, args...), &a.page)
		}

		seen := map[string]bool{}
		for _, entry := range parsePage("rules.md", OpenText{Open: a.page.String()}).entries(false) {
			has := map[string]bool{}
			for _, word := range madeUpWord.FindAllString(strings.Join(append(entry.Paths, entry.Text), " "), -1) {
				has[word], seen[word] = true, true
			}
			for word := range has {
				if !all(a.needs[word], func(need string) bool { return has[need] }) {
					fail("%s needs %s, in %q", word, a.needs[word], entry.Text)
				} else if !strings.HasPrefix(entry.Text, "(part ") && !all(a.peers[word], func(peer string) bool { return has[peer] }) {
					fail("%q passes for a whole list", entry.Text)
				}
			}
			if len(entry.Paths) != len(above) || len(entry.Text) > 1500 && !strings.Contains(entry.Text, "\n2. ") {
				fail("%q has %d bytes and the paths %q", entry.Text, len(entry.Text), entry.Paths)
			}
		}
		for word := range a.needs {
			if !seen[word] {
				fail("%s is lost", word)
			}
		}
		if at := slices.IndexFunc(a.hidden, func(word string) bool { return seen[word] }); at >= 0 {
			fail("%s is not hidden", a.hidden[at])
		}
	}
}
