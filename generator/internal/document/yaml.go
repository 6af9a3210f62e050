package document

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

func parseYAML(file string, data []byte) (*Node, error) {
	if err := checkYAMLText(file, data); err != nil {
		return nil, err
	}
	reader, size := yamlReader{file}, yamlSize{file: file}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	root := null(Position{file, 1, 1})
	for {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, yamlError(file, data, err)
		}
		if err := size.check(parsed.Content[0], 0, false); err != nil {
			return nil, err
		}
		next, err := reader.read(parsed.Content[0])
		switch {
		case err != nil:
			return nil, err
		case next.Is(Null):
		case root.Is(Null):
			root = next
		default:
			return nil, next.Errorf("a second YAML document starts here").WithRemedy("Remove the \"---\" line before it")
		}
	}
}

func yamlError(file string, data []byte, err error) error {
	at, cause := Position{file, 1, 1}, err.Error()
	remedy := "Indent with spaces, and put quotes around text that holds \": \" or starts with punctuation"
	if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
		at.Line, at.Column, cause = max(failure.Mark.Line, 1), max(failure.Mark.Column, 1), failure.Message
		if failure.Stage == yaml.ReaderStage {
			at, remedy = positionAt(file, data, failure.Mark.Index), "Save the file as UTF-8, without control characters"
		} else if before, _, found := bytes.Cut(data, []byte(":\u00a0")); found {
			remedy = "Line " + strconv.Itoa(1+bytes.Count(before, []byte("\n"))) + " has a no-break space after a colon. Type a plain space there"
		} else if strings.Contains(cause, "expected ',' or") {
			remedy = "Close the bracket that opens on line " + strconv.Itoa(failure.ContextMark.Line) + ", or add the missing comma or quotes"
		}
	}
	if strings.Contains(cause, "depth") {
		return tooDeep(at)
	}
	return at.Errorf("not valid YAML: %s", cause).WithRemedy("%s", remedy)
}

// yamlReader copies YAML that yamlSize has checked, so no alias leads back to itself.
type yamlReader struct{ file string }

func (r yamlReader) read(y *yaml.Node) (*Node, error) {
	at := Position{r.file, y.Line, y.Column}
	switch y.Kind {
	case yaml.AliasNode:
		return r.read(y.Alias)
	case yaml.MappingNode:
		return r.object(y, at)
	case yaml.SequenceNode:
		list := &Node{Kind: Array, Position: at, Items: make([]*Node, len(y.Content))}
		for i, item := range y.Content {
			var err error
			if list.Items[i], err = r.read(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return scalar(y, at)
}

func scalar(y *yaml.Node, at Position) (*Node, error) {
	switch y.ShortTag() {
	case "!!null":
		return null(at), nil
	case "!!bool":
		if text := strings.ToLower(y.Value); text == "true" || text == "false" {
			return &Node{Kind: Boolean, Text: text, Position: at}, nil
		}
	case "!!int", "!!float":
		// Decode is slow, and most numbers are already in the form that it would give.
		if whole, err := strconv.Atoi(y.Value); err == nil && strconv.Itoa(whole) == y.Value {
			return number(at, float64(whole))
		}
		var value float64
		if y.Decode(&value) == nil {
			return number(at, value)
		}
	}
	return &Node{Kind: String, Text: y.Value, Position: at}, nil
}

func (r yamlReader) object(y *yaml.Node, at Position) (*Node, error) {
	size := len(y.Content) / 2
	object := &Node{Kind: Object, Position: at, Keys: make([]*Node, 0, size), Items: make([]*Node, 0, size)}
	var merged []*Node
	for i := range size {
		name := y.Content[2*i]
		key, err := r.read(name)
		if err != nil {
			return nil, err
		}
		value, err := r.read(y.Content[2*i+1])
		switch {
		case err != nil:
		case key.Is(Object) || key.Is(Array):
			err = key.Errorf("a key must be text").WithRemedy("Put quotes around it")
		case name.ShortTag() == "!!merge":
			merged = append(append(merged, value), value.List()...)
		default:
			key.Kind = String
			err = object.add(key, value)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, source := range merged {
		for key, value := range source.Members {
			if object.Key(key.Text) == nil {
				object.Set(key, value)
			}
		}
	}
	return object, nil
}

// YAML writes the node in block style, with short lists of scalars on one line.
func (n *Node) YAML() ([]byte, error) {
	return yaml.Dump(n.yamlNode(), yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
}

func (n *Node) yamlNode() *yaml.Node {
	const shortList = 100
	y := &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}
	switch n.Kind {
	case String:
		y.Tag = "!!str"
		if n.Text == "<<" || strings.ContainsFunc(n.Text, func(r rune) bool { return r < ' ' }) {
			y.Style = yaml.DoubleQuotedStyle
		}
	case Object:
		y.Kind = yaml.MappingNode
		for key, value := range n.Members {
			y.Content = append(y.Content, key.yamlNode(), value.yamlNode())
		}
	case Array:
		y.Kind, y.Style = yaml.SequenceNode, yaml.FlowStyle
		width := 0
		for _, item := range n.Items {
			if width += len(item.Text) + 2; width > shortList || len(item.Items) > 0 {
				y.Style = 0
			}
			y.Content = append(y.Content, item.yamlNode())
		}
	}
	return y
}
