package plan

import (
	"slices"
	"strings"

	"pcgen/generator/internal/policy"
	"pcgen/generator/internal/schema"
)

// Lookup is a request that the runtime fills by itself, as the policy describes it.
type Lookup struct {
	Route
	HasBody bool    `json:"hasBody"`
	Fields  []Field `json:"fields"`
	// Reply has the place of each value that the runtime reads.
	Reply map[string][]string `json:"reply"`
}

func (b *builder) addLookups() error {
	b.Lookups = map[string]Lookup{}
	for _, wanted := range b.policy.Lookups {
		var places map[string][]string
		var reply *schema.Schema
		requests, reason, err := b.chooseRequests(wanted.Tool, func(_ policy.Tool, c policy.Candidate) (r *request, err error) {
			if r, err = b.lookupRequest(wanted, c); err == nil {
				places = replyPlaces(c)
				reply, err = b.partOfReply(b.contract.Operation(r.Operation), wholePlaces(places))
			}
			return r, err
		})
		if err != nil {
			return err
		}
		if requests == nil {
			b.OmittedLookups = append(b.OmittedLookups, Omission{wanted.Name, reason})
			continue
		}
		call := requests[0].Call
		b.Lookups[wanted.Name] = Lookup{call.Route, call.HasBody, call.Fields, places}
		b.BuiltIn = append(b.BuiltIn, BuiltInCall{wanted.Feature, wanted.Name, call, reply})
		b.used = append(b.used, b.contract.Operation(call.Operation))
	}
	return nil
}

// lookupRequest is a tool's request, but with no model to fill what the runtime does not.
func (b *builder) lookupRequest(wanted policy.Lookup, c policy.Candidate) (*request, error) {
	r, err := b.requestFor(wanted.Tool, c)
	if err != nil {
		return nil, err
	}
	for _, arg := range wanted.Needed {
		if r.field(arg) == nil {
			return nil, cannotServe("%s does not take %s", r.Operation, arg)
		}
	}
	for _, f := range r.Fields {
		if f.Arg != "" && !slices.ContainsFunc(wanted.Args, func(a policy.Arg) bool { return a.Name.Text == f.Arg }) {
			return nil, cannotServe("%s requires %s, which the plugin does not send", r.Operation, PlaceName(f.At))
		}
	}
	if !r.isScoped() {
		return nil, cannotServe("%s takes no %s, so it could read another project's memory", r.Operation, scopeField)
	}
	return r, nil
}

func replyPlaces(c policy.Candidate) map[string][]string {
	places := map[string][]string{}
	for name, place := range c.Reply.Members {
		places[name.Text] = strings.Split(place.Text, ".")
	}
	return places
}

// wholePlaces starts each place at the top of the reply, with "[]" for the list's items.
func wholePlaces(places map[string][]string) (whole [][]string) {
	for name, place := range places {
		if list := places["items"]; list != nil && name != "items" && name != "more" {
			place = slices.Concat(list, []string{"[]"}, place)
		}
		whole = append(whole, place)
	}
	return whole
}
