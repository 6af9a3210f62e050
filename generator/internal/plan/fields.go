package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
	"pcgen/generator/internal/policy"
)

// scopeField is always filled by the runtime, so that a model cannot reach another project's memory.
const scopeField = "scope_id"

// addFixedFields adds the fields that the runtime or the policy fills, which the model cannot set.
func (r *request) addFixedFields(c policy.Candidate) error {
	for _, location := range Locations {
		if at := []string{location, scopeField}; r.schemaAt(at) != nil {
			r.Fields = append(r.Fields, Field{At: at, Bind: "scope"})
		}
	}
	for place, source := range c.Bind.Members {
		at, err := r.findUnfilled(place.Text)
		if err != nil {
			return err
		}
		r.Fields = append(r.Fields, Field{At: at, Bind: source.Text})
	}
	for place, value := range c.Pin.Members {
		at, err := r.findUnfilled(place.Text)
		if err != nil {
			return err
		}
		if r.set.Check(r.schemaAt(at), value, place.Text) != nil {
			return cannotServe("%s does not take %s as %s", r.Operation, value.JSON(), place.Text)
		}
		r.Fields = append(r.Fields, Field{At: at, Value: value})
	}
	return nil
}

// findUnfilled finds a place that the policy names, and that nothing fills yet.
func (r *request) findUnfilled(place string) ([]string, error) {
	at := r.findPlace(place)
	switch {
	case at == nil:
		return nil, cannotServe("%s has no %s", r.Operation, place).WithRemedy("%s", r.suggestPlace(place))
	case r.isFilled(at):
		return nil, cannotServe("%s of %s is filled already", place, r.Operation).
			WithRemedy("Remove one of its sources; the plugin itself sets %s", scopeField)
	}
	return at, nil
}

func (r *request) suggestPlace(mistyped string) string {
	return document.Suggest(mistyped, r.places(), "It takes: "+strings.Join(r.places(), ", "))
}

func (r *request) isFilled(at []string) bool {
	return slices.ContainsFunc(r.Fields, func(f Field) bool { return slices.Equal(f.At, at) })
}

func (r *request) field(arg string) *Field {
	if i := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Arg == arg }); i >= 0 {
		return &r.Fields[i]
	}
	return nil
}

// addArgs adds the arguments that the policy lists, and then whatever else the operation requires,
// so that a new required field needs no new policy.
func (r *request) addArgs(wanted policy.Tool, c policy.Candidate) error {
	args := slices.Clone(wanted.Args)
	for name := range c.At.Members {
		if !slices.ContainsFunc(args, func(a policy.Arg) bool { return a.Name.Text == name.Text }) {
			args = append(args, policy.Arg{Name: name})
		}
	}
	for _, arg := range args {
		place := c.At.Get(arg.Name.Text)
		at, err := r.findUnfilled(cmp.Or(place, arg.Name).Text)
		if err != nil && place != nil {
			return err
		}
		field := Field{At: at, Arg: arg.Name.Text, Opaque: arg.Opaque, Lines: arg.Lines}
		// A default that only another generation of the API takes is left out.
		if err == nil && arg.Default != nil && r.set.Check(r.schemaAt(at), arg.Default, "") == nil {
			field.Value = arg.Default
		}
		if arg.Hidden {
			field.Arg = ""
		}
		if err == nil && (field.Arg != "" || field.Value != nil) {
			r.Fields = append(r.Fields, field)
		}
	}
	for _, at := range r.unfilled(wanted.Args != nil) {
		r.Fields = append(r.Fields, Field{At: at, Arg: r.unusedArgName(at)})
	}
	return nil
}

// Providers limit the names of arguments, and hosts treat some as part of every object.
var notInName = regexp.MustCompile(`^[^A-Za-z]+|[^\w.-]+`)

func (r *request) unusedArgName(at []string) string {
	const longest = 56
	name := cmp.Or(strings.Trim(notInName.ReplaceAllString(at[len(at)-1], "_"), "_"), "value")
	name = name[:min(len(name), longest)]
	free := name
	for n := 2; r.field(free) != nil; n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}
