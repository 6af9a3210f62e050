package diff

import (
	"slices"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/plan"
	"pcgen/generator/internal/schema"
)

// compareCall reports what changed for one call, and tells whether it kept its route. Only then are its arguments compared.
func (d *comparison) compareCall(subject string, was, is plan.Call) (kept bool) {
	d.compareServersOfCall(subject, was, is)
	if was.String() != is.String() {
		level, note := Break, ""
		switch old := d.newer.Contract.OperationAt(was.Method, was.Path); {
		case old == nil:
		case d.newer.Contract.Operation(was.Until) != nil:
			note = "; the old route is still declared, but refused"
		case !d.acceptsOldCall(old, subject, was):
			note = "; the old route is still declared, but takes other arguments"
		default:
			level, note = Warn, "; the old route is still declared"
		}
		d.add("rerouted", level, subject, "%s is now %s%s", was.Route, is.Route, note)
		return false
	}
	if was.ETag && !is.ETag {
		d.add("reply-changed", Break, subject, "the reply no longer has an ETag")
	}
	d.compareRequest(subject, was, is.Checked)
	return true
}

func (d *comparison) compareRequest(subject string, was plan.Call, rules *schema.Schema) {
	for _, n := range d.requests.Narrowings(withAllParts(was.Checked), withAllParts(rules)) {
		d.reportNarrowing(subject, was, n)
	}
}

// acceptsOldCall tells whether an operation of the newer contract admits all that the older plugin sends.
func (d *comparison) acceptsOldCall(o *contract.Operation, subject string, was plan.Call) bool {
	rules, err := d.newer.RequestRules(o)
	if err != nil {
		return false
	}
	trial := comparison{older: d.older, requests: d.requests}
	trial.compareRequest(subject, was, rules)
	return !slices.ContainsFunc(trial.findings, func(f Finding) bool { return f.Level == Break })
}

// withAllParts gives a request an empty path, query, header or body where it has none, so that any two can be compared.
func withAllParts(request *schema.Schema) *schema.Schema {
	whole := &schema.Schema{Type: []string{"object"}, Properties: map[string]*schema.Schema{}}
	for _, location := range plan.Locations {
		part := &schema.Schema{Type: []string{"object"}, Additional: false}
		if given := request.Properties[location]; location == "body" && given != nil {
			part = given
		} else if given != nil {
			part.Properties, part.Required = given.Properties, given.Required
		}
		whole.Properties[location] = part
	}
	return whole
}

// reportNarrowing reports a narrowing if it touches what the older plugin sends.
func (d *comparison) reportNarrowing(subject string, was plan.Call, n schema.Narrowing) {
	id := map[schema.Change]string{schema.Narrowed: "argument-narrowed", schema.Removed: "argument-removed", schema.Required: "argument-required"}[n.Change]
	index := slices.IndexFunc(was.Fields, func(f plan.Field) bool { return plan.IsWithin(n.Path, f.At) })
	if index < 0 {
		above := n.Path
		if n.Change == schema.Required {
			above = n.Path[:len(n.Path)-1]
		}
		if n.Change == schema.Required && len(above) == 1 || slices.ContainsFunc(was.Fields, func(f plan.Field) bool { return plan.IsWithin(f.At, above) }) {
			d.add(id, Break, subject, "%s %s", plan.PlaceName(n.Path), n.Detail)
		}
		return
	}
	field, level := was.Fields[index], Break
	name := plan.PlaceName(append([]string{"", field.Arg}, n.Path[len(field.At):]...))
	switch whole := len(n.Path) == len(field.At); {
	case n.Change == schema.Required && whole && (field.Arg == "" || field.Value != nil || !d.isTool(subject)):
		return // it is always sent
	case n.Change == schema.Narrowed && field.Arg == "" && field.Value != nil:
		return // the newer plan has checked the pinned value
	case n.NullOnly && whole:
		return // the runtime leaves a null argument out
	case field.Arg == "":
		if name = plan.PlaceName(n.Path); n.Change == schema.Narrowed && !n.LosesTypeOrValue {
			level = Warn // the value is the Server's own id, or a digest
		}
	case field.Opaque && !whole:
		// The model only passes on what a Server gave it.
		d.add("argument-narrowed", Warn, subject, "%s has a new form, so one from the older Server may be refused", field.Arg)
		return
	}
	d.add(id, level, subject, "%s %s", name, n.Detail)
}

func (d *comparison) isTool(subject string) bool { return d.older.Tool(subject) != nil }
