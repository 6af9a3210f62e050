package schema

import (
	"reflect"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

var (
	types = []string{"string", "integer", "number", "boolean", "array", "object", "null"}
	// annotations say nothing about which values are valid.
	annotations = []string{
		"title", "description", "example", "examples", "deprecated", "readOnly", "writeOnly", "xml", "externalDocs",
		"$schema", "$id", "$comment", "$defs", "definitions", "contentMediaType", "contentEncoding",
	}
	// plainFormats admit every value of their type that a model can send.
	plainFormats = []string{"int64", "float", "double", "password"}
)

// Compile reads a schema of OpenAPI 3.0 or 3.1. Keywords beside $ref apply, as in 3.1. An absent schema admits everything.
func (set *Set) Compile(node *document.Node) (*Schema, error) {
	s := &Schema{}
	switch {
	case node == nil || node.True():
		return s, nil
	case node.Is(document.Boolean):
		return &Schema{Not: s}, nil
	case !node.Is(document.Object):
		return nil, node.Errorf("a schema must be an object, and this is %s", withArticle(node.Kind)).WithRemedy("Write it like {type: string}")
	}
	for key, value := range node.Members {
		if err := set.compileKeyword(s, key, value); err != nil {
			return nil, err
		}
	}
	s.applyDependentKeywords(node)
	s = s.simplified()
	if node.Get("nullable").True() {
		s = s.orNull()
	}
	return s, nil
}

func (set *Set) compileKeyword(s *Schema, key, value *document.Node) (err error) {
	name := key.Text
	if kinds := valueKinds(name); kinds != nil && !slices.Contains(kinds, value.Kind) {
		return value.Errorf("%s must be %s, and this is %s", name, withArticle(kinds[0]), withArticle(value.Kind)).
			WithRemedy("Correct it, or remove the keyword")
	}
	switch name {
	case "$ref":
		s.Ref, err = set.reference(value)
	case "type":
		s.Type, err = typeList(value)
	case "enum":
		s.Enum = append([]*document.Node{}, value.Items...)
	case "default":
		s.Default = value
	case "pattern":
		var ok bool
		if s.Pattern, ok = portablePattern(value.Text); !ok {
			s.cannotEnforce(key, "pattern")
		}
	case "format":
		if value.Text == "date" || value.Text == "date-time" {
			s.Format = value.Text
		} else if !slices.Contains(plainFormats, value.Text) {
			s.cannotEnforce(key, "format: "+value.Text)
		}
	case "multipleOf":
		if s.MultipleOf = new(value.Float()); *s.MultipleOf <= 0 {
			err = value.Errorf("multipleOf must be above 0").WithRemedy("Correct it, or remove the keyword")
		}
	case "uniqueItems":
		s.UniqueItems = value.True()
	case "required":
		s.Required = slices.Compact(slices.Sorted(slices.Values(value.Strings())))
	case "discriminator":
		s.Discriminator = value.Get("propertyName").String()
	case "nullable", "const":
	default:
		err = set.compileNested(s, key, value)
	}
	return err
}

// compileNested reads the keywords that hold other schemas, and the bounds.
func (set *Set) compileNested(s *Schema, key, value *document.Node) (err error) {
	switch name := key.Text; name {
	case "items":
		s.Items, err = set.Compile(value)
	case "not":
		s.Not, err = set.Compile(value)
	case "allOf":
		s.AllOf, err = set.compileAll(value)
	case "anyOf":
		s.AnyOf, err = set.compileAll(value)
	case "oneOf":
		s.OneOf, err = set.compileAll(value)
	case "additionalProperties":
		if !value.Is(document.Boolean) {
			s.Additional, err = set.Compile(value)
		} else if !value.True() {
			s.Additional = false
		}
	case "properties":
		s.Properties = map[string]*Schema{}
		for property, rule := range value.Members {
			if s.Properties[property.Text], err = set.Compile(rule); err != nil {
				break
			}
		}
	default:
		if i := slices.IndexFunc(bounds, func(k bound) bool { return k.name == name }); i >= 0 {
			if value.Is(document.Number) {
				*bounds[i].of(s) = new(value.Float())
			}
		} else if !slices.Contains(annotations, name) && !strings.HasPrefix(name, "x-") {
			s.cannotEnforce(key, name)
		}
	}
	return err
}

func (set *Set) compileAll(list *document.Node) (schemas []*Schema, err error) {
	if len(list.Items) == 0 {
		return nil, list.Errorf("the list of schemas is empty").WithRemedy("Add one, or remove the keyword")
	}
	schemas = make([]*Schema, len(list.Items))
	for i, item := range list.Items {
		if schemas[i], err = set.Compile(item); err != nil {
			return nil, err
		}
	}
	return schemas, nil
}

func valueKinds(keyword string) []document.Kind {
	switch keyword {
	case "$ref", "pattern", "format":
		return []document.Kind{document.String}
	case "type":
		return []document.Kind{document.String, document.Array}
	case "enum", "required", "allOf", "anyOf", "oneOf":
		return []document.Kind{document.Array}
	case "properties", "discriminator":
		return []document.Kind{document.Object}
	case "nullable", "uniqueItems":
		return []document.Kind{document.Boolean}
	case "exclusiveMinimum", "exclusiveMaximum":
		return []document.Kind{document.Number, document.Boolean}
	case "minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return []document.Kind{document.Number}
	}
	return nil
}

func typeList(value *document.Node) ([]string, error) {
	given := value.List()
	if value.Is(document.String) {
		given = []*document.Node{value}
	}
	for _, name := range given {
		if !slices.Contains(types, name.Text) {
			return nil, name.Errorf("%q is not a type", name.Text).
				WithRemedy("%s", document.Suggest(name.Text, types, "Use one of: "+strings.Join(types, ", ")))
		}
	}
	return slices.DeleteFunc(slices.Clone(types), func(t string) bool {
		return !slices.ContainsFunc(given, func(name *document.Node) bool { return name.Text == t })
	}), nil
}

func (s *Schema) cannotEnforce(key *document.Node, name string) {
	s.unenforced = append(s.unenforced, Keyword{name, key.Position})
}

// applyDependentKeywords applies the keywords whose meaning depends on another.
func (s *Schema) applyDependentKeywords(node *document.Node) {
	if only := node.Get("const"); only != nil {
		s.Enum = []*document.Node{only}
	}
	if node.Get("exclusiveMinimum").True() {
		s.ExclusiveMinimum, s.Minimum = s.Minimum, nil
	}
	if node.Get("exclusiveMaximum").True() {
		s.ExclusiveMaximum, s.Maximum = s.Maximum, nil
	}
	// additionalProperties and items apply only to what these two keywords do not match, which the runtime cannot tell.
	if node.Get("patternProperties") != nil {
		s.Additional = nil
	}
	if node.Get("prefixItems") != nil {
		s.Items = nil
	}
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return node.Get("properties", name, "readOnly").True() })
}

