// Package diff says what a change of contract does to a plugin that was made before it.
package diff

import (
	"fmt"
	"slices"

	"pcgen/generator/internal/plan"
	"pcgen/generator/internal/policy"
	"pcgen/generator/internal/schema"
)

// The levels of findings. A break makes a call of the older plugin fail.
const (
	Break = "break"
	Warn  = "warn"
	Info  = "info"
)

// Finding is one effect of the change. docs/reference/contracts.md lists the ids, which never change.
type Finding struct {
	ID, Level string
	// Subject is a tool, an operation, or "recall", "briefing", "capture", "flush", "scope", "handoff", "pcgen memory", "server check", "pcgen scope" or "server".
	Subject string
	Detail  string
}

type comparison struct {
	older, newer *plan.Plan
	requests     schema.Comparison
	findings     []Finding
}

// Compare lists the findings, the most serious first. Both plans are from the given policy.
func Compare(older, newer *plan.Plan, p *policy.Policy) []Finding {
	d := &comparison{older: older, newer: newer, requests: schema.Comparison{Old: older.Set, New: newer.Set}}
	d.compareBuiltInCalls()
	d.compareServers("server", older.Contract.Servers(), newer.Contract.Servers())
	for _, was := range older.Tools {
		d.compareTool(was)
	}
	for _, is := range newer.Tools {
		if older.Tool(is.Name) == nil {
			d.add("tool-added", Info, is.Name, "is now served by %s", is.Calls[len(is.Calls)-1].Route)
		}
	}
	for _, route := range newer.Operations {
		known := slices.ContainsFunc(older.Operations, func(r plan.Route) bool { return r.Operation == route.Operation })
		builtIn := slices.ContainsFunc(newer.BuiltIn, func(o plan.BuiltInCall) bool { return o.Operation == route.Operation })
		if !known && !builtIn && !p.HasCandidate(route.Operation) && !p.Forbids(route.Operation, route.Path) {
			d.add("operation-added", Info, route.Operation, "%s is new, and no tool uses it", route)
		}
	}
	levels := []string{Break, Warn, Info}
	slices.SortStableFunc(d.findings, func(a, b Finding) int { return slices.Index(levels, a.Level) - slices.Index(levels, b.Level) })
	return d.findings
}

func (d *comparison) add(id, level, subject, format string, args ...any) {
	if finding := (Finding{id, level, subject, fmt.Sprintf(format, args...)}); !slices.Contains(d.findings, finding) {
		d.findings = append(d.findings, finding)
	}
}

// removed reports a break, with the reason that the newer plan gives for omitting subject or name.
func (d *comparison) removed(id, subject, name string) {
	reason := "the contract no longer has its operations"
	omitted := slices.Concat(d.newer.OmittedLookups, d.newer.Omitted)
	if i := slices.IndexFunc(omitted, func(o plan.Omission) bool { return o.Tool == subject || o.Tool == name }); i >= 0 {
		reason = omitted[i].Reason
	}
	d.add(id, Break, subject, "%s", reason)
}

func (d *comparison) compareTool(was plan.Tool) {
	is := d.newer.Tool(was.Name)
	if is == nil {
		d.removed("tool-removed", was.Name, was.Name)
		return
	}
	rerouted := false
	for _, call := range was.Calls {
		i := slices.IndexFunc(is.Calls, func(c plan.Call) bool { return c.When == call.When })
		if i < 0 {
			d.add("argument-removed", Break, was.Name, "%s is gone", call.When)
			continue
		}
		rerouted = !d.compareCall(was.Name, call, is.Calls[i]) || rerouted
	}
	for _, argument := range is.Shown.Properties {
		if !rerouted && was.Shown.Properties.Get(argument.Name) == nil && !slices.Contains(is.Shown.Required, argument.Name) {
			d.add("argument-added", Info, was.Name, "%s is new", argument.Name)
		}
	}
}

func (d *comparison) compareBuiltInCalls() {
	isScope := func(o plan.BuiltInCall) bool { return o.Feature == "scope" }
	if !slices.ContainsFunc(d.older.BuiltIn, isScope) && slices.ContainsFunc(d.newer.BuiltIn, isScope) {
		d.add("scopes-changed", Break, "scope", "the Server now owns Scopes, and refuses the derived ids that every call sends")
	}
	// Old and New are swapped: a reply breaks the plugin when the newer contract admits a value that the older did not.
	replies := schema.Comparison{Old: d.newer.Set, New: d.older.Set}
	for _, was := range d.older.BuiltIn {
		i := slices.IndexFunc(d.newer.BuiltIn, func(o plan.BuiltInCall) bool { return o.Name == was.Name })
		if i < 0 {
			d.removed("feature-removed", was.Feature, was.Name)
			continue
		}
		d.compareCall(was.Feature, was.Call, d.newer.BuiltIn[i].Call)
		for _, n := range replies.Narrowings(d.newer.BuiltIn[i].Reply, was.Reply) {
			place := plan.PlaceName(append([]string{"body"}, n.Path...))
			if n.Change == schema.Required {
				d.add("reply-changed", Break, was.Feature, "the reply may now lack %s", place)
			} else if n.Change == schema.Narrowed && n.LosesTypeOrValue && len(n.Path) > 0 {
				d.add("reply-changed", Break, was.Feature, "the reply's %s can now hold values that the plugin does not know", place)
			}
		}
	}
	for _, is := range d.newer.BuiltIn {
		if slices.ContainsFunc(d.older.OmittedLookups, func(o plan.Omission) bool { return o.Tool == is.Name }) {
			d.add("feature-added", Info, is.Feature, "can now use %s", is.Route)
		}
	}
}
