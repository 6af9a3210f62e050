package policy

import (
	"slices"

	"pcgen/generator/internal/document"
)

// Lookup is one entry under "lookups": a read that the runtime makes by itself. Its Name is its key there.
type Lookup struct {
	Tool
	// Feature is what the user loses without it: "recall" or "briefing".
	Feature string
}

// lookupRules say what the runtime gives each lookup, and which values of the reply it cannot do without.
var lookupRules = map[string]struct {
	feature, arg string
	reads        []string
}{
	"hybridSearch": {"recall", "query", []string{"items", "text"}},
	"wordSearch":   {"recall", "query", []string{"items", "text"}},
	"plainSearch":  {"recall", "query", []string{"items", "text"}},
	"entryState":   {"recall", "artifact_id", []string{"revision", "state"}},
	"pinned":       {"briefing", "", []string{"items", "text"}},
	"constraints":  {"briefing", "", []string{"items", "text"}},
	"entries":      {"briefing", "", []string{"items", "text"}},
	"handoff":      {"briefing", "", []string{"text"}},
}

func (p *Policy) lookups() (lookups []Lookup, err error) {
	for name, candidates := range p.Root.Get("lookups").Members {
		rule := lookupRules[name.Text]
		lookup := Lookup{Feature: rule.feature, Tool: Tool{
			Name: name.Text, At: name.Position, Args: []Arg{}, Custom: !sameJSON(p.defaults.Get("lookups", name.Text), candidates),
		}}
		if rule.arg != "" {
			lookup.Args = append(lookup.Args, Arg{Name: document.From(rule.arg)})
		}
		for _, node := range candidates.Items {
			c := candidateOf(node)
			if lookup.Custom && p.isWrite(c.ID.Text) {
				return nil, c.ID.Errorf("%s writes, and a lookup runs without the host's permission step", c.ID.Text).
					WithRemedy("Name an operation that only reads")
			}
			if i := slices.IndexFunc(rule.reads, func(value string) bool { return c.Reply.Get(value) == nil }); i >= 0 {
				return nil, c.Reply.Errorf("%s needs the place of %q in the reply", name.Text, rule.reads[i]).
					WithRemedy("Add it, as in the default policy")
			}
			lookup.Candidates = append(lookup.Candidates, c)
		}
		if len(lookup.Candidates) > 0 {
			lookups = append(lookups, lookup)
		}
	}
	return lookups, nil
}
