// Package plan joins a contract and a policy into the one form that emitters read.
// A field with a json tag reaches the runtime, whose core/base/plan.ts documents it.
package plan

import (
	"slices"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/document"
	"pcgen/generator/internal/policy"
	"pcgen/generator/internal/schema"
)

// Plan is all that a plugin is made from.
type Plan struct {
	ContractVersion string
	Headers         *document.Node
	Routes          Routes
	Lookups         map[string]Lookup
	Limits          Limits
	Tools           []Tool
	Schemas         map[string]*schema.Schema
	Guidance        string
	OptIn           bool
	Settings        []Setting
	Advisor         *document.Node
	Saved           Saved

	// Operations is every route of the contract.
	Operations []Route
	// BuiltIn are the calls that the runtime makes by itself.
	BuiltIn []BuiltInCall
	// Omitted are the tools that the contract cannot serve.
	Omitted []Omission
	// Optional are the tools that are of use only with some Servers, and LeftOut names those of them that Tools lacks.
	Optional []policy.Tool
	LeftOut  []string
	// OmittedLookups are the lookups that it cannot serve. A plugin works without them.
	OmittedLookups []Omission
	// Unenforced are the contract's rules for tools that only the Server checks.
	Unenforced []schema.Keyword
	// Refusal is the first error that forbids making a plugin from this plan. diff can still compare the plan.
	Refusal error
	// Contract is what the plan was built from.
	Contract *contract.Contract
	// Set resolves the references of every schema in the plan.
	Set *schema.Set
}

// Saved holds the choices that were given to setup.
type Saved struct {
	ServerURL         string `json:"serverUrl,omitempty"`
	AllowInsecureHTTP bool   `json:"allowInsecureHttp,omitempty"`
	// Advisor is nil when the policy decides.
	Advisor *bool
	// LeftOut names the tools that the Server had no use for.
	LeftOut []string
}

type Route struct {
	Operation string `json:"operation"`
	Method    string `json:"method"`
	Path      string `json:"path"`
}

func (r Route) String() string { return r.Method + " " + r.Path }

type Routes struct {
	Recall       Route        `json:"recall"`
	Capture      Route        `json:"capture"`
	Flush        *Route       `json:"flush,omitempty"`
	Live         *Route       `json:"live,omitempty"`
	Ready        *Route       `json:"ready,omitempty"`
	Capabilities *Route       `json:"capabilities,omitempty"`
	Stats        *Route       `json:"stats,omitempty"`
	Scopes       *ScopeRoutes `json:"scopes,omitempty"`
}

type ScopeRoutes struct {
	Resolve          Route  `json:"resolve"`
	Create           Route  `json:"create"`
	Bind             Route  `json:"bind"`
	Read             *Route `json:"read,omitempty"`
	CanRefuseDefault bool   `json:"canRefuseDefault"`
}

type Limits struct {
	Query   int `json:"query"`
	Capture int `json:"capture"`
}

type Tool struct {
	Name           string        `json:"name"`
	Description    string        `json:"description"`
	Write          bool          `json:"write"`
	Asks           bool          `json:"asks"`
	ModelBacked    bool          `json:"modelBacked"`
	OutdatesRecall bool          `json:"outdatesRecall"`
	AddsRecall     bool          `json:"addsRecall,omitempty"`
	SavesOnce      bool          `json:"savesOnce,omitempty"`
	SavesSeveral   bool          `json:"savesSeveral,omitempty"`
	Role           string        `json:"role,omitempty"`
	Capability     string        `json:"capability,omitempty"`
	WithoutModel   string        `json:"withoutModel,omitempty"`
	JSONText       []string      `json:"jsonText,omitempty"`
	Shown          *schema.Shown `json:"shown"`
	// Calls is empty for a tool that works on this machine.
	Calls []Call `json:"calls"`
}

// Call is one request that a tool or the runtime makes.
type Call struct {
	Route
	When    string         `json:"when,omitempty"`
	HasBody bool           `json:"hasBody"`
	Fields  []Field        `json:"fields"`
	Checked *schema.Schema `json:"checked"`
	// ETag tells that the reply has one, which the runtime passes to the model.
	ETag bool
	// Until names the operation that replaces this one. A Server that has it refuses this call, though it still declares it.
	Until string
}

// Field says where one value of a request comes from: the model (Arg), the runtime (Bind) or the policy (Value).
// At is its place, such as ["body", "query"].
type Field struct {
	At    []string       `json:"at"`
	Arg   string         `json:"arg,omitempty"`
	Bind  string         `json:"bind,omitempty"`
	Value *document.Node `json:"value,omitempty"`
	Lines *document.Node `json:"lines,omitempty"`
	// Opaque tells that the model only passes on what the Server gave it.
	Opaque bool
}

// IsScoped tells whether the runtime ties every call to the project's scope.
func (t Tool) IsScoped() bool {
	return !slices.ContainsFunc(t.Calls, func(c Call) bool { return !c.isScoped() })
}

func (c Call) isScoped() bool {
	return slices.ContainsFunc(c.Fields, func(f Field) bool { return f.Bind == "scope" })
}

// Omission is a tool that is left out, and why.
type Omission struct {
	Tool, Reason string
}

// Tool finds a tool by name, or gives nil.
func (p *Plan) Tool(name string) *Tool {
	for i := range p.Tools {
		if p.Tools[i].Name == name {
			return &p.Tools[i]
		}
	}
	return nil
}
