package plan

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
	"pcgen/generator/internal/policy"
	"pcgen/generator/internal/schema"
)

// addTool serves a tool with the first candidate that fits, or notes why none does.
func (b *builder) addTool(wanted policy.Tool) error {
	if wanted.Local {
		b.Tools = append(b.Tools, localTool(wanted))
		return nil
	}
	requests, reason, err := b.chooseRequests(wanted, b.requestFor)
	if err != nil {
		return err
	}
	if requests == nil {
		b.Omitted = append(b.Omitted, Omission{wanted.Name, reason})
		return nil
	}
	if _, commits := b.Lookups["commitHandoff"]; wanted.Role == "handsOff" && !commits {
		b.Omitted = append(b.Omitted, Omission{wanted.Name, "no operation serves the action commitHandoff"})
		return nil
	}
	tool := Tool{
		Name: wanted.Name, Description: wanted.Description, Write: wanted.Write, Asks: wanted.Asks,
		ModelBacked: wanted.ModelBacked, OutdatesRecall: wanted.OutdatesRecall,
		AddsRecall: wanted.AddsRecall, SavesOnce: wanted.SavesOnce, Role: wanted.Role, SavesSeveral: wanted.Several != "",
		Capability: wanted.Capability, WithoutModel: wanted.WithoutModel, Shown: b.show(wanted, requests),
	}
	for name, help := range wanted.Fields.Members {
		if help.Text != "" && tool.Shown.Properties.Get(name.Text) == nil {
			tool.Shown.Add(name.Text, &schema.Shown{Type: "string", Description: help.Text}, false)
		}
	}
	if tool.SavesSeveral {
		tool.Shown.Add("more", &schema.Shown{Type: "string", Description: wanted.Several}, false)
	}
	tool.JSONText = tool.Shown.ObjectsAsText()
	for _, r := range requests {
		tool.Calls = append(tool.Calls, r.Call)
		b.used = append(b.used, b.contract.Operation(r.Operation))
	}
	b.checkArgs(wanted, tool.Shown, requests[len(requests)-1])
	b.Tools = append(b.Tools, tool)
	return nil
}

// localTool needs nothing of the contract. Its arguments are texts.
func localTool(wanted policy.Tool) Tool {
	shown := &schema.Shown{Type: "object", Properties: schema.Properties{}}
	for _, arg := range wanted.Args {
		if !arg.Hidden {
			shown.Add(arg.Name.Text, &schema.Shown{Type: "string", Description: arg.Help}, arg.Required)
		}
	}
	return Tool{Name: wanted.Name, Description: wanted.Description, Write: wanted.Write, Asks: wanted.Asks, Shown: shown}
}

// addReplacing lets a save replace an entry, unless the policy keeps the model from changing or forgetting one.
func (b *builder) addReplacing() {
	if _, forgets := b.Lookups["forget"]; !forgets || b.Tool("pc_memory_revise") == nil || b.Tool("pc_memory_retire") == nil {
		return
	}
	for _, wanted := range b.policy.Tools {
		if tool := b.Tool(wanted.Name); tool != nil && wanted.Replacing != "" {
			tool.Shown.Add("replaces", &schema.Shown{Type: "string", Description: wanted.Replacing}, false)
		}
	}
}

// chooseRequests gives a request for each fitting candidate that has a "when", and ends with the first fitting one that has none.
// Without such a last one it gives the reason to leave the tool out.
func (b *builder) chooseRequests(wanted policy.Tool, fit func(policy.Tool, policy.Candidate) (*request, error)) (requests []*request, reason string, err error) {
	var absent []string
	var mistake error
	for _, c := range wanted.Candidates {
		if b.contract.Operation(c.ID.Text) == nil || c.Needs != "" && b.contract.Operation(c.Needs) == nil {
			absent = append(absent, c.ID.Text)
			if nearest := document.Nearest(c.ID.Text, b.contract.IDs()); wanted.Custom && nearest != "" && nearest != c.ID.Text {
				mistake = cmp.Or[error](mistake, c.ID.Errorf("the contract has no operation %q", c.ID.Text).WithRemedy("Did you mean %q?", nearest))
			}
			continue
		}
		r, err := fit(wanted, c)
		if why, ok := errors.AsType[mismatch](err); ok {
			reason = cmp.Or(reason, string(why))
			mistake = cmp.Or[error](mistake, c.ID.Errorf("%w", err))
			continue
		} else if err != nil {
			return nil, "", err
		}
		if requests = append(requests, r); c.When == "" {
			return requests, "", nil
		}
	}
	if wanted.Custom {
		b.refuse(mistake)
	}
	if len(absent) == 0 {
		return nil, cmp.Or(reason, "each of its operations has a \"when\", and the last must have none"), nil
	}
	return nil, cmp.Or(reason, "the contract has no "+strings.Join(slices.Compact(absent), " or ")), nil
}

