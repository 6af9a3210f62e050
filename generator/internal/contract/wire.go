package contract

import (
	"cmp"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// wireFacts copies a document without what is written for people, and notes its references.
type wireFacts struct{ refs []*document.Node }

type role int

const (
	keyword role = iota
	// prose is left out.
	prose
	// data is copied as it is: a key inside it is no keyword.
	data
	// names has keys that the author chose, such as a property called "description".
	names
)

func roleOf(key, parent string) role {
	switch key {
	case "description", "summary", "example", "examples", "externalDocs", "tags", "contact", "termsOfService", "$comment":
		return prose
	case "title":
		if parent != "info" {
			return prose
		}
	case "default", "enum", "const", "required", "mapping", "security", "scopes", "dependentRequired":
		return data
	case "paths", "webhooks", "schemas", "responses", "parameters", "requestBodies", "headers", "securitySchemes", "links", "callbacks",
		"pathItems", "content", "encoding", "properties", "patternProperties", "dependentSchemas", "$defs", "definitions", "variables":
		return names
	}
	switch {
	case strings.HasPrefix(key, "x-powercontext-"):
		return data
	case strings.HasPrefix(key, "x-"):
		return prose
	}
	return keyword
}

// object copies a value whose keys are keywords. parent is the keyword that it stands under.
func (w *wireFacts) object(node *document.Node, parent string) *document.Node {
	if node.Is(document.Array) {
		for i, item := range node.Items {
			node.Items[i] = w.object(item, parent)
		}
	}
	if !node.Is(document.Object) {
		return node
	}
	kept := sorted(node, rank, func(key string, value *document.Node) *document.Node {
		switch role := roleOf(key, parent); {
		case role == prose:
			return nil
		case role == data:
			return ordered(value)
		case role == names && value.Is(document.Object):
			return sorted(value, nil, func(_ string, named *document.Node) *document.Node { return w.object(named, key) })
		case key == "$ref":
			w.refs = append(w.refs, value)
		}
		return w.object(value, key)
	})
	if parent == "responses" && kept.Get("$ref") == nil {
		kept.Put("description", document.Scalar(document.String, "")) // OpenAPI requires the key
	}
	return kept
}

func ordered(node *document.Node) *document.Node {
	if node.Is(document.Object) {
		return sorted(node, nil, func(_ string, value *document.Node) *document.Node { return ordered(value) })
	}
	for i, item := range node.Items {
		node.Items[i] = ordered(item)
	}
	return node
}

// rank puts first the keywords that a reader looks for first.
func rank(key string) int {
	switch key {
	case "openapi", "operationId", "name", "$ref":
		return -3
	case "info", "in", "type":
		return -2
	case "paths", "required":
		return -1
	}
	return 0
}

// sorted copies an object with its keys in order of rank and name. A member that keep turns to nil is left out.
func sorted(node *document.Node, rank func(string) int, keep func(key string, value *document.Node) *document.Node) *document.Node {
	keys := slices.Clone(node.Keys)
	slices.SortFunc(keys, func(a, b *document.Node) int {
		if rank == nil {
			return cmp.Compare(a.Text, b.Text)
		}
		return cmp.Or(rank(a.Text)-rank(b.Text), cmp.Compare(a.Text, b.Text))
	})
	object := document.NewObject(node.Position)
	object.Keys, object.Items = keys[:0], make([]*document.Node, 0, len(keys))
	for _, key := range keys {
		if value := keep(key.Text, node.Get(key.Text)); value != nil {
			object.Set(key, value)
		}
	}
	return object
}
