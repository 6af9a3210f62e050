package document

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Marshaler is a value that builds its own tree for From.
type Marshaler interface{ Node() *Node }

// Node implements Noder.
func (n *Node) Node() *Node { return n }

// From makes the tree of a Go value, as encoding/json would write it. Only fields with a json tag, and embedded structs, count.
func From(value any) *Node { return from(reflect.ValueOf(value)) }

func from(v reflect.Value) *Node {
	if marshaler, ok := reflect.TypeAssert[Marshaler](v); ok {
		return marshaler.Node()
	}
	node := &Node{Kind: Object}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return from(v.Elem())
	case reflect.String:
		return Scalar(String, v.String())
	case reflect.Bool:
		return Scalar(Boolean, strconv.FormatBool(v.Bool()))
	case reflect.Int:
		return Scalar(Number, strconv.FormatInt(v.Int(), 10))
	case reflect.Float64:
		return Scalar(Number, formatNumber(v.Float()))
	case reflect.Slice:
		node.Kind = Array
		for i := range v.Len() {
			node.Items = append(node.Items, from(v.Index(i)))
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			node.Put(key.String(), from(v.MapIndex(key)))
		}
	default:
		addFields(node, v)
	}
	return node
}

func addFields(object *Node, v reflect.Value) {
	for field, value := range v.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous:
			addFields(object, value)
		case name == "" || option != "" && value.IsZero():
		case option == "omitempty" && (value.Kind() == reflect.Slice || value.Kind() == reflect.Map) && value.Len() == 0:
		default:
			object.Put(name, from(value))
		}
	}
}
