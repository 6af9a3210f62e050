// Package secret removes secret-shaped text, by the same rules as the plugins.
package secret

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pcgen/templates"
)

// Mark stands in for a secret.
const Mark = "[REDACTED]"

type pattern struct {
	Pattern    string
	IgnoreCase bool
}

func (p pattern) compile() *regexp.Regexp {
	if p.IgnoreCase {
		return regexp.MustCompile("(?i)" + p.Pattern)
	}
	return regexp.MustCompile(p.Pattern)
}

// rule finds a secret in the first group of find that takes part in a match, unless that has a harmless form.
type rule struct {
	find   *regexp.Regexp
	unless []*regexp.Regexp
}

var rules = sync.OnceValue(func() (compiled []rule) {
	var file struct {
		Rules []struct {
			pattern
			Unless []string
		}
		Harmless map[string]pattern
	}
	data, _ := templates.FS.ReadFile("runtime/core/secrets.json")
	if err := json.Unmarshal(data, &file); err != nil {
		panic(err) // the file is embedded
	}
	harmless := map[string]*regexp.Regexp{}
	for name, form := range file.Harmless {
		harmless[name] = form.compile()
	}
	for _, source := range file.Rules {
		r := rule{find: source.compile()}
		for _, name := range source.Unless {
			r.unless = append(r.unless, harmless[name])
		}
		compiled = append(compiled, r)
	}
	return compiled
})

type span struct{ start, end int }

func spans(text string) (found []span) {
	for _, r := range rules() {
		for _, match := range r.find.FindAllStringSubmatchIndex(text, -1) {
			groups := slices.DeleteFunc(match[2:], func(index int) bool { return index < 0 })
			if len(groups) == 0 {
				continue
			}
			value := text[groups[0]:groups[1]]
			if !slices.ContainsFunc(r.unless, func(form *regexp.Regexp) bool { return form.MatchString(value) }) {
				found = append(found, span{groups[0], groups[1]})
			}
		}
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	return found
}

// Redact replaces each secret with Mark. Secrets that overlap or touch become one.
func Redact(text string) string {
	var result strings.Builder
	done := 0
	for i, s := range spans(text) {
		if i == 0 || s.start > done {
			result.WriteString(text[done:s.start] + Mark)
		}
		done = max(done, s.end)
	}
	return result.String() + text[done:]
}
