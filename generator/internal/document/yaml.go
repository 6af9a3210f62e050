package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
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
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		failure = &yaml.LoadError{Message: err.Error()}
	}
	at := Position{file, max(failure.Mark.Line, 1), max(failure.Mark.Column, 1)}
	if failure.Stage == yaml.ReaderStage {
		at = positionAt(file, data, failure.Mark.Index)
	}
	if strings.Contains(failure.Message, "depth") {
		return tooDeep(at)
	}
	return at.Errorf("not valid YAML: %s", failure.Message).WithRemedy("%s", yamlRemedy(data, failure))
}

// yamlRemedy names the usual mistakes, which the library's message does not.
func yamlRemedy(data []byte, failure *yaml.LoadError) string {
	lineOf := func(text string) int {
		if i := bytes.Index(slices.Concat([]byte("\n"), data), []byte(text)); i >= 0 {
			return 1 + bytes.Count(data[:i], []byte("\n"))
		}
		return 0
	}
	switch fence, noBreakSpace := lineOf("\n```"), lineOf(":\u00a0"); {
	case failure.Stage == yaml.ReaderStage:
		return "Save the file as UTF-8, without control characters"
	case fence > 0:
		return fmt.Sprintf("Line %d is a Markdown code fence. Remove the lines that start with ```", fence)
	case noBreakSpace > 0:
		return fmt.Sprintf("Line %d has a no-break space after a colon. Type a plain space there", noBreakSpace)
	case lineOf("\n\t") == failure.Mark.Line && failure.Mark.Line > 0:
		return "This line is indented with a tab. Indent with spaces"
	case strings.Contains(failure.Message, "expected ',' or"):
		return fmt.Sprintf("Close the bracket that opens on line %d, or add the missing comma or quotes", failure.ContextMark.Line)
	}
	return `Indent with spaces, and put quotes around text that holds ": " or starts with punctuation`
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
