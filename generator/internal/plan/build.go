package plan

import (
	"cmp"
	"slices"
	"strings"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/document"
	"pcgen/generator/internal/policy"
	"pcgen/generator/internal/schema"
)

type builder struct {
	*Plan
	contract *contract.Contract
	policy   *policy.Policy
	used     []*contract.Operation
}

// Build resolves the policy against the contract. An error is a fault in the contract itself; see also Plan.Refusal.
func Build(c *contract.Contract, p *policy.Policy, saved Saved) (*Plan, error) {
	b := &builder{contract: c, policy: p, Plan: &Plan{
		Contract: c, ContractVersion: c.Version, Headers: p.Root.Get("headers"), OptIn: p.Root.Get("optIn").True(),
		Settings: settings(p), Advisor: advisor(p, saved), Saved: saved, Set: schema.NewSet(c.Root),
	}}
	for _, o := range c.Operations {
		if o.BadPath == nil {
			b.Operations = append(b.Operations, routeOf(o))
		}
	}
	if err := b.addBuiltInCalls(); err != nil {
		return nil, err
	}
	if err := b.addLookups(); err != nil {
		return nil, err
	}
	var checked []*schema.Schema
	for _, wanted := range p.Tools {
		if err := b.addTool(wanted); err != nil {
			return nil, err
		}
	}
	b.leaveOutUnserved()
	b.addReplacing()
	for _, tool := range b.Tools {
		for _, call := range tool.Calls {
			checked = append(checked, call.Checked)
		}
	}
	b.Set.AvoidFalseRefusals(checked...)
	b.Schemas, b.Unenforced, b.Guidance = b.Set.Reachable(checked...), b.Set.Unenforced(checked...), b.guidance()
	return b.Plan, c.Validate(b.used)
}

func routeOf(o *contract.Operation) Route { return Route{o.ID, o.Method, o.Path} }

func (b *builder) refuse(err error) { b.Refusal = cmp.Or(b.Refusal, err) }

// guidance leaves out each sentence that names a tool which the plugin lacks.
func (b *builder) guidance() string {
	return strings.Join(slices.DeleteFunc(b.policy.Root.Get("guidance").Strings(), func(sentence string) bool {
		return slices.ContainsFunc(policy.ToolsNamedIn(sentence), func(name string) bool { return b.Tool(name) == nil })
	}), " ")
}

func advisor(p *policy.Policy, saved Saved) *document.Node {
	rules := document.NewObject(document.Position{})
	for key, value := range p.Root.Get("advisor").Members {
		rules.Set(key, value)
	}
	if saved.Advisor != nil {
		rules.Put("enabled", document.From(*saved.Advisor))
	}
	return rules
}
