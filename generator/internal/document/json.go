package document

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"pcgen/internal/system/jsonc"
)

var jsonRemedies = map[error]string{
	jsonc.ErrSyntax:        "Look here for a missing comma, quote or bracket, or a word such as NaN or True that JSON lacks",
	jsonc.ErrUnfinished:    "Close it, or fetch the whole file again",
	jsonc.ErrTooDeep:       tooDeepRemedy,
	jsonc.ErrTooManyValues: tooManyRemedy,
}

func parseJSON(file string, data []byte) (*Node, error) {
	parsed, err := jsonc.Parse(data)
	if failure, ok := errors.AsType[*jsonc.Error](err); ok {
		return nil, Position{file, failure.Line, failure.Column}.Errorf("%w", failure.Cause).WithRemedy("%s", jsonRemedies[failure.Cause])
	}
	return jsonReader{file, jsonc.NewCursor(data)}.read(&parsed)
}

type jsonReader struct {
	file   string
	cursor *jsonc.Cursor
}

func (r jsonReader) read(v *hujson.Value) (*Node, error) {
	line, column := r.cursor.At(v.StartOffset)
	at := Position{r.file, line, column}
	switch value := v.Value.(type) {
	case *hujson.Object:
		return r.object(value, at)
	case *hujson.Array:
		list := &Node{Kind: Array, Position: at, Items: make([]*Node, len(value.Elements))}
		for i := range value.Elements {
			var err error
			if list.Items[i], err = r.read(&value.Elements[i]); err != nil {
				return nil, err
			}
		}
		return list, nil
	case hujson.Literal:
		return literal(value, at)
	}
	return null(at), nil // the file holds only comments
}

func (r jsonReader) object(parsed *hujson.Object, at Position) (*Node, error) {
	object := NewObject(at)
	for i := range parsed.Members {
		key, err := r.read(&parsed.Members[i].Name)
		if err != nil {
			return nil, err
		}
		value, err := r.read(&parsed.Members[i].Value)
		if err != nil {
			return nil, err
		}
		if err := object.add(key, value); err != nil {
			return nil, err
		}
	}
	return object, nil
}

func literal(value hujson.Literal, at Position) (*Node, error) {
	switch value.Kind() {
	case '"':
		if !utf8.Valid(value) {
			return nil, at.Errorf("this text is not UTF-8").WithRemedy("Save the file as UTF-8")
		}
		return &Node{Kind: String, Text: value.String(), Position: at}, nil
	case '0':
		return number(at, value.Float())
	case 'n':
		return null(at), nil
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
