package document

import (
	"bytes"
	"math"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on any document.
const (
	MaxBytes = 8 << 20
	MaxDepth = 100
	// MaxValues counts an alias as all that it stands for.
	MaxValues = 1_000_000
)

// Parse reads YAML, or JSON with comments and trailing commas. An empty document is a null.
func Parse(file string, data []byte) (*Node, error) {
	start := Position{file, 1, 1}
	if len(data) > MaxBytes {
		return nil, start.Errorf("the file is larger than %d MiB\nCheck that it is the file you meant", MaxBytes>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, start.Errorf("%w\nSave the file as UTF-8", err)
	}
	if text := bytes.TrimSpace(data); len(text) > 0 && (text[0] == '{' || text[0] == '/') {
		return parseJSON(file, data)
	}
	return parseYAML(file, data)
}

// budget holds a document to its limits while its tree is built.
type budget struct{ values int }

func (b *budget) spend(at Position, depth int) error {
	if depth > MaxDepth {
		return tooDeep(at)
	}
	if b.values++; b.values > MaxValues {
		return at.Errorf("the document has more than %d values, counting what aliases stand for\nUse $ref for what repeats", MaxValues)
	}
	return nil
}

func tooDeep(at Position) error {
	return at.Errorf("values are nested more than %d levels deep\nMove the inner ones out, and refer to them with $ref", MaxDepth)
}

func (n *Node) add(key, value *Node) error {
	if first := n.Key(key.Text); first != nil {
		return key.Errorf("the key %q is also on line %d\nKeep one of the two", key.Text, first.Line)
	}
	n.Set(key, value)
	return nil
}

func number(at Position, value float64) (*Node, error) {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return nil, at.Errorf("JSON has no such number\nWrite a finite one, or put it in quotes")
	}
	return &Node{Kind: Number, Text: spellNumber(value), Position: at}, nil
}

// spellNumber gives 50, 50.0 and 5e1 one spelling.
func spellNumber(value float64) string {
	if size := math.Abs(value); size >= 1e21 || size < 1e-6 && size > 0 {
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
