package plan

import (
	"maps"
	"slices"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/schema"
)

// partOfReply gives the rules for the places that the runtime reads in an operation's reply, and no others.
func (b *builder) partOfReply(o *contract.Operation, places [][]string) (*schema.Schema, error) {
	content, _, err := b.contract.Reply(o)
	if err != nil {
		return nil, err
	}
	reply, err := b.Set.Compile(content.Schema)
	if err != nil {
		return nil, err
	}
	part, lacking := b.partOf(reply, places)
	if lacking != nil {
		return nil, cannotServe("the reply of %s has no %s", o.ID, PlaceName(append([]string{"body"}, lacking...)))
	}
	return part, nil
}

// partOf also gives the first place that the rules lack. An object that declares no fields may have any.
func (b *builder) partOf(rules *schema.Schema, places [][]string) (part *schema.Schema, lacking []string) {
	inside := map[string][][]string{}
	for _, place := range places {
		if len(place) > 0 {
			inside[place[0]] = append(inside[place[0]], place[1:])
		}
	}
	whole := b.Set.Flatten(rules)
	part = &schema.Schema{Type: whole.Type, Properties: map[string]*schema.Schema{}}
	for _, name := range slices.Sorted(maps.Keys(inside)) {
		inner := whole.Properties[name]
		if name == "[]" {
			inner = whole.Items
		}
		if inner == nil {
			if whole.Properties != nil || name == "[]" && !whole.Allows("array") {
				return nil, []string{name}
			}
			continue
		}
		if slices.ContainsFunc(inside[name], func(rest []string) bool { return len(rest) > 0 }) {
			if inner, lacking = b.partOf(inner, inside[name]); lacking != nil {
				return nil, append([]string{name}, lacking...)
			}
		}
		if name == "[]" {
			part.Items = inner
		} else if part.Properties[name] = inner; whole.Requires(name) {
			part.Required = append(part.Required, name)
		}
	}
	return part, nil
}
