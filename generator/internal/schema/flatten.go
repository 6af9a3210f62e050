package schema

import (
	"cmp"
	"maps"
	"slices"

	"pcgen/generator/internal/document"
)

// Flatten merges $ref, allOf, anyOf and oneOf into one schema, at the top level only.
// The result admits at least what the schema admits. It is cached, so it must not be changed.
func (set *Set) Flatten(s *Schema) *Schema {
	if flat := set.flat[s]; flat != nil {
		return flat
	}
	set.flat[s] = &Schema{} // ends the recursion of a schema that includes itself
	flat := set.withoutChoices(s)
	for _, choices := range [][]*Schema{s.AnyOf, s.OneOf} {
		if len(choices) > 0 {
			either := set.Flatten(choices[0])
			for _, choice := range choices[1:] {
				either = union(either, set.Flatten(choice))
			}
			flat = intersection(flat, either)
		}
	}
	set.flat[s] = flat
	return flat
}

// withoutChoices flattens the rules that hold for every value, leaving out the schema's own anyOf and oneOf.
func (set *Set) withoutChoices(s *Schema) *Schema {
	own := *s
	own.Ref, own.AllOf, own.AnyOf, own.OneOf = "", nil, nil, nil
	flat := &own
	if s.Ref != "" {
		flat = intersection(flat, set.Flatten(set.Named[s.Ref]))
	}
	for _, part := range s.AllOf {
		flat = intersection(flat, set.Flatten(part))
	}
	return flat
}

// Alternatives is Flatten for each of a schema's choices.
func (set *Set) Alternatives(s *Schema) []*Schema {
	return set.alternatives(s, map[*Schema]bool{})
}

func (set *Set) alternatives(s *Schema, seen map[*Schema]bool) (found []*Schema) {
	choices := slices.Concat(s.OneOf, s.AnyOf)
	if len(choices) == 0 && s.Ref != "" {
		choices = []*Schema{set.Named[s.Ref]}
	}
	if len(choices) == 0 || seen[s] {
		return []*Schema{set.Flatten(s)}
	}
	seen[s] = true
	shared := *s
	if len(s.OneOf)+len(s.AnyOf) == 0 {
		shared.Ref = ""
	}
	common := set.withoutChoices(&shared)
	for _, choice := range choices {
		for _, alternative := range set.alternatives(choice, seen) {
			found = append(found, intersection(common, alternative))
		}
	}
	return found
}

// intersection merges two flattened schemas that must both hold.
func intersection(a, b *Schema) *Schema {
	both := func(x, y *Schema) *Schema {
		if x == nil || y == nil || x == y {
			return cmp.Or(x, y)
		}
		return &Schema{AllOf: []*Schema{x, y}}
	}
	s := &Schema{
		Pattern: cmp.Or(a.Pattern, b.Pattern), Format: cmp.Or(a.Format, b.Format), MultipleOf: cmp.Or(a.MultipleOf, b.MultipleOf),
		UniqueItems: a.UniqueItems || b.UniqueItems, Default: cmp.Or(a.Default, b.Default), Not: cmp.Or(a.Not, b.Not),
		Items: both(a.Items, b.Items), Properties: mergeProperties(a, b, both), Additional: cmp.Or(a.Additional, b.Additional),
		Required: slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Required, b.Required)))),
	}
	if a.Type != nil || b.Type != nil {
		s.Type = slices.DeleteFunc(slices.Clone(types), func(t string) bool {
			return !a.Allows(t) || !b.Allows(t) || t == "integer" && a.Allows("number") && b.Allows("number")
		})
	}
	if s.Enum = a.Enum; a.Enum == nil {
		s.Enum = b.Enum
	} else if b.Enum != nil {
		s.Enum = slices.DeleteFunc(slices.Clone(a.Enum), func(v *document.Node) bool { return !hasValue(b.Enum, v) })
	}
	for _, k := range bounds {
		if *k.of(s) = *k.of(a); k.tighter(*k.of(b), *k.of(a)) {
			*k.of(s) = *k.of(b)
		}
	}
	return s
}

// union merges two flattened schemas of which one must hold.
func union(a, b *Schema) *Schema {
	if a.isNull() {
		a, b = b, a
	}
	if b.isNull() {
		s := *a
		s.Type, s.Enum, s.Not = slices.Clone(a.Type), slices.Clone(a.Enum), nil
		return s.orNull()
	}
	either := func(x, y *Schema) *Schema {
		if x == nil || y == nil || x == y {
			return cmp.Or(x, y)
		}
		return &Schema{AnyOf: []*Schema{x, y}}
	}
	s := &Schema{
		Items: either(a.Items, b.Items), Properties: mergeProperties(a, b, either),
		Required: slices.DeleteFunc(slices.Clone(a.Required), func(name string) bool { return !b.Requires(name) }),
	}
	if a.Closed() && b.Closed() {
		s.Additional = false
	}
	if a.Type != nil && b.Type != nil {
		s.Type = slices.DeleteFunc(slices.Clone(types), func(t string) bool {
			return !a.Allows(t) && !b.Allows(t) || t == "integer" && (a.Allows("number") || b.Allows("number"))
		})
	}
	if a.Enum != nil && b.Enum != nil {
		added := slices.DeleteFunc(slices.Clone(b.Enum), func(v *document.Node) bool { return hasValue(a.Enum, v) })
		s.Enum = slices.Concat(a.Enum, added)
	}
	for _, k := range bounds {
		if *k.of(s) = *k.of(a); k.tighter(*k.of(a), *k.of(b)) {
			*k.of(s) = *k.of(b)
		}
	}
	return s
}

func mergeProperties(a, b *Schema, merge func(x, y *Schema) *Schema) map[string]*Schema {
	if len(a.Properties) == 0 {
		return b.Properties
	}
	merged := maps.Clone(a.Properties)
	for name, property := range b.Properties {
		merged[name] = merge(merged[name], property)
	}
	return merged
}
