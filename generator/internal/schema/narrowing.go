package schema

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// Change is the way in which a newer schema asks more than an older one.
type Change int

const (
	Narrowed Change = iota
	Removed
	Required
)

// Narrowing is a place where a newer schema refuses what an older one admitted.
type Narrowing struct {
	Change Change
	// Path holds property names, and "[]" for an array's items.
	Path []string
	// Detail completes a sentence that starts with the value's name.
	Detail string
	// LosesTypeOrValue tells that a type or an enum value is no longer admitted, and NullOnly that only null is.
	LosesTypeOrValue, NullOnly bool
	// isDiscriminator tells that the value is a property, such as "kind", that tells the choices of a oneOf or anyOf apart.
	isDiscriminator bool
}

// maxNarrowings bounds the list for one pair of schemas, which shared parts would otherwise multiply.
const maxNarrowings = 50

// Comparison compares schemas of an older and a newer document.
type Comparison struct {
	Old, New *Set
	known    map[[2]*Schema][]Narrowing
}

// Narrowings lists where newer refuses what older admitted.
func (c *Comparison) Narrowings(older, newer *Schema) []Narrowing {
	pair := [2]*Schema{older, newer}
	if found, ok := c.known[pair]; ok {
		return found
	}
	if c.known == nil {
		c.known = map[[2]*Schema][]Narrowing{}
	}
	c.known[pair] = nil // a schema that includes itself adds nothing the second time
	var found []Narrowing
	choices := c.New.Alternatives(newer)
	for _, was := range c.Old.Alternatives(older) {
		for _, kind := range types {
			if admits(was, kind) {
				found = append(found, c.compareWithClosest(was, choices, kind)...)
			}
		}
	}
	var distinct []Narrowing
	for _, n := range found {
		same := func(m Narrowing) bool { return m.Detail == n.Detail && slices.Equal(m.Path, n.Path) }
		if len(distinct) < maxNarrowings && !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, n)
		}
	}
	c.known[pair] = distinct
	return distinct
}

func admits(s *Schema, kind string) bool {
	return s.Allows(kind) && (s.Enum == nil || slices.ContainsFunc(s.Enum, func(v *document.Node) bool { return typeOf(v) == kind }))
}

// compareWithClosest compares the older values of one type with the newer choice that refuses the fewest of them.
func (c *Comparison) compareWithClosest(was *Schema, choices []*Schema, kind string) []Narrowing {
	best := []Narrowing{{Detail: "can no longer be " + withArticle(kind), LosesTypeOrValue: true, NullOnly: kind == "null"}}
	least := -1
	for _, is := range choices {
		if !is.Allows(kind) {
			continue
		}
		found := c.compare(was, is, kind)
		distance := len(found)
		if distance == 1 && found[0].isDiscriminator && len(found[0].Path) == 1 {
			distance = math.MaxInt
		}
		if least < 0 || distance < least {
			best, least = found, distance
		}
	}
	return best
}

func (c *Comparison) compare(was, is *Schema, kind string) (found []Narrowing) {
	note := func(format string, args ...any) {
		found = append(found, Narrowing{Detail: fmt.Sprintf(format, args...)})
	}
	if was.Enum != nil && kind != "object" && kind != "array" {
		lost := slices.DeleteFunc(slices.Clone(was.Enum), func(v *document.Node) bool { return typeOf(v) != kind || c.New.checkFlattened(is, v, "") == nil })
		if len(lost) > 0 {
			found = append(found, Narrowing{Detail: "can no longer be " + joinValues(lost, " or "), LosesTypeOrValue: true, NullOnly: kind == "null"})
		}
		return found
	}
	if is.Enum != nil && was.Enum == nil {
		found = append(found, Narrowing{Detail: "must now be one of " + joinValues(is.Enum, ", "), LosesTypeOrValue: true})
	}
	for _, k := range bounds {
		if after := *k.of(is); k.appliesTo(kind) && k.tighter(after, *k.of(was)) && (*after != 0 || k.upper || kind == "integer" || kind == "number") {
			note("now has %s %s", k.name, formatNumber(*after))
		}
	}
	if is.Not != nil && was.Not == nil {
		note("now has forms that are ruled out")
	}
	switch kind {
	case "string":
		if is.Pattern != "" && is.Pattern != was.Pattern {
			note("must now match %s", is.Pattern)
		}
		if is.Format != "" && is.Format != was.Format {
			note("must now be a %s", is.Format)
		}
	case "integer", "number":
		if is.MultipleOf != nil && (was.MultipleOf == nil || *was.MultipleOf != *is.MultipleOf) {
			note("must now be a multiple of %s", formatNumber(*is.MultipleOf))
		}
	case "array":
		if is.UniqueItems && !was.UniqueItems {
			note("can no longer repeat an item")
		}
		found = append(found, c.compareChild("[]", was.Items, is.Items)...)
	case "object":
		found = append(found, c.compareObjects(was, is)...)
	}
	return found
}

func (k bound) appliesTo(kind string) bool {
	switch {
	case strings.HasSuffix(k.name, "Length"):
		return kind == "string"
	case strings.HasSuffix(k.name, "Items"):
		return kind == "array"
	case strings.HasSuffix(k.name, "Properties"):
		return kind == "object"
	}
	return kind == "integer" || kind == "number"
}

func (c *Comparison) compareObjects(was, is *Schema) (found []Narrowing) {
	// If a required property with one fixed value differs, these are two different choices, and comparing the rest would mislead.
	for _, name := range was.Required {
		if tag := was.Properties[name]; tag != nil && len(c.Old.Flatten(tag).Enum) == 1 {
			if lost := c.compareChild(name, tag, is.Properties[name]); len(lost) == 1 {
				lost[0].isDiscriminator = true
				return lost
			}
		}
	}
	for _, name := range is.Required {
		if !was.Requires(name) {
			found = append(found, Narrowing{Change: Required, Path: []string{name}, Detail: "is now required"})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(was.Properties)) {
		if now := is.Properties[name]; now == nil {
			found = append(found, Narrowing{Change: Removed, Path: []string{name}, Detail: "is gone"})
		} else {
			found = append(found, c.compareChild(name, was.Properties[name], now)...)
		}
	}
	switch {
	case was.Closed():
	case is.Closed() && len(was.Properties) == 0:
		found = append(found, Narrowing{Detail: "no longer takes fields of any name"})
	default:
		found = append(found, c.compareChild("*", was.additional(), is.additional())...)
	}
	return found
}

var anything = &Schema{}

func (c *Comparison) compareChild(step string, older, newer *Schema) (found []Narrowing) {
	if newer == nil {
		return nil
	}
	for _, n := range c.Narrowings(cmp.Or(older, anything), newer) {
		n.Path = append([]string{step}, n.Path...)
		found = append(found, n)
	}
	return found
}

func joinValues(values []*document.Node, separator string) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.JSON()
	}
	return strings.Join(texts, separator)
}
