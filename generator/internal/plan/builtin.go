package plan

import (
	"errors"
	"slices"
	"strings"

	"pcgen/generator/internal/policy"
	"pcgen/generator/internal/schema"
)

// BuiltInCall is a request that the runtime makes by itself, not for a tool.
type BuiltInCall struct {
	// Feature is "recall", "briefing", "capture", "flush", "scope", "handoff", "server check", "pcgen memory", "pcgen review" or "pcgen scope".
	Feature string
	// Name is a lookup's key in the policy, or else the operation.
	Name string
	Call
	// Reply is the part of the reply that the runtime reads.
	Reply *schema.Schema
}

// builtInRule is a call whose fields are fixed in the runtime's code.
type builtInRule struct {
	feature, operation string
	// sends and reads are fields of the body, unless they start with "path.", and of the reply. A "?" marks one that the runtime can do without.
	sends, reads string
}

// A plugin works without the calls of these two features, and of policy.MemoryCommand. Only pcgen makes the first, and the second only spares a request.
const (
	scopeCommand = "pcgen scope"
	serverCheck  = "server check"
)

var builtInRules = []builtInRule{
	{"recall", "prepare_context", "scope_id query max_bytes", "schema status content content_bytes"},
	{"capture", "capture_content_source", "scope_id source_id content metadata", "position"},
	{"flush", "flush_memory", "scope_id", "current_cursor"},
	{"scope", "resolve_scope_binding", "binding_keys allow_default?", "scope_id"},
	{"scope", "create_scope", "title summary idempotency_key", "scope_id"},
	{"scope", "set_scope_binding", "key scope_id", ""},
	{serverCheck, "get_liveness", "", ""},
	{serverCheck, "get_capabilities", "", ""},
	{policy.MemoryCommand, "get_stats", "selection", "inventory"},
	{scopeCommand, "get_scope", "path.scope_id", "scope_id"},
	{scopeCommand, "get_readiness", "", ""},
}

// The limits for a contract that states none.
const (
	defaultQueryLimit   = 8192
	defaultCaptureLimit = 200_000
)

func (b *builder) addBuiltInCalls() error {
	found := map[string]*BuiltInCall{}
	var lacking []string
	for _, rule := range builtInRules {
		isSpare := slices.Contains([]string{scopeCommand, serverCheck, policy.MemoryCommand}, rule.feature)
		if rule.feature == "scope" && b.contract.Operation("resolve_scope_binding") == nil ||
			isSpare && b.contract.Operation(rule.operation) == nil {
			continue
		}
		call, err := b.builtInCall(rule)
		if reason, ok := errors.AsType[mismatch](err); ok {
			if rule.feature == policy.MemoryCommand {
				continue // it lists the entries in place of having them counted
			}
			b.Omitted = append(b.Omitted, Omission{rule.feature, string(reason)})
			if rule.feature != "flush" && !isSpare {
				lacking = append(lacking, rule.feature+": "+string(reason))
			}
			continue
		} else if err != nil {
			return err
		}
		found[rule.operation], b.BuiltIn = &call, append(b.BuiltIn, call)
	}
	if len(lacking) > 0 {
		b.refuse(b.contract.Root.Key("paths").Errorf("no plugin can be made from this contract, which cannot serve\n  %s", strings.Join(lacking, "\n  ")).
			WithRemedy("Use the contract of a PowerContext Server that has these, or a newer pcgen"))
		return nil
	}
	recall, capture := found["prepare_context"], found["capture_content_source"]
	b.Routes = Routes{Recall: recall.Route, Capture: capture.Route}
	b.Limits = Limits{b.maxLength(recall, "query", defaultQueryLimit), b.maxLength(capture, "content", defaultCaptureLimit)}
	b.clampSetting("maxBytes", b.bodyField(recall, "max_bytes"))
	optional := func(operation string) *Route {
		if call := found[operation]; call != nil {
			return &call.Route
		}
		return nil
	}
	b.Routes.Flush, b.Routes.Live, b.Routes.Ready = optional("flush_memory"), optional("get_liveness"), optional("get_readiness")
	b.Routes.Capabilities, b.Routes.Stats = optional("get_capabilities"), optional("get_stats")
	if resolve := found["resolve_scope_binding"]; resolve != nil {
		canRefuse := slices.ContainsFunc(resolve.Fields, func(f Field) bool { return f.Arg == "allow_default" })
		b.Routes.Scopes = &ScopeRoutes{resolve.Route, found["create_scope"].Route, found["set_scope_binding"].Route, optional("get_scope"), canRefuse}
	}
	return nil
}

func (b *builder) builtInCall(rule builtInRule) (BuiltInCall, error) {
	o := b.contract.Operation(rule.operation)
	if o == nil {
		return BuiltInCall{}, cannotServe("the contract has no %s", rule.operation)
	}
	r, err := b.request(o, "")
	if err != nil {
		return BuiltInCall{}, err
	}
	for field := range strings.FieldsSeq(rule.sends) {
		name, optional := strings.CutSuffix(field, "?")
		at := []string{"body", name}
		if parameter, inPath := strings.CutPrefix(name, "path."); inPath {
			at = []string{"path", parameter}
		}
		if r.schemaAt(at) != nil {
			r.Fields = append(r.Fields, Field{At: at, Arg: at[1]})
		} else if !optional {
			return BuiltInCall{}, cannotServe("%s does not take %s", o.ID, name)
		}
	}
	if unfilled := r.unfilled(true); len(unfilled) > 0 {
		return BuiltInCall{}, cannotServe("%s requires %s, which the plugin does not send", o.ID, PlaceName(unfilled[0]))
	}
	var places [][]string
	for name := range strings.FieldsSeq(rule.reads) {
		places = append(places, []string{name})
	}
	read, err := b.partOfReply(o, places)
	if err != nil {
		return BuiltInCall{}, err
	}
	b.used = append(b.used, o)
	return BuiltInCall{rule.feature, rule.operation, r.Call, read}, nil
}

func (b *builder) bodyField(call *BuiltInCall, field string) *schema.Schema {
	return b.Set.Flatten(b.Set.Flatten(call.Checked.Properties["body"]).Properties[field])
}

func (b *builder) maxLength(call *BuiltInCall, field string, fallback int) int {
	const largest = 1 << 24
	if limit := b.bodyField(call, field).MaxLength; limit != nil {
		return int(min(max(*limit, 1), largest))
	}
	return fallback
}
