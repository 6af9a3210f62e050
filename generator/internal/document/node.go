// Package document reads YAML and JSON into one tree that knows where each value was written.
package document

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Kind is a value's type, under its name in JSON Schema.
type Kind string

const (
	Null    Kind = "null"
	Boolean Kind = "boolean"
	Number  Kind = "number"
	String  Kind = "string"
	Array   Kind = "array"
	Object  Kind = "object"
)

// Node is a value. A nil Node is one that is absent: every reading method accepts it.
type Node struct {
	Kind Kind
	// Text is a string's content, or another scalar as JSON writes it.
	Text string
	// Items are an array's elements, or an object's values in the order of Keys.
	Items []*Node
	Keys  []*Node
	Position
	index map[string]int
}

// minKeysForIndex is the number of keys from which a map is faster than a scan.
const minKeysForIndex = 16

// NewObject makes an empty object that errors place at the given position.
func NewObject(at Position) *Node { return &Node{Kind: Object, Position: at} }

// Scalar makes a value that was not read from a file, and so has no position.
func Scalar(kind Kind, text string) *Node { return &Node{Kind: kind, Text: text} }

// Is tells whether the node is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

func (n *Node) find(key string) int {
	if n == nil {
		return -1
	}
	if n.index == nil {
		return slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == key })
	}
	if i, ok := n.index[key]; ok {
		return i
	}
	return -1
}

// Get follows keys through objects.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		i := n.find(key)
		if i < 0 {
			return nil
		}
		n = n.Items[i]
	}
	return n
}

// Key is the node of a member's name, for errors about the name.
func (n *Node) Key(key string) *Node {
	if i := n.find(key); i >= 0 {
		return n.Keys[i]
	}
	return nil
}

// Set adds a member to an object, or replaces one in its place.
func (n *Node) Set(key, value *Node) {
	if i := n.find(key.Text); i >= 0 {
		n.Keys[i], n.Items[i] = key, value
		return
	}
	n.Keys, n.Items = append(n.Keys, key), append(n.Items, value)
	if n.index != nil {
		n.index[key.Text] = len(n.Keys) - 1
	} else if len(n.Keys) == minKeysForIndex {
		n.index = map[string]int{}
		for i, k := range n.Keys {
			n.index[k.Text] = i
		}
	}
}

// Put is Set for a key that has no position.
func (n *Node) Put(key string, value *Node) { n.Set(Scalar(String, key), value) }

// Members yields an object's keys and values in order.
func (n *Node) Members(yield func(key, value *Node) bool) {
	if !n.Is(Object) {
		return
	}
	for i, key := range n.Keys {
		if !yield(key, n.Items[i]) {
			return
		}
	}
}

// List is an array's elements.
func (n *Node) List() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Items
}

// Strings is the text of an array's elements.
func (n *Node) Strings() (texts []string) {
	for _, item := range n.List() {
		texts = append(texts, item.Text)
	}
	return texts
}

func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// True tells whether the node is the boolean true.
func (n *Node) True() bool { return n.Is(Boolean) && n.Text == "true" }

// Float is a number's value, and otherwise 0.
func (n *Node) Float() float64 {
	value, _ := strconv.ParseFloat(n.String(), 64)
	return value
}

// refKeys splits a local reference such as "#/components/schemas/Name" into its keys.
func refKeys(ref string) (keys []string, local bool) {
	path, err := url.PathUnescape(ref)
	if err != nil || !strings.HasPrefix(path, "#/") {
		return nil, false
	}
	keys = strings.Split(path[2:], "/")
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~")
	}
	return keys, true
}

// Resolve finds what the value of a $ref names in this document. It never looks anywhere else.
func (n *Node) Resolve(ref *Node) (*Node, error) {
	keys, local := refKeys(ref.Text)
	if !local {
		return nil, ref.Errorf("$ref %q points outside this document, and pcgen reads no other file or URL", ref.Text).
			WithRemedy("Copy the definition into components, and refer to it as \"#/components/...\"")
	}
	for _, key := range keys {
		next := n.Get(key)
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.List()) {
			next = n.Items[i]
		}
		if next == nil {
			return nil, ref.Errorf("$ref %q points to nothing: there is no %q", ref.Text, key).
				WithRemedy("%s", Suggest(key, n.Names(), "Define it, or correct the reference"))
		}
		n = next
	}
	return n, nil
}

// Names lists an object's keys.
func (n *Node) Names() (names []string) {
	for key := range n.Members {
		names = append(names, key.Text)
	}
	return names
}
