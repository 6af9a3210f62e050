package schema

import (
	"maps"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// MaxNamed limits the schemas that the tools may reach through $ref.
const MaxNamed = 2000

// Set compiles the schemas of one document, each once and only when it is used.
type Set struct {
	root *document.Node
	// Named holds the target of every Ref.
	Named map[string]*Schema
	flat  map[*Schema]*Schema
}

// NewSet resolves references against root.
func NewSet(root *document.Node) *Set {
	return &Set{root: root, Named: map[string]*Schema{}, flat: map[*Schema]*Schema{}}
}

// reference compiles what a $ref points to, and gives its key in Named.
func (set *Set) reference(ref *document.Node) (string, error) {
	name := strings.TrimPrefix(ref.Text, "#/components/schemas/")
	if set.Named[name] != nil {
		return name, nil
	}
	if len(set.Named) == MaxNamed {
		return "", ref.Errorf("the tools' schemas refer to more than %d others", MaxNamed).WithRemedy("Drop the tools that need so many")
	}
	target, err := set.root.Resolve(ref)
	if err != nil {
		return "", err
	}
	// Entered first, so that a schema can include itself.
	named := &Schema{}
	set.Named[name] = named
	compiled, err := set.Compile(target)
	if err == nil {
		*named = *compiled
	}
	return name, err
}

// Walk visits each schema that the roots reach, once.
func (set *Set) Walk(visit func(*Schema), roots ...*Schema) {
	seen := map[*Schema]bool{}
	var walk func(schemas ...*Schema)
	walk = func(schemas ...*Schema) {
		for _, s := range schemas {
			if s == nil || seen[s] {
				continue
			}
			seen[s] = true
			visit(s)
			for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
				walk(s.Properties[name])
			}
			walk(set.Named[s.Ref], s.Items, s.additional(), s.Not)
			walk(slices.Concat(s.AllOf, s.AnyOf, s.OneOf)...)
		}
	}
	walk(roots...)
}

// Reachable is the part of Named that the roots need.
func (set *Set) Reachable(roots ...*Schema) map[string]*Schema {
	reached := map[string]*Schema{}
	set.Walk(func(s *Schema) {
		if s.Ref != "" {
			reached[s.Ref] = set.Named[s.Ref]
		}
	}, roots...)
	return reached
}

// Unenforced lists the keywords below the roots that the runtime cannot check.
func (set *Set) Unenforced(roots ...*Schema) (keywords []Keyword) {
	set.Walk(func(s *Schema) { keywords = append(keywords, s.unenforced...) }, roots...)
	return keywords
}

// AvoidFalseRefusals drops a "not", and turns a "oneOf" into "anyOf", where a keyword inside it is unenforced.
// Such a part matches more values than it should, so the runtime would refuse some that the contract allows.
func (set *Set) AvoidFalseRefusals(roots ...*Schema) {
	if len(set.Unenforced(roots...)) == 0 {
		return
	}
	var all []*Schema
	set.Walk(func(s *Schema) { all = append(all, s) }, roots...)
	var negated, exclusive []*Schema
	for _, s := range all {
		if len(set.Unenforced(s.Not)) > 0 {
			negated = append(negated, s)
		}
		if len(set.Unenforced(s.OneOf...)) > 0 {
			exclusive = append(exclusive, s)
		}
	}
	for _, s := range negated {
		s.Not = nil
	}
	for _, s := range exclusive {
		s.AllOf, s.OneOf = append(s.AllOf, &Schema{AnyOf: s.OneOf, Discriminator: s.Discriminator}), nil
	}
}