// requestFor builds the request with which a candidate serves a tool. A mismatch says why it cannot.
func (b *builder) requestFor(wanted policy.Tool, c policy.Candidate) (*request, error) {
	o := b.contract.Operation(c.ID.Text)
	switch {
	case c.Until != "" && b.contract.Operation(c.Until) != nil:
		return nil, cannotServe("a Server with %s refuses %s", c.Until, o.ID)
	case !wanted.ForPeople && b.policy.Forbids(o.ID, o.Path):
		return nil, cannotServe("%s (%s) can never be a tool", o.ID, o.Path).WithRemedy("Remove it, and call it with the Server's own command line")
	case !wanted.Write && !slices.Contains([]string{"GET", "POST", "HEAD"}, o.Method):
		return nil, cannotServe("%s is a %s, so it writes", o.ID, o.Method).WithRemedy("Give %s \"access: write\"", wanted.Name)
	}
	r, err := b.request(o, c.Variant)
	if err != nil {
		return nil, err
	}
	r.When, r.Until = c.When, c.Until
	if err := r.addFixedFields(c); err != nil {
		return nil, err
	}
	if err := r.addArgs(wanted, c); err != nil {
		return nil, err
	}
	if c.When != "" && r.field(c.When) == nil {
		return nil, cannotServe("\"when\" names %s, which is no argument of %s", c.When, o.ID)
	}
	return r, nil
}

// show makes the schema that the model sees. An argument is required when the last, unconditional call requires it.
func (b *builder) show(wanted policy.Tool, requests []*request) *schema.Shown {
	root := &schema.Shown{Type: "object", Properties: schema.Properties{}}
	shownBuilder := schema.ShownBuilder{Set: b.Set}
	for i, r := range slices.Backward(requests) {
		for _, f := range r.Fields {
			if f.Arg == "" || root.Properties.Get(f.Arg) != nil {
				continue
			}
			var arg policy.Arg
			if at := slices.IndexFunc(wanted.Args, func(a policy.Arg) bool { return a.Name.Text == f.Arg }); at >= 0 {
				arg = wanted.Args[at]
			}
			rules := r.schemaAt(f.At)
			shown := shownBuilder.Show(rules, arg.Opaque, arg.OpaqueInside)
			if f.Lines != nil {
				shown = &schema.Shown{Type: "string"}
			}
			shown.Description = arg.Help
			refused := func(choice *document.Node) bool { return b.Set.Check(rules, choice, f.Arg) != nil }
			if choices := slices.DeleteFunc(slices.Clone(arg.Choices.List()), refused); len(choices) > 0 {
				shown.Enum = choices
			}
			if f.Value != nil && !f.Value.Is(document.Array) {
				shown.Default = f.Value
			}
			root.Add(f.Arg, shown, i == len(requests)-1 && f.Value == nil && r.isRequired(f.At))
		}
	}
	if shownBuilder.Count > schema.MaxShown {
		b.refuse(wanted.At.Errorf("%s would show the model more than %d values with every request", wanted.Name, schema.MaxShown).
			WithRemedy("List the arguments that it needs under \"args\", and give large ones \"opaque: true\""))
	}
	return root
}

// checkArgs refuses a user's mistyped argument. One that another generation of the API has is no mistake.
func (b *builder) checkArgs(wanted policy.Tool, shown *schema.Shown, r *request) {
	for _, arg := range wanted.Args {
		name := arg.Name.Text
		switch {
		case arg.InDefault && !arg.Custom:
		case arg.Hidden && shown.Properties.Get(name) != nil:
			b.refuse(arg.Name.Errorf("%s requires %s", r.Operation, name).WithRemedy("Give it a default, or leave it to the model"))
		case arg.InDefault || shown.Properties.Get(name) != nil:
		case r.findPlace(name) == nil:
			b.refuse(arg.Name.Errorf("%s has no argument %q", r.Operation, name).
				WithRemedy("%s", r.suggestPlace(name)))
		case !arg.Hidden:
			b.refuse(arg.Name.Errorf("%s is set by the plugin, so the model cannot give it", name).WithRemedy("Remove it from args"))
		}
		if f := r.field(name); f != nil && arg.Custom {
			for _, value := range append([]*document.Node{arg.Default}, arg.Choices.List()...) {
				if value != nil {
					b.refuse(b.Set.Check(r.schemaAt(f.At), value, name))
				}
			}
		}
	}
}
