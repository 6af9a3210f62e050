package policy

import (
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// Lookup is one entry under "lookups" or "actions": a request that the runtime fills by itself. Its Name is its key there.
type Lookup struct {
	Tool
	// Feature is what the user loses without it.
	Feature string
	// Needed are those of Args that the operation must take. It may take the others.
	Needed []string
}

// Only a person makes the requests of these features, so they may call what no tool can.
const (
	MemoryCommand = "pcgen memory"
	reviewCommand = "pcgen review"
)

// lookupRules say what the runtime gives each request, and which values of the reply it cannot do without.
// A "?" marks a value that an operation need not take.
var lookupRules = map[string]struct{ feature, gives, reads string }{
	"hybridSearch": {"recall", "query", "items text"},
	"wordSearch":   {"recall", "query", "items text"},
	"nearSearch":   {"recall", "query", "items id text"},
	"plainSearch":  {"recall", "query", "items text"},
	"entryState":   {"recall", "artifact_id", "revision state"},
	"pinned":       {"briefing", "cursor?", "items text"},
	"constraints":  {"briefing", "cursor?", "items text"},
	"current":      {"briefing", "kind cursor?", "items text"},
	"entries":      {"briefing", "cursor?", "items text"},
	"handoff":      {"briefing", "", "text"},

	"handoffs":      {"handoff", "cursor?", "items revision sources"},
	"handoffAt":     {"handoff", "revision", "text"},
	"source":        {"handoff", "source_id", "text"},
	"commitHandoff": {"handoff", "handoff", ""},

	"experiences":  {MemoryCommand, "cursor?", "items id revision"},
	"experienceAt": {MemoryCommand, "id revision", "text"},

	"allEntries": {MemoryCommand, "cursor?", "items id text state"},
	"entryAt":    {MemoryCommand, "id revision", "text"},
	"dates":      {MemoryCommand, "cursor?", "items id savedAt"},
	"sources":    {MemoryCommand, "cursor? limit?", "items id text"},
	"tags":       {MemoryCommand, "id holder?", "tags"},
	"add":        {MemoryCommand, "kind text", ""},
	"edit":       {MemoryCommand, "kind text id? etag? citation?", ""},
	"forget":     {MemoryCommand, "id? revision? stateVersion? citation?", ""},
	"restore":    {MemoryCommand, "id", ""},
	"setTags":    {MemoryCommand, "id holder? etag tags", ""},

	"closeHandoff": {MemoryCommand, "source_id objective state", ""},

	"candidates": {reviewCommand, "cursor? limit?", "items id revision kind text"},
	"approve":    {reviewCommand, "id revision", ""},
	"reject":     {reviewCommand, "id revision reason", ""},
}

func (p *Policy) lookups() (lookups []Lookup, err error) {
	for _, section := range []string{"lookups", "actions"} {
		for name, candidates := range p.Root.Get(section).Members {
			lookup, err := p.lookup(section, name, candidates)
			if err != nil {
				return nil, err
			}
			if len(lookup.Candidates) > 0 {
				lookups = append(lookups, lookup)
			}
		}
	}
	return lookups, nil
}

func (p *Policy) lookup(section string, name, candidates *document.Node) (Lookup, error) {
	rule := lookupRules[name.Text]
	lookup := Lookup{Feature: rule.feature, Tool: Tool{
		Name: name.Text, At: name.Position, Args: []Arg{}, Custom: !sameJSON(p.defaults.Get(section, name.Text), candidates),
		Write: section == "actions", ForPeople: section == "actions" && (rule.feature == MemoryCommand || rule.feature == reviewCommand),
	}}
	for given := range strings.FieldsSeq(rule.gives) {
		arg, optional := strings.CutSuffix(given, "?")
		if lookup.Args = append(lookup.Args, Arg{Name: document.From(arg)}); !optional {
			lookup.Needed = append(lookup.Needed, arg)
		}
	}
	reads := strings.Fields(rule.reads)
	for _, node := range candidates.Items {
		c := candidateOf(node)
		if lookup.Custom && !lookup.Write && p.isWrite(c.ID.Text) {
			return lookup, c.ID.Errorf("%s writes, and a lookup runs without the host's permission step", c.ID.Text).
				WithRemedy("Name an operation that only reads")
		}
		if i := slices.IndexFunc(reads, func(value string) bool { return c.Reply.Get(value) == nil }); i >= 0 {
			return lookup, node.Errorf("%s needs the place of %q in the reply", name.Text, reads[i]).
				WithRemedy("Add it, as in the default policy")
		}
		lookup.Candidates = append(lookup.Candidates, c)
	}
	return lookup, nil
}
