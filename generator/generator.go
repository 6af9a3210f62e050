// Package generator makes host plugins from the Server's OpenAPI contract and a policy. It touches no disk and no network.
package generator

import (
	"cmp"
	"fmt"
	"sync"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/document"
	"pcgen/generator/internal/emit"
	"pcgen/generator/internal/plan"
	"pcgen/generator/internal/policy"
	"pcgen/internal/manifest"
	"pcgen/internal/system/problem"
	"pcgen/openapi"
	"pcgen/templates"
)

// MaxInputBytes is the size past which an Input is refused, so no more need be read.
const MaxInputBytes = document.MaxBytes

// Input is a contract or a policy. The zero value is the one that is built in.
type Input struct {
	// Name says where it came from, for errors.
	Name string
	Data []byte
}

// Saved holds the choices that were given to setup, which the plugin carries with it.
type Saved struct {
	ServerURL         string
	AllowInsecureHTTP bool
	// Advisor is nil when the policy decides.
	Advisor *bool
	// LeftOut is what Unserved gave for the Server. A tool that the policy now wants in any case is offered all the same.
	LeftOut manifest.LeftOut
}

func (s Saved) inPlan() plan.Saved {
	return plan.Saved{ServerURL: s.ServerURL, AllowInsecureHTTP: s.AllowInsecureHTTP, Advisor: s.Advisor, LeftOut: s.LeftOut.Tools}
}

// Generator makes the files for one contract and policy.
type Generator struct {
	plan    *plan.Plan
	emitter *emit.Emitter
	origin  manifest.Origin
	leftOut manifest.LeftOut
}

// New resolves a policy against a contract. An error in either starts with its file, line and column.
func New(contractInput, policyInput Input, saved Saved) (*Generator, error) {
	// Reading the contract takes longest, so what does not depend on it runs meanwhile.
	go templates.Digest()
	readPolicy := sync.OnceValues(func() (*policy.Policy, error) { return parsePolicy(policyInput) })
	go readPolicy() //nolint:errcheck // the call below gets the result
	c, contractErr := parseContract(contractInput)
	p, policyErr := readPolicy()
	err := cmp.Or(contractErr, policyErr)
	if err != nil {
		return nil, err
	}
	contractHash := sync.OnceValue(c.Hash)
	go contractHash()
	g := &Generator{}
	if g.plan, err = plan.Build(c, p, saved.inPlan()); err != nil {
		return nil, problem.BadInput(err)
	} else if g.plan.Refusal != nil {
		return nil, problem.BadInput(g.plan.Refusal)
	}
	if g.emitter, err = emit.New(g.plan); err != nil {
		return nil, err
	}
	g.origin = manifest.Origin{
		Build: g.emitter.Build, Runtime: templates.Digest(),
		ContractVersion: c.Version, ContractHash: contractHash(), PolicyHash: p.Hash(), ServerURL: saved.ServerURL,
	}
	if len(g.plan.LeftOut) > 0 {
		g.leftOut = manifest.LeftOut{Server: saved.LeftOut.Server, Tools: g.plan.LeftOut}
	}
	return g, nil
}

func parseContract(input Input) (*contract.Contract, error) {
	if input.Name == "" {
		input = Input{"the embedded contract", openapi.Contract}
	}
	c, err := contract.Parse(input.Name, input.Data)
	if err != nil {
		return nil, problem.BadInput(err)
	}
	return c, nil
}

func parsePolicy(input Input) (*policy.Policy, error) {
	p, err := policy.Parse(input.Name, input.Data)
	if err != nil {
		return nil, problem.BadInput(err)
	}
	return p, nil
}

// Tools names the tools that the plugins offer.
func (g *Generator) Tools() []string {
	names := make([]string, len(g.plan.Tools))
	for i, tool := range g.plan.Tools {
		names[i] = tool.Name
	}
	return names
}

// HasOptionalTools tells whether the Server's capabilities have a say in the tools.
func (g *Generator) HasOptionalTools() bool { return len(g.plan.Optional) > 0 }

// Unserved names the tools to leave out for a Server that reports these capabilities.
func (g *Generator) Unserved(capabilities map[string]any) []string {
	return g.plan.Unserved(capabilities)
}

// LeftOut names the tools that the plugins lack for that reason.
func (g *Generator) LeftOut() []string { return g.plan.LeftOut }

// Notes says what the contract cannot serve, which tools can reach other projects, and which rules only the Server checks.
func (g *Generator) Notes() (notes []string) {
	for _, omission := range g.plan.Omitted {
		notes = append(notes, fmt.Sprintf("%s is left out: %s.", omission.Tool, omission.Reason))
	}
	for _, tool := range g.plan.Tools {
		if !tool.IsScoped() {
			notes = append(notes, tool.Name+" takes no scope_id, so it is not held to one project.")
		}
	}
	for _, keyword := range g.plan.Unenforced {
		notes = append(notes, fmt.Sprintf("%s: the plugin cannot check %q, and leaves it to the Server.", keyword.At.Where(), keyword.Name))
	}
	return notes
}

// Captures tells whether prompts are captured, unless the environment says otherwise.
func (g *Generator) Captures() bool { return g.plan.Default("capturePrompts").True() }

// Learns tells whether the policy lets a plugin learn from stored prompts.
func (g *Generator) Learns() bool { return g.Captures() && g.plan.Default("learn").True() }

// OptIn tells whether memory stays off in a project until it is enabled there.
func (g *Generator) OptIn() bool { return g.plan.OptIn }

// RecallLimits gives the longest query in characters, and the bytes that a turn recalls unless the environment says otherwise.
func (g *Generator) RecallLimits() (query, maxBytes int) {
	return g.plan.Limits.Query, int(g.plan.Default("maxBytes").Float())
}
