package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pcgen/generator/internal/schema"
)

// Own is a call that the plugin makes by itself. Its fields are fixed in the runtime's code.
type Own struct {
	// User is "recall", "capture", "flush" or "scope".
	User string
	Call
	// Reply is the part of the reply that the runtime reads.
	Reply *schema.Schema
}

type ownRule struct {
	user, operation string
	// sends and reads are fields of the body and of the reply. A "?" marks one that the runtime can do without.
	sends, reads string
}

var ownRules = []ownRule{
	{"recall", "prepare_context", "scope_id query max_bytes", "schema status content content_bytes"},
	{"capture", "capture_content_source", "scope_id source_id content metadata", "position"},
	{"flush", "flush_memory", "scope_id", "current_cursor"},
	{"scope", "resolve_scope_binding", "binding_keys allow_default?", "scope_id"},
	{"scope", "create_scope", "title summary idempotency_key", "scope_id"},
	{"scope", "set_scope_binding", "key scope_id", ""},
}

// The limits for a contract that states none.
const (
	defaultQueryLimit   = 8192
	defaultCaptureLimit = 200_000
)

func (b *builder) addOwn() error {
	found := map[string]*Own{}
	var lacking []string
	for _, rule := range ownRules {
		if rule.user == "scope" && b.contract.Operation("resolve_scope_binding") == nil {
			continue
		}
		own, err := b.own(rule)
		if reason, ok := errors.AsType[misfit](err); ok {
			b.Omitted = append(b.Omitted, Omission{rule.user, string(reason)})
			if rule.user != "flush" {
				lacking = append(lacking, rule.user+": "+string(reason))
			}
			continue
		} else if err != nil {
			return err
		}
		found[rule.operation], b.Own = &own, append(b.Own, own)
	}
	if len(lacking) > 0 {
		b.refuse(b.contract.Root.Key("paths").Errorf("no plugin can be made from this contract, which cannot serve\n  %s\n"+
			"Use the contract of a PowerContext Server that has these, or a newer pcgen", strings.Join(lacking, "\n  ")))
		return nil
	}
	recall, capture := found["prepare_context"], found["capture_content_source"]
	b.Routes = Routes{Recall: recall.Route, Capture: capture.Route}
	b.Limits = Limits{b.maxLength(recall, "query", defaultQueryLimit), b.maxLength(capture, "content", defaultCaptureLimit)}
	b.bound("maxBytes", b.bodyField(recall, "max_bytes"))
	if flush := found["flush_memory"]; flush != nil {
		b.Routes.Flush = &flush.Route
	}
	if resolve := found["resolve_scope_binding"]; resolve != nil {
		canRefuse := slices.ContainsFunc(resolve.Fields, func(f Field) bool { return f.Arg == "allow_default" })
		b.Routes.Scopes = &ScopeRoutes{resolve.Route, found["create_scope"].Route, found["set_scope_binding"].Route, canRefuse}
	}
	return nil
}

func (b *builder) own(rule ownRule) (Own, error) {
	o := b.contract.Operation(rule.operation)
	if o == nil {
		return Own{}, misfit("the contract has no " + rule.operation)
	}
	r, err := b.request(o, "")
	if err != nil {
		return Own{}, err
	}
	for field := range strings.FieldsSeq(rule.sends) {
		name, optional := strings.CutSuffix(field, "?")
		if at := []string{"body", name}; r.schemaAt(at) != nil {
			r.Fields = append(r.Fields, Field{At: at, Arg: name})
		} else if !optional {
			return Own{}, misfit(fmt.Sprintf("%s does not take %s", o.ID, name))
		}
	}
	if unfilled := r.unfilled(true); len(unfilled) > 0 {
		return Own{}, misfit(fmt.Sprintf("%s requires %s, which the plugin does not send", o.ID, Spell(unfilled[0])))
	}
	content, _, err := b.contract.Reply(o)
	if err != nil {
		return Own{}, err
	}
	reply, err := b.Set.Compile(content.Schema)
	if err != nil {
		return Own{}, err
	}
	whole, read := b.Set.Flatten(reply), &schema.Schema{Type: []string{"object"}, Properties: map[string]*schema.Schema{}}
	for name := range strings.FieldsSeq(rule.reads) {
		if whole.Properties[name] != nil {
			read.Properties[name] = whole.Properties[name]
		} else if whole.Properties != nil {
			return Own{}, misfit(fmt.Sprintf("the reply of %s has no %s", o.ID, name))
		}
		if whole.Requires(name) {
			read.Required = append(read.Required, name)
		}
	}
	b.used = append(b.used, o)
	return Own{rule.user, r.Call, read}, nil
}

func (b *builder) bodyField(own *Own, field string) *schema.Schema {
	return b.Set.Flatten(b.Set.Flatten(own.Checked.Properties["body"]).Properties[field])
}

func (b *builder) maxLength(own *Own, field string, fallback int) int {
	const largest = 1 << 24
	if limit := b.bodyField(own, field).MaxLength; limit != nil {
		return int(min(max(*limit, 1), largest))
	}
	return fallback
}
