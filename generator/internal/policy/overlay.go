package policy

import (
	"slices"

	"pcgen/generator/internal/document"
)

// expand rewrites each short form as the object that it stands for.
func expand(root *document.Node) *document.Node {
	tools := root.Get("tools")
	for name, tool := range tools.Members {
		tool = wrap(tool, "enabled")
		tools.Set(name, tool)
		args := tool.Get("args")
		for name, arg := range args.Members {
			if arg.Is(document.Boolean) {
				args.Set(name, wrap(arg, "enabled"))
			} else {
				args.Set(name, wrap(arg, "help"))
			}
		}
		candidates := tool.Get("operations").List()
		for i, candidate := range candidates {
			candidates[i] = wrap(candidate, "id")
		}
	}
	return root
}

func wrap(value *document.Node, key string) *document.Node {
	if value.Is(document.Object) {
		return value
	}
	object := document.NewObject(value.Position)
	object.Put(key, value)
	return object
}

// overlay lays a user's file over the default, and spells out what the file leaves implied.
func (p *Policy) overlay(own *document.Node) *document.Node {
	for name, tool := range own.Get("tools").Members {
		builtIn := p.defaults.Get("tools", name.Text)
		if builtIn == nil && tool.Get("enabled") == nil {
			tool.Put("enabled", document.Scalar(document.Boolean, "true"))
		}
		// Our word that a tool only reads does not cover an operation that the user put in.
		foreign := slices.ContainsFunc(operationIDs(tool), func(id string) bool { return !slices.Contains(operationIDs(builtIn), id) })
		if foreign && tool.Get("access") == nil {
			tool.Put("access", document.Scalar(document.String, "write"))
		}
	}
	forbidden := own.Get("forbidden")
	for key, list := range forbidden.Members {
		fixed := p.defaults.Get("forbidden", key.Text)
		added := slices.DeleteFunc(list.Items, func(item *document.Node) bool { return slices.Contains(fixed.Strings(), item.Text) })
		list.Items = slices.Concat(fixed.Items, added)
	}
	return merge(p.defaults, own)
}

// merge joins objects key by key. Any other value, and a value that is sent to the Server, replaces the one below.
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
