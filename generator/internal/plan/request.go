package plan

import (
	"maps"
	"slices"
	"strings"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/schema"
)

// request is a call whose fields are being filled.
type request struct {
	Call
	set *schema.Set
}

var (
	// Locations are the parts of a request.
	Locations = []string{"path", "query", "header", "body"}
	// The runtime or the HTTP client writes these, so no argument may.
	reservedHeaders = []string{"accept", "authorization", "connection", "content-length", "content-type", "cookie", "host", "transfer-encoding"}
)

// request gathers the rules for an operation's parameters and body. variant picks one of the body's choices by its schema's name.
func (b *builder) request(o *contract.Operation, variant string) (*request, error) {
	if o.BadPath != nil {
		return nil, o.BadPath
	}
	rules := &schema.Schema{Properties: map[string]*schema.Schema{}}
	r := &request{Call: Call{Route: routeOf(o), Checked: rules}, set: b.Set}
	if err := b.addParameters(o, rules); err != nil {
		return nil, err
	}
	body, err := b.contract.Body(o)
	if err != nil {
		return nil, err
	}
	reply, etag, err := b.contract.Reply(o)
	switch {
	case err != nil:
		return nil, err
	case body.Present && !body.JSON:
		return nil, cannotServe("%s does not take JSON", o.ID)
	case reply.Present && !reply.JSON:
		return nil, cannotServe("%s does not answer with JSON", o.ID)
	}
	r.HasBody, r.ETag = body.Present, etag
	if variant != "" {
		if body.Schema = b.contract.Variant(body.Schema, variant); body.Schema == nil {
			return nil, cannotServe("the body of %s has no form %s", o.ID, variant)
		}
	}
	if r.HasBody {
		rules.Properties["body"], err = b.Set.Compile(body.Schema)
	}
	return r, err
}

// RequestRules gives the rules for a request to any operation of the contract that the plan was built from.
func (p *Plan) RequestRules(o *contract.Operation) (*schema.Schema, error) {
	r, err := (&builder{Plan: p, contract: p.Contract}).request(o, "")
	if err != nil {
		return nil, err
	}
	return r.Checked, nil
}

func (b *builder) addParameters(o *contract.Operation, rules *schema.Schema) error {
	parameters, err := b.contract.Parameters(o)
	if err != nil {
		return err
	}
	sent := slices.Concat(reservedHeaders, b.Headers.Names())
	for _, p := range parameters {
		if p.In == "header" && slices.ContainsFunc(sent, func(name string) bool { return strings.EqualFold(name, p.Name) }) {
			continue
		}
		rule, err := b.Set.Compile(p.Schema)
		if err != nil {
			return err
		}
		if !p.DefaultStyle || slices.Contains(b.Set.Flatten(rule).Type, "object") {
			if p.Required {
				return cannotServe("%s requires the %s parameter %s in a style that the plugin cannot send", o.ID, p.In, p.Name)
			}
			continue
		}
		if rules.Properties[p.In] == nil {
			rules.Properties[p.In] = &schema.Schema{Properties: map[string]*schema.Schema{}}
		}
		part := rules.Properties[p.In]
		part.Properties[p.Name] = rule
		if p.Required {
			part.Required = append(part.Required, p.Name)
			slices.Sort(part.Required)
		}
	}
	return nil
}

// schemaAt gives the rule for a place, or nil when the request has no such place.
func (r *request) schemaAt(at []string) *schema.Schema {
	s := r.Checked
	for _, step := range at {
		if s = r.set.Flatten(s).Properties[step]; s == nil {
			return nil
		}
	}
	return s
}

// findPlace turns a policy's name for a place into a path: a parameter, a field of the body, or fields joined by dots.
func (r *request) findPlace(place string) []string {
	for _, location := range Locations {
		for _, name := range r.names([]string{location}) {
			if name == place || location == "header" && strings.EqualFold(name, place) {
				return []string{location, name}
			}
		}
	}
	if at := append([]string{"body"}, strings.Split(place, ".")...); r.schemaAt(at) != nil {
		return at
	}
	return nil
}

func (r *request) names(at []string) []string {
	if s := r.schemaAt(at); s != nil {
		return slices.Sorted(maps.Keys(r.set.Flatten(s).Properties))
	}
	return nil
}

func (r *request) places() (names []string) {
	for _, location := range Locations {
		names = append(names, r.names([]string{location})...)
	}
	return names
}

// isRequired tells whether every request has a value at that place.
func (r *request) isRequired(at []string) bool {
	for depth := 1; depth < len(at); depth++ {
		if !r.set.Flatten(r.schemaAt(at[:depth])).Requires(at[depth]) {
			return false
		}
	}
	return true
}

// unfilled lists the places that no field covers, in the objects that the request has anyway.
func (r *request) unfilled(requiredOnly bool) (places [][]string) {
	var visit func(at []string)
	visit = func(at []string) {
		s := r.schemaAt(at)
		if s == nil || slices.ContainsFunc(r.Fields, func(f Field) bool { return slices.Equal(f.At, at) }) {
			return
		}
		flat := r.set.Flatten(s)
		if len(at) == 1 && flat.Properties == nil && !flat.Closed() {
			places = append(places, at) // a body without named fields is one value
		}
		for _, name := range r.names(at) {
			inner := append(slices.Clone(at), name)
			switch {
			case slices.ContainsFunc(r.Fields, func(f Field) bool { return IsWithin(f.At, inner) }):
				visit(inner)
			case flat.Requires(name) || !requiredOnly && at[0] != "header":
				places = append(places, inner)
			}
		}
	}
	for _, location := range Locations {
		visit([]string{location})
	}
	return places
}

// IsWithin tells whether the place at is the place outer, or lies inside it.
func IsWithin(at, outer []string) bool {
	return len(at) >= len(outer) && slices.Equal(at[:len(outer)], outer)
}

// PlaceName writes a place as a policy does: ["body", "filter", "kind"] is "filter.kind".
func PlaceName(at []string) string {
	return strings.ReplaceAll(strings.Join(at[min(1, len(at)-1):], "."), ".[]", "[]")
}
