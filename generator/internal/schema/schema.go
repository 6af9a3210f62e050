// Package schema holds a contract's rules for values in one form, whichever OpenAPI version wrote them.
package schema

import (
	"slices"

	"pcgen/generator/internal/document"
)

// Schema is the rules that a value is checked against. It marshals to the runtime's type of the same name, which documents the fields.
type Schema struct {
	Ref              string             `json:"$ref,omitempty"`
	Type             []string           `json:"type,omitzero"`
	Enum             []*document.Node   `json:"enum,omitzero"`
	MinLength        *float64           `json:"minLength,omitempty"`
	MaxLength        *float64           `json:"maxLength,omitempty"`
	Pattern          string             `json:"pattern,omitempty"`
	Format           string             `json:"format,omitempty"`
	Minimum          *float64           `json:"minimum,omitempty"`
	Maximum          *float64           `json:"maximum,omitempty"`
	ExclusiveMinimum *float64           `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum *float64           `json:"exclusiveMaximum,omitempty"`
	MultipleOf       *float64           `json:"multipleOf,omitempty"`
	Items            *Schema            `json:"items,omitempty"`
	MinItems         *float64           `json:"minItems,omitempty"`
	MaxItems         *float64           `json:"maxItems,omitempty"`
	UniqueItems      bool               `json:"uniqueItems,omitempty"`
	Properties       map[string]*Schema `json:"properties,omitempty"`
	Required         []string           `json:"required,omitempty"`
	// Additional is nil, false or a *Schema.
	Additional    any            `json:"additionalProperties,omitempty"`
	MinProperties *float64       `json:"minProperties,omitempty"`
	MaxProperties *float64       `json:"maxProperties,omitempty"`
	AllOf         []*Schema      `json:"allOf,omitempty"`
	AnyOf         []*Schema      `json:"anyOf,omitempty"`
	OneOf         []*Schema      `json:"oneOf,omitempty"`
	Not           *Schema        `json:"not,omitempty"`
	Discriminator string         `json:"discriminator,omitempty"`
	Default       *document.Node `json:"default,omitempty"`

	// unenforced are the keywords that the runtime cannot check.
	unenforced []Keyword
}

// Keyword is a schema keyword and its position in the contract.
type Keyword struct {
	Name string
	At   document.Position
}

// bound is a keyword that limits a number or a size from one side.
type bound struct {
	name  string
	upper bool
	of    func(*Schema) **float64
}

var bounds = []bound{
	{"minLength", false, func(s *Schema) **float64 { return &s.MinLength }},
	{"maxLength", true, func(s *Schema) **float64 { return &s.MaxLength }},
	{"minimum", false, func(s *Schema) **float64 { return &s.Minimum }},
	{"maximum", true, func(s *Schema) **float64 { return &s.Maximum }},
	{"exclusiveMinimum", false, func(s *Schema) **float64 { return &s.ExclusiveMinimum }},
	{"exclusiveMaximum", true, func(s *Schema) **float64 { return &s.ExclusiveMaximum }},
	{"minItems", false, func(s *Schema) **float64 { return &s.MinItems }},
	{"maxItems", true, func(s *Schema) **float64 { return &s.MaxItems }},
	{"minProperties", false, func(s *Schema) **float64 { return &s.MinProperties }},
	{"maxProperties", true, func(s *Schema) **float64 { return &s.MaxProperties }},
}

// tighter tells whether a admits less than b. A nil bound admits everything.
func (k bound) tighter(a, b *float64) bool {
	return a != nil && (b == nil || k.upper && *a < *b || !k.upper && *a > *b)
}

// Allows tells whether the schema's own type admits values of that type.
func (s *Schema) Allows(kind string) bool {
	return s.Type == nil || slices.Contains(s.Type, kind) || kind == "integer" && slices.Contains(s.Type, "number")
}

// Closed tells whether properties other than the listed ones are refused.
func (s *Schema) Closed() bool { return s.Additional == false }

// Requires tells whether a property must be present.
func (s *Schema) Requires(name string) bool { return slices.Contains(s.Required, name) }

func (s *Schema) isNull() bool { return slices.Equal(s.Type, []string{"null"}) }

func (s *Schema) additional() *Schema {
	rule, _ := s.Additional.(*Schema)
	return rule
}

func hasValue(values []*document.Node, value *document.Node) bool {
	return slices.ContainsFunc(values, func(v *document.Node) bool {
		return v.Kind == value.Kind && v.Text == value.Text && (len(v.Items)+len(value.Items) == 0 || v.JSON() == value.JSON())
	})
}
