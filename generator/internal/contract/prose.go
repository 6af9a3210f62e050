package contract

import (
	"cmp"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// proseStripper copies a document without its descriptions and examples, and collects its $ref values.
type proseStripper struct{ refs []*document.Node }

// keyRole says how the value under a key is copied.
type keyRole int

const (
	// keywordRole is a value whose own keys are keywords again.
	keywordRole keyRole = iota
	// proseRole is left out.
	proseRole
	// dataRole is copied as it is: a key inside it is no keyword.
	dataRole
	// namesRole has keys that the author chose, such as a property called "description".
	namesRole
)

func roleOf(key, parent string) keyRole {
	switch key {
	case "description", "summary", "example", "examples", "externalDocs", "tags", "contact", "termsOfService", "$comment":
		return proseRole
	case "title":
		if parent != "info" {
			return proseRole
		}
	case "default", "enum", "const", "required", "mapping", "security", "scopes", "dependentRequired":
		return dataRole
	case "paths", "webhooks", "schemas", "responses", "parameters", "requestBodies", "headers", "securitySchemes", "links", "callbacks",
		"pathItems", "content", "encoding", "properties", "patternProperties", "dependentSchemas", "$defs", "definitions", "variables":
		return namesRole
	}
	switch {
	case strings.HasPrefix(key, "x-powercontext-"):
		return dataRole
	case strings.HasPrefix(key, "x-"):
		return proseRole
	}
	return keywordRole
}

// object copies a value whose keys are keywords. parent is the keyword that it stands under.
func (s *proseStripper) object(node *document.Node, parent string) *document.Node {
	if node.Is(document.Array) {
		for i, item := range node.Items {
			node.Items[i] = s.object(item, parent)
		}
	}
	if !node.Is(document.Object) {
		return node
	}
	kept := sortedCopy(node, rank, func(key string, value *document.Node) *document.Node {
		switch role := roleOf(key, parent); {
		case role == proseRole:
			return nil
		case role == dataRole:
			return withSortedKeys(value)
		case role == namesRole && value.Is(document.Object):
			return sortedCopy(value, nil, func(_ string, named *document.Node) *document.Node { return s.object(named, key) })
		case key == "$ref":
			s.refs = append(s.refs, value)
		}
		return s.object(value, key)
	})
	if parent == "responses" && kept.Get("$ref") == nil {
		kept.Put("description", document.Scalar(document.String, "")) // OpenAPI requires the key
	}
	return kept
}

func withSortedKeys(node *document.Node) *document.Node {
	if node.Is(document.Object) {
		return sortedCopy(node, nil, func(_ string, value *document.Node) *document.Node { return withSortedKeys(value) })
	}
	for i, item := range node.Items {
		node.Items[i] = withSortedKeys(item)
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

// sortedCopy copies an object with its keys in order of rank and name. A member that keep turns to nil is left out.
func sortedCopy(node *document.Node, rank func(string) int, keep func(key string, value *document.Node) *document.Node) *document.Node {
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
