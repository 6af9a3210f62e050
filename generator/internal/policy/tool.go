package policy

import (
	"regexp"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// Tool is one entry under "tools". The schema documents the fields.
type Tool struct {
	Name, Description           string
	Write, Asks                 bool
	ModelBacked, OutdatesRecall bool
	AddsRecall, SavesOnce       bool
	Role, Several, Replacing    string
	Capability, WithoutModel    string
	// UsefulWith has the capabilities of which the Server must have one. It is empty for a tool that is offered in any case.
	UsefulWith []string
	// Fields has the help for the arguments "when" and "paths" of a tool that saves an entry.
	Fields *document.Node
	// Local tells that the runtime serves it on this machine, so it has no Candidates.
	Local bool
	// ForPeople tells that no model can make the call, so that no operation is forbidden.
	ForPeople bool
	// Args is nil when the policy lists none. Then the model is shown all that the operation takes.
	Args       []Arg
	Candidates []Candidate
	// Custom tells that the user chose the operations. One that does not fit is then an error, and does not just leave the tool out.
	Custom bool
	At     document.Position
}

// Arg is an argument that the model is shown, where the operation has it.
type Arg struct {
	Name    *document.Node
	Help    string
	Hidden  bool
	Default *document.Node
	Choices *document.Node
	Opaque  bool
	// OpaqueInside names the inner properties that are shown without their own.
	OpaqueInside []string
	// Lines has the other fields of each item, when the model gives a list as one text with a line for each.
	Lines *document.Node
	// Required is for a local tool, which has no contract to say so.
	Required bool
	// InDefault tells that the default policy has it, and Custom that the user added or changed it.
	InDefault, Custom bool
}

// Candidate is an operation that can serve a tool.
type Candidate struct {
	ID *document.Node
	// Needs is an operation that the contract must also have, and Until one that it must not have.
	Needs, Until string
	// When is an argument whose presence picks this candidate.
	When string
	// Variant names the schema to send, where the body is a choice of several.
	Variant string
	// At maps arguments to places in the request. Pin maps places to fixed values, and Bind to values that the runtime supplies.
	At, Pin, Bind *document.Node
	// Reply maps the values that a lookup reads to their places in the reply.
	Reply *document.Node
}

var argName = regexp.MustCompile(`^[A-Za-z][\w.-]{0,63}$`)

func (p *Policy) tool(name, node *document.Node) (Tool, error) {
	builtIn := p.defaults.Get("tools", name.Text)
	if builtIn == nil {
		if err := p.checkAdded(name, node); err != nil {
			return Tool{}, err
		}
	}
	access := node.Get("access")
	tool := Tool{
		Name: name.Text, Description: strings.TrimSpace(node.Get("description").Text), At: name.Position,
		Write: access.Text == "write", Asks: access.Text != "read",
		ModelBacked: node.Get("modelBacked").True(), OutdatesRecall: node.Get("outdatesRecall").True(),
		Capability: node.Get("capability").String(), WithoutModel: node.Get("withoutModel").String(),
		Local: isLocal(builtIn), UsefulWith: p.usefulWith(name.Text, builtIn, node),
	}
	tool.Custom = !tool.Local && !sameJSON(builtIn.Get("operations"), node.Get("operations"))
	if !tool.Custom {
		// These rely on the form of the default operation's request and reply.
		tool.AddsRecall = builtIn.Get("addsRecall").True() && node.Get("addsRecall").True()
		tool.SavesOnce = builtIn.Get("savesOnce").True() && node.Get("savesOnce").True()
		if tool.Role = builtIn.Get("role").String(); tool.Role == "saves" {
			tool.Several, tool.Replacing = node.Get("several").String(), node.Get("replacing").String()
		}
		if builtIn.Get("fields") != nil {
			tool.Fields = node.Get("fields")
		}
	}
	if builtIn.Get("access").String() == "write" && !tool.Write {
		return tool, access.Errorf("%s writes, and a write always goes through the host's permission step", tool.Name).
			WithRemedy("Remove this line. To stop the prompts, allow %s in the host's own permission settings", tool.Name)
	}
	if node.Get("args") != nil {
		tool.Args = []Arg{}
	}
	for key, arg := range node.Get("args").Members {
		if err := checkArgName(key); err != nil {
			return tool, err
		}
		tool.Args = append(tool.Args, Arg{
			Name: key, Help: arg.Get("help").String(), Hidden: arg.Get("enabled").String() == "false",
			Default: arg.Get("default"), Choices: arg.Get("choices"), Opaque: arg.Get("opaque").True(), OpaqueInside: arg.Get("opaque").Strings(),
			Lines: arg.Get("lines"), InDefault: builtIn.Get("args", key.Text) != nil, Custom: !sameJSON(builtIn.Get("args", key.Text), arg),
			Required: builtIn.Get("args", key.Text, "required").True(),
		})
	}
	if tool.Local {
		return tool, checkLocal(tool, builtIn, node)
	}
	for _, c := range node.Get("operations").Items {
		candidate := candidateOf(c)
		for key := range candidate.At.Members {
			if err := checkArgName(key); err != nil {
				return tool, err
			}
		}
		if err := p.checkCandidate(tool, candidate, access); err != nil {
			return tool, err
		}
		tool.Candidates = append(tool.Candidates, candidate)
	}
	return tool, nil
}

// usefulWith gives none for a tool that the user has changed, or names in the guidance.
func (p *Policy) usefulWith(name string, builtIn, node *document.Node) []string {
	guidance := strings.Join(p.Root.Get("guidance").Strings(), " ")
	if p.Profile() != "auto" || !sameJSON(builtIn, node) || slices.Contains(ToolsNamedIn(guidance), name) {
		return nil
	} else if capability := node.Get("capability"); capability != nil {
		return append(node.Get("usefulWith").Strings(), capability.Text)
	}
	return node.Get("usefulWith").Strings()
}

var toolMention = regexp.MustCompile(`\bpc_\w+`)

// ToolsNamedIn gives the names of tools that a text mentions.
func ToolsNamedIn(text string) []string { return toolMention.FindAllString(text, -1) }

func candidateOf(c *document.Node) Candidate {
	return Candidate{
		ID: c.Get("id"), Needs: c.Get("needs").String(), Until: c.Get("until").String(), When: c.Get("when").String(),
		Variant: c.Get("variant").String(), At: c.Get("at"), Pin: c.Get("pin"), Bind: c.Get("bind"), Reply: c.Get("reply"),
	}
}

func checkArgName(key *document.Node) error {
	if argName.MatchString(key.Text) {
		return nil
	}
	return key.Errorf("%q cannot be the name of an argument", key.Text).
		WithRemedy("Use letters, digits and underscores, and give its place under \"at\"")
}

func sameJSON(a, b *document.Node) bool { return a != nil && b != nil && a.JSON() == b.JSON() }

func (p *Policy) checkAdded(name, node *document.Node) error {
	switch {
	case node.Get("operations") == nil:
		known := p.defaults.Get("tools").Names()
		return name.Errorf("there is no tool %q", name.Text).
			WithRemedy("%s", document.Suggest(name.Text, known, "To add it, give it a description and operations"))
	case !toolName.MatchString(name.Text):
		return name.Errorf("%q cannot be the name of a tool", name.Text).
			WithRemedy("Start it with \"pc_\", and use at most 40 more lower-case letters, digits and underscores")
	case node.Get("description") == nil:
		return name.Errorf("%s has no description", name.Text).WithRemedy("Add one that tells the model when to use the tool")
	}
	return nil
}
