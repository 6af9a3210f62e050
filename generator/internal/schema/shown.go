package schema

import (
	"maps"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

const (
	// MaxShown limits the values in one tool's shown schema, which is sent with every model request.
	MaxShown = 400
	// Some model servers expand a bound into a grammar of that size.
	largestShownBound = 1000
)

// Shown is a schema as a model sees it: small, and in the part of JSON Schema that every provider takes.
type Shown struct {
	Type        string           `json:"type,omitempty"`
	Description string           `json:"description,omitempty"`
	Enum        []*document.Node `json:"enum,omitempty"`
	Maximum     *float64         `json:"maximum,omitempty"`
	Default     *document.Node   `json:"default,omitempty"`
	Items       *Shown           `json:"items,omitempty"`
	Properties  Properties       `json:"properties,omitzero"`
	Required    []string         `json:"required,omitempty"`
	AnyOf       []*Shown         `json:"anyOf,omitempty"`
}

// ShownBuilder makes the shown schemas of one tool.
type ShownBuilder struct {
	Set *Set
	// Count is the number of values shown so far. Past MaxShown the results are cut short.
	Count int
}

// Show describes one argument. An opaque one, and each property named in opaqueInside, is shown as an object without properties.
func (b *ShownBuilder) Show(s *Schema, opaque bool, opaqueInside []string) *Shown {
	shown := b.show(s, opaque, opaqueInside, nil)
	flat := b.Set.Flatten(s)
	if flat.Maximum != nil && *flat.Maximum <= largestShownBound {
		shown.Maximum = flat.Maximum
	}
	if d := flat.Default; d.Is(document.String) || d.Is(document.Number) {
		shown.Default = d
	}
	return shown
}

func (b *ShownBuilder) show(s *Schema, opaque bool, opaqueInside []string, ancestors []*Schema) *Shown {
	b.Count++
	flat := b.Set.Flatten(s)
	// A schema that includes itself is shown once.
	stop := slices.Contains(ancestors, s) || b.Count > MaxShown
	ancestors = append(ancestors, s)
	var forms []*Shown
	for _, kind := range shownTypes(flat) {
		form := &Shown{Type: kind}
		for _, value := range flat.Enum {
			if len(value.Items) == 0 && (typeOf(value) == kind || string(value.Kind) == kind) {
				form.Enum = append(form.Enum, value)
			}
		}
		switch {
		case kind == "array" && (flat.Items == nil || stop && b.Set.Flatten(flat.Items).Allows("array")):
			form.Items = &Shown{} // some providers refuse an array without items
		case kind == "array":
			form.Items = b.show(flat.Items, opaque, opaqueInside, ancestors)
		case kind == "object" && !stop && !opaque:
			for _, name := range slices.Sorted(maps.Keys(flat.Properties)) {
				form.Add(name, b.show(flat.Properties[name], slices.Contains(opaqueInside, name), opaqueInside, ancestors), flat.Requires(name))
			}
		}
		forms = append(forms, form)
	}
	if len(forms) == 1 {
		return forms[0]
	}
	return &Shown{AnyOf: forms}
}

// ObjectsAsText turns each object without properties into JSON in a string, since some providers refuse a request
// that has one. It gives the names of the properties that hold them.
func (s *Shown) ObjectsAsText() (names []string) {
	var visit func(name string, part *Shown)
	visit = func(name string, part *Shown) {
		if part.Type == "object" && len(part.Properties) == 0 && name != "" {
			part.Type, part.Description = "string", strings.TrimPrefix(strings.TrimSuffix(part.Description, ".")+". JSON", ". ")
			names = append(names, name)
		}
		for _, property := range part.Properties {
			visit(property.Name, property.Shown)
		}
		for _, inner := range slices.Concat(part.AnyOf, []*Shown{part.Items}) {
			if inner != nil {
				visit(name, inner)
			}
		}
	}
	visit("", s)
	slices.Sort(names)
	return slices.Compact(names)
}

// shownTypes leaves null out, and tells the type of a schema that names none from its other keywords.
func shownTypes(flat *Schema) []string {
	return slices.DeleteFunc(slices.Clone(types), func(kind string) bool {
		switch {
		case kind == "null":
			return true
		case flat.Type != nil:
			return !slices.Contains(flat.Type, kind)
		case flat.Enum != nil:
			return !slices.ContainsFunc(flat.Enum, func(v *document.Node) bool { return typeOf(v) == kind })
		}
		return (kind != "object" || flat.Properties == nil) && (kind != "array" || flat.Items == nil)
	})
}

// Add appends a property.
func (s *Shown) Add(name string, property *Shown, required bool) {
	s.Properties = append(s.Properties, Property{name, property})
	if required {
		s.Required = append(s.Required, name)
	}
}

// Properties keep their order, so that a model meets a tool's main argument first.
type Properties []Property

// Property is a named part of an object.
type Property struct {
	Name string
	*Shown
}

// Get finds a property by name.
func (p Properties) Get(name string) *Shown {
	if i := slices.IndexFunc(p, func(property Property) bool { return property.Name == name }); i >= 0 {
		return p[i].Shown
	}
	return nil
}

// Node implements document.Marshaler.
func (p Properties) Node() *document.Node {
	object := document.NewObject(document.Position{})
	for _, property := range p {
		object.Put(property.Name, document.From(property.Shown))
	}
	return object
}
