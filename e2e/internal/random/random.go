//go:build e2e

// Package random makes schemas, and values that lie on or just past their edges.
package random

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

type object = map[string]any

func pick[T any](chance *rand.Rand, choices ...T) T { return choices[chance.IntN(len(choices))] }

// Schema makes an OpenAPI 3.0 schema.
func Schema(chance *rand.Rand, depth int) map[string]any {
	kinds := []string{"string", "integer", "number", "boolean", "array", "object", "allOf", "anyOf", "oneOf", "not"}
	if depth == 0 {
		kinds = kinds[:4]
	}
	kind := pick(chance, kinds...)
	s := object{"type": kind}
	maybe := func(keyword string, values ...any) {
		if chance.IntN(3) == 0 {
			s[keyword] = pick(chance, values...)
		}
	}
	switch kind {
	case "string":
		maybe("minLength", 1, 2)
		maybe("maxLength", 2, 3)
		maybe("pattern", `.*\S.*`, `^[a-f]+$`, `^[\w-.]{2}$`, `a\-|\d`, `^.$`)
		maybe("format", "date", "date-time")
		maybe("enum", []any{"a", "ab", ""})
	case "integer", "number":
		if maybe("minimum", 0, 1.5); s["minimum"] != nil {
			maybe("exclusiveMinimum", true, false)
		}
		if maybe("maximum", 2, 4); s["maximum"] != nil {
			maybe("exclusiveMaximum", true, false)
		}
		maybe("multipleOf", 2, 0.5)
		maybe("enum", []any{1, 2})
	case "array":
		s["items"] = Schema(chance, depth-1)
		maybe("minItems", 1, 2)
		maybe("maxItems", 2)
		maybe("uniqueItems", true)
	case "object":
		s["properties"] = object{"a": Schema(chance, depth-1), "constructor": Schema(chance, depth-1)}
		maybe("required", []any{"a"}, []any{"a", "constructor"})
		maybe("additionalProperties", false, Schema(chance, 0))
		maybe("minProperties", 1)
		maybe("maxProperties", 2)
	case "not":
		s = object{"type": "string", "not": Schema(chance, 0)}
	case "allOf", "anyOf", "oneOf":
		return object{kind: []any{Schema(chance, depth-1), Schema(chance, depth-1)}}
	}
	maybe("nullable", true)
	return s
}

// Value makes a value that mostly fits the schema.
func Value(chance *rand.Rand, s *openapi3.Schema, depth int) any {
	choices := slices.Concat(s.AllOf, s.AnyOf, s.OneOf)
	switch {
	case depth == 0 || chance.IntN(25) == 0:
		return pick[any](chance, nil, true, 1.0, "a", []any{}, object{})
	case len(s.Enum) > 0 && chance.IntN(10) > 0:
		return pick(chance, s.Enum...)
	case len(choices) > 0 && len(s.Properties) == 0:
		return Value(chance, pick(chance, choices...).Value, depth-1)
	case s.Type.Is("string"):
		return text(chance, s)
	case s.Type.Is("integer") || s.Type.Is("number"):
		edge := pick(chance, s.Min, s.Max, nil)
		if edge == nil {
			return pick(chance, 1.0, 2, 3, 2.5)
		}
		return *edge + pick(chance, 0, 0, 0, 1, -1, 0.5)
	case s.Type.Is("array") && s.Items != nil:
		items := make([]any, chance.IntN(4))
		for i := range items {
			items[i] = Value(chance, s.Items.Value, depth-1)
		}
		return items
	case s.Type.Is("object"):
		fields := object{}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			if odds := chance.IntN(20); odds > 12 || odds > 0 && slices.Contains(s.Required, name) {
				fields[name] = Value(chance, s.Properties[name].Value, depth-1)
			}
		}
		if chance.IntN(10) == 0 {
			fields[pick(chance, "extra", "__proto__")] = pick[any](chance, "a", 2.0)
		}
		return fields
	}
	return chance.IntN(2) == 0
}

func text(chance *rand.Rand, s *openapi3.Schema) string {
	switch odds := chance.IntN(10); {
	case s.Format != "" && odds < 7:
		return pick(chance, "2030-01-31", "2030-13-01", "2030-01-31T09:00:00Z", "2030-01-31T09:00:00.5+02:00", "2030-01-31T25:00:00Z", "2030-01-31T09:00:00")
	case odds == 0 && s.MaxLength != nil && *s.MaxLength < 300:
		return strings.Repeat(pick(chance, "a", "😀"), int(*s.MaxLength)+chance.IntN(2))
	case odds < 4:
		return pick(chance, "", "  ", "a-", "a b", "é", "😀", "7", "a\n", strings.Repeat("a", 64), "sha256:"+strings.Repeat("a", 64))
	}
	return pick(chance, "a", "ab", "abc")
}
