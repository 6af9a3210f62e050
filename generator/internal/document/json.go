package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

func parseJSON(file string, data []byte) (*Node, error) {
	reader := jsonReader{cursor: newCursor(file, data)}
	if offset := deeperThanAllowed(data); offset >= 0 {
		return nil, tooDeep(reader.at(offset))
	}
	parsed, err := hujson.Parse(append(data, '\n')) // the newline ends a comment on the last line
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, reader.at(len(bytes.TrimRight(data, " \t\r\n"))).Errorf(
			"not valid JSON: the file ends before a bracket, string or comment is closed\nClose it, or fetch the whole file again")
	} else if err != nil {
		at := Position{file, 1, 1}
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &at.Line, &at.Column)
		return nil, at.Errorf("not valid JSON\nLook here for a missing comma, quote or bracket")
	}
	return reader.read(&parsed, 0)
}

// deeperThanAllowed finds the bracket that passes MaxDepth, or gives -1. hujson would recurse without a limit.
func deeperThanAllowed(data []byte) int {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch rest := data[i:]; rest[0] {
		case '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '/':
			end := "\n"
			if bytes.HasPrefix(rest, []byte("/*")) {
				end = "*/"
			}
			comment, _, _ := bytes.Cut(rest[min(2, len(rest)):], []byte(end))
			i += 1 + len(comment) + len(end)
		case '}', ']':
			depth--
		case '{', '[':
			if depth++; depth > MaxDepth+1 {
				return i
			}
		}
	}
	return -1
}

// cursor turns ascending offsets into positions.
type cursor struct {
	data   []byte
	offset int
	Position
}

func newCursor(file string, data []byte) *cursor {
	return &cursor{data: data, Position: Position{file, 1, 1}}
}

func (c *cursor) at(offset int) Position {
	for ; c.offset < offset; c.offset++ {
		if c.data[c.offset] == '\n' {
			c.Line, c.Column = c.Line+1, 1
		} else if utf8.RuneStart(c.data[c.offset]) {
			c.Column++
		}
	}
	return c.Position
}

type jsonReader struct {
	*cursor
	budget
}

func (r *jsonReader) read(v *hujson.Value, depth int) (node *Node, err error) {
	at := r.at(v.StartOffset)
	if err := r.spend(at, depth); err != nil {
		return nil, err
	}
	switch value := v.Value.(type) {
	case *hujson.Object:
		node = NewObject(at)
		for i := range value.Members {
			var key, member *Node
			if key, err = r.read(&value.Members[i].Name, depth+1); err == nil {
				if member, err = r.read(&value.Members[i].Value, depth+1); err == nil {
					err = node.add(key, member)
				}
			}
			if err != nil {
				return nil, err
			}
		}
	case *hujson.Array:
		node = &Node{Kind: Array, Position: at, Items: make([]*Node, len(value.Elements))}
		for i := range value.Elements {
			if node.Items[i], err = r.read(&value.Elements[i], depth+1); err != nil {
				return nil, err
			}
		}
	case hujson.Literal:
		return literal(value, at)
	}
	return node, nil
}

func literal(value hujson.Literal, at Position) (*Node, error) {
	switch value.Kind() {
	case '"':
		if !utf8.Valid(value) {
			return nil, at.Errorf("this text is not UTF-8\nSave the file as UTF-8")
		}
		return &Node{Kind: String, Text: value.String(), Position: at}, nil
	case '0':
		return number(at, value.Float())
	case 'n':
		return &Node{Kind: Null, Text: "null", Position: at}, nil
	}
	return &Node{Kind: Boolean, Text: string(value), Position: at}, nil
}

// JSON writes the node on one line.
func (n *Node) JSON() string {
	var out strings.Builder
	n.writeJSON(&out)
	return out.String()
}

func (n *Node) writeJSON(out *strings.Builder) {
	switch n.Kind {
	case String:
		WriteQuoted(out, n.Text)
	case Array, Object:
		brackets := "[]"
		if n.Kind == Object {
			brackets = "{}"
		}
		out.WriteByte(brackets[0])
		for i, item := range n.Items {
			if i > 0 {
				out.WriteByte(',')
			}
			if n.Kind == Object {
				WriteQuoted(out, n.Keys[i].Text)
				out.WriteByte(':')
			}
			item.writeJSON(out)
		}
		out.WriteByte(brackets[1])
	default:
		out.WriteString(n.Text)
	}
}
