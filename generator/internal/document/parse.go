package document

import (
	"math"
	"regexp"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pcgen/internal/system/jsonc"
)

// startsAsJSON matches a JSON comment, or an object whose first key is in double quotes. Other braces are YAML's flow style.
// Trying one language after the other would be wrong: YAML reads some broken JSON, such as [1 2], as something else.
var startsAsJSON = regexp.MustCompile(`^\s*(/|\{\s*(["/}]|$))`)

// Parse reads YAML, or JSON with comments and trailing commas. An empty document is a null.
func Parse(file string, data []byte) (*Node, error) {
	start := Position{file, 1, 1}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case max(len(data), len(decoded)) > MaxBytes:
		return nil, start.Errorf("%w", jsonc.ErrTooLarge).WithRemedy("Check that it is the file you meant")
	case err != nil:
		return nil, start.Errorf("%w", err).WithRemedy("Save the file as UTF-8")
	case startsAsJSON.Match(decoded):
		return parseJSON(file, decoded)
	}
	return parseYAML(file, decoded)
}

func null(at Position) *Node { return &Node{Kind: Null, Text: "null", Position: at} }

// add is Set for a key that must be new.
func (n *Node) add(key, value *Node) error {
	if first := n.Key(key.Text); first != nil {
		return key.Errorf("the key %q is also on line %d", key.Text, first.Line).WithRemedy("Keep one of the two")
	}
	n.Set(key, value)
	return nil
}

func number(at Position, value float64) (*Node, error) {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return nil, at.Errorf("JSON has no such number").WithRemedy("Write a finite one, or put it in quotes")
	}
	return &Node{Kind: Number, Text: formatNumber(value), Position: at}, nil
}

// formatNumber gives 50, 50.0 and 5e1 one spelling.
func formatNumber(value float64) string {
	if size := math.Abs(value); size >= 1e21 || size < 1e-6 && size > 0 {
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
