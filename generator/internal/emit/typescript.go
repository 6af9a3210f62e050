package emit

import (
	"regexp"
	"strings"

	"pcgen/generator/internal/document"
)

// lineWidth is the room for a list or object that stays on one line.
const lineWidth = 100

// typeScript writes a value as a literal. Nothing in its strings or keys can become code.
func typeScript(value any) string {
	var out strings.Builder
	writeLiteral(&out, document.From(value), "")
	return out.String()
}

func writeLiteral(out *strings.Builder, node *document.Node, indent string) {
	if node.Is(document.String) {
		document.WriteQuoted(out, node.Text)
		return
	} else if !node.Is(document.Array) && !node.Is(document.Object) {
		out.WriteString(node.Text)
		return
	}
	brackets, padding := "[]", ""
	if node.Is(document.Object) {
		brackets, padding = "{}", " "
	}
	inner, between, last := indent, " ", padding
	if roomAfter(node, lineWidth-len(indent)) < 0 {
		inner = indent + "  "
		padding, between, last = "\n"+inner, "\n"+inner, ",\n"+indent
	}
	out.WriteByte(brackets[0])
	for i, item := range node.Items {
		if i == 0 {
			out.WriteString(padding)
		} else {
			out.WriteByte(',')
			out.WriteString(between)
		}
		if node.Is(document.Object) {
			writeKey(out, node.Keys[i].Text)
		}
		writeLiteral(out, item, inner)
	}
	if len(node.Items) > 0 {
		out.WriteString(last)
	}
	out.WriteByte(brackets[1])
}

// roomAfter is roughly what is left of a line after the node, and stops counting below 0.
func roomAfter(node *document.Node, room int) int {
	room -= len(node.Text) + 4
	for i := 0; i < len(node.Items) && room >= 0; i++ {
		if node.Keys != nil {
			room -= len(node.Keys[i].Text) + 2
		}
		room = roomAfter(node.Items[i], room)
	}
	return room
}

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

func writeKey(out *strings.Builder, key string) {
	switch {
	case key == "__proto__":
		out.WriteString(`["__proto__"]`) // any other spelling would set the object's prototype
	case identifier.MatchString(key):
		out.WriteString(key)
	default:
		document.WriteQuoted(out, key)
	}
	out.WriteString(": ")
}
