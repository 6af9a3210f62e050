package policy

import (
	"slices"

	"pcgen/generator/internal/document"
)

// expandShortForms rewrites forms such as "pc_search: false" as the object that they stand for, "pc_search: {enabled: false}".
func expandShortForms(root *document.Node) *document.Node {
	tools := root.Get("tools")
	for name, tool := range tools.Members {
		tool = asObject(tool, "enabled")
		tools.Set(name, tool)
		args := tool.Get("args")
		for name, arg := range args.Members {
			if arg.Is(document.Boolean) {
				args.Set(name, asObject(arg, "enabled"))
			} else {
				args.Set(name, asObject(arg, "help"))
			}
		}
		candidates := tool.Get("operations").List()
		for i, candidate := range candidates {
			candidates[i] = asObject(candidate, "id")
		}
	}
	return root
}

func asObject(value *document.Node, key string) *document.Node {
	if value.Is(document.Object) {
		return value
	}
	object := document.NewObject(value.Position)
	object.Put(key, value)
	return object
}

// overlay lays a user's file over the default, after filling in what the file implies.
func (p *Policy) overlay(user *document.Node) *document.Node {
	p.yieldLaterNames(user)
	for name, tool := range user.Get("tools").Members {
		builtIn := p.defaults.Get("tools", name.Text)
		if builtIn == nil && tool.Get("enabled") == nil {
			tool.Put("enabled", document.Scalar(document.Boolean, "true"))
		}
		// The default's "access: read" was decided for its own operations, so another one counts as a write.
		addsOperation := slices.ContainsFunc(operationIDs(tool), func(id string) bool { return !slices.Contains(operationIDs(builtIn), id) })
		if addsOperation && tool.Get("access") == nil {
			tool.Put("access", document.Scalar(document.String, "write"))
		}
	}
	forbidden := user.Get("forbidden")
	for key, list := range forbidden.Members {
		fixed := p.defaults.Get("forbidden", key.Text)
		added := slices.DeleteFunc(list.Items, func(item *document.Node) bool { return slices.Contains(fixed.Strings(), item.Text) })
		list.Items = slices.Concat(fixed.Items, added)
	}
	return merge(p.defaults, user)
}

// laterTools came after the policy's format did, so a user's file may have a tool of its own under such a name.
// So did every local tool.
var laterTools = []string{"pc_handoff"}

// yieldLaterNames takes out of the default each later tool that the user describes, with other operations.
func (p *Policy) yieldLaterNames(user *document.Node) {
	kept := document.NewObject(p.defaults.Get("tools").Position)
	for name, builtIn := range p.defaults.Get("tools").Members {
		own := user.Get("tools", name.Text)
		isOwn := own.Get("description") != nil && own.Get("operations") != nil && !sameJSON(own.Get("operations"), builtIn.Get("operations"))
		if !isOwn || !slices.Contains(laterTools, name.Text) && !isLocal(builtIn) {
			kept.Set(name, builtIn)
		}
	}
	p.defaults.Put("tools", kept)
}

// merge joins objects key by key. Any other value replaces the one below, and so does an argument's "default", which is sent as written.
func merge(below, above *document.Node) *document.Node {
	if !below.Is(document.Object) || !above.Is(document.Object) {
		return above
	}
	merged := document.NewObject(above.Position)
	for key, value := range below.Members {
		merged.Set(key, value)
	}
	for key, value := range above.Members {
		if key.Text != "default" {
			value = merge(below.Get(key.Text), value)
		}
		merged.Set(key, value)
	}
	return merged
}

func operationIDs(tool *document.Node) (ids []string) {
	for _, candidate := range tool.Get("operations").List() {
		ids = append(ids, candidate.Get("id").Text)
	}
	return ids
}