// simplified unwraps "allOf: [X]" and "anyOf: [X, null]", so that OpenAPI 3.0 and 3.1 give the same schema.
func (s *Schema) simplified() *Schema {
	rest := *s
	rest.AllOf, rest.AnyOf, rest.Default = nil, nil, nil
	var inner *Schema
	switch null := slices.IndexFunc(s.AnyOf, (*Schema).isNull); {
	case len(s.AllOf)+len(s.AnyOf) == 0 || !reflect.ValueOf(rest).IsZero():
		return s
	case len(s.AllOf) == 1 && s.AnyOf == nil:
		inner = s.AllOf[0]
	case len(s.AnyOf) == 2 && null >= 0 && s.AllOf == nil:
		inner = s.AnyOf[1-null].orNull()
	default:
		return s
	}
	if s.Default != nil {
		inner.Default = s.Default
	}
	return inner
}

// orNull admits null as well, whatever the other keywords say.
func (s *Schema) orNull() *Schema {
	if s.Ref != "" || s.Not != nil || len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 {
		outer := &Schema{AnyOf: []*Schema{s, {Type: []string{"null"}}}, Default: s.Default}
		s.Default = nil
		return outer
	}
	if !s.Allows("null") {
		s.Type = append(s.Type, "null")
	}
	if null := document.Scalar(document.Null, "null"); s.Enum != nil && !hasValue(s.Enum, null) {
		s.Enum = append(s.Enum, null)
	}
	return s
}

func withArticle[T ~string](kind T) string {
	switch {
	case kind == "null":
		return "null"
	case strings.ContainsAny(string(kind[:1]), "aio"):
		return "an " + string(kind)
	}
	return "a " + string(kind)
}
