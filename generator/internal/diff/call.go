package diff

import (
	"slices"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/plan"
	"pcgen/generator/internal/schema"
)

// compareCall tells whether the call kept its route. If not, its arguments are those of another operation, and are not compared.
func (d *comparison) compareCall(subject string, was, is plan.Call) (kept bool) {
	d.compareServersOfCall(subject, was, is)
	if was.String() != is.String() {
		level, note := Break, ""
		switch old := d.newer.Contract.Serving(was.Method, was.Path); {
		case old == nil:
		case d.newer.Contract.Operation(was.Until) != nil:
			note = "; the old route is still declared, but refused"
		case !d.takes(old, subject, was):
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
		d.judge(subject, was, n)
	}
}

// takes tells whether an operation of the newer contract admits all that the older plugin sends.
func (d *comparison) takes(o *contract.Operation, subject string, was plan.Call) bool {
	rules, err := d.newer.RequestRules(o)
	if err != nil {
		return false
	}
	trial := comparison{older: d.older, requests: d.requests}
	trial.compareRequest(subject, was, rules)
	return !slices.ContainsFunc(trial.findings, func(f Finding) bool { return f.Level == Break })
}

// withAllParts makes a request that gains its first parameter of a kind comparable with one that had none.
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

// judge reports a narrowing if it touches what the older plugin sends.
func (d *comparison) judge(subject string, was plan.Call, n schema.Narrowing) {
	id := map[schema.Change]string{schema.Narrowed: "argument-narrowed", schema.Removed: "argument-removed", schema.Required: "argument-required"}[n.Change]
	holder := slices.IndexFunc(was.Fields, func(f plan.Field) bool { return plan.Within(n.Path, f.At) })
	if holder < 0 {
		above := n.Path
		if n.Change == schema.Required {
			above = n.Path[:len(n.Path)-1]
		}
		if n.Change == schema.Required && len(above) == 1 || slices.ContainsFunc(was.Fields, func(f plan.Field) bool { return plan.Within(f.At, above) }) {
			d.add(id, Break, subject, "%s %s", plan.Spell(n.Path), n.What)
		}
		return
	}
	field, level := was.Fields[holder], Break
	name := plan.Spell(append([]string{"", field.Arg}, n.Path[len(field.At):]...))
	switch whole := len(n.Path) == len(field.At); {
	case n.Change == schema.Required && whole && (field.Arg == "" || field.Value != nil || !d.isTool(subject)):
		return // it is always sent
	case n.Change == schema.Narrowed && field.Arg == "" && field.Value != nil:
		return // the newer plan has checked the pinned value
	case n.NullOnly && whole:
		return // the runtime leaves a null argument out
	case field.Arg == "":
		if name = plan.Spell(n.Path); n.Change == schema.Narrowed && !n.OfKind {
			level = Warn // the value is the Server's own id, or a digest
		}
	case field.Opaque && !whole:
		// The model only passes on what a Server gave it.
		d.add("argument-narrowed", Warn, subject, "%s has a new form, so one from the older Server may be refused", field.Arg)
		return
	}
	d.add(id, level, subject, "%s %s", name, n.What)
}

func (d *comparison) isTool(subject string) bool { return d.older.Tool(subject) != nil }
