package jsonedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"pcgen/internal/system/jsonc"
)

// rootFor is the empty object that a blank file is given before the first edit.
func rootFor(data []byte) []byte {
	if len(data) == 0 {
		return []byte("{\n}\n")
	}
	return []byte("\n{\n}\n") // the last line may be a comment
}

// document is a file's bytes and their syntax tree. Changes splice the bytes; the tree only gives offsets.
type document struct {
	data []byte
	root hujson.Value
}

// blank reports whether data holds nothing but white space and comments.
func blank(data []byte) bool {
	root, err := jsonc.Parse(data)
	return err == nil && root.Value == nil
}

func parse(data []byte) (*document, error) {
	root, err := jsonc.Parse(data)
	if errors.Is(err, jsonc.ErrSyntax) {
		return nil, fmt.Errorf("%w: look for a missing comma or quote, and save the file as UTF-8", err)
	} else if err != nil {
		return nil, err
	}
	return &document{data, root}, nil
}

func (d *document) errorAt(v *hujson.Value, format string, args ...any) error {
	line, column := jsonc.NewCursor(d.data).At(v.StartOffset)
	return fmt.Errorf("%d:%d: %s", line, column, fmt.Sprintf(format, args...))
}

func (d *document) text(v *hujson.Value) string { return string(d.data[v.StartOffset:v.EndOffset]) }

type splice struct {
	from, to int
	text     string
}

// apply makes splices that are in order and do not overlap. It invalidates every value taken from the tree.
func (d *document) apply(splices ...splice) error {
	data := d.data
	for _, s := range slices.Backward(splices) {
		data = slices.Concat(data[:s.from], []byte(s.text), data[s.to:])
	}
	next, err := parse(data)
	if err == nil {
		*d = *next
	}
	return err
}

// item is a member of an object or an element of an array.
type item struct {
	key string
	// first is the member's name, or the element itself.
	first, value *hujson.Value
}

// comma is the offset of the comma after the item, if it has one.
func (i item) comma() int { return i.value.EndOffset + len(i.value.AfterExtra) }

// commented reports whether a comment stands between a member's name and its value.
func (i item) commented() bool {
	return i.first != i.value && bytes.ContainsRune(slices.Concat(i.first.AfterExtra, i.value.BeforeExtra), '/')
}

func items(container *hujson.Value) (all []item) {
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			all = append(all, item{m.Name.Value.(hujson.Literal).String(), &m.Name, &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			all = append(all, item{"", &c.Elements[i], &c.Elements[i]})
		}
	}
	return all
}

func hasTrailingComma(all []item) bool {
	return len(all) > 0 && all[len(all)-1].value.AfterExtra != nil
}

// walk follows path as far as it exists, and returns the last value reached and the number of keys used.
// Of two equal keys the last counts, as it does for the hosts.
func (d *document) walk(path []string) (value, parent *hujson.Value, index, depth int) {
	value = &d.root
	for ; depth < len(path) && value.Value.Kind() == '{'; depth++ {
		all, found := items(value), -1
		for i, member := range all {
			if member.key == path[depth] {
				found = i
			}
		}
		if found < 0 {
			break
		}
		value, parent, index = all[found].value, value, found
	}
	return value, parent, index, depth
}

// indentAt is the white space that begins the line holding offset.
func (d *document) indentAt(offset int) string {
	line := string(d.data[bytes.LastIndexByte(d.data[:offset], '\n')+1 : offset])
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// add puts an item last in a container, laid out like its neighbours. remove undoes it byte for byte.
func (d *document) add(container *hujson.Value, key *string, value string) error {
	all, closing := items(container), container.EndOffset-1
	at := len(bytes.TrimRight(d.data[:closing], " \t\r\n"))
	lead := ""
	if newline := bytes.IndexByte(d.data[at:closing], '\n'); newline >= 0 {
		at += newline // past the spaces that end the line, which may belong to a comment
		lead = "\n"
		if d.data[at-1] == '\r' {
			at, lead = at-1, "\r\n"
		}
		if len(all) > 0 {
			lead += d.indentAt(all[len(all)-1].first.StartOffset)
		} else {
			lead += d.indentAt(closing) + d.indentUnit()
		}
	} else if len(all) > 0 {
		lead = " "
	}
	if value == "{}" && key != nil && strings.Contains(lead, "\n") {
		value = "{" + lead + "}"
	}
	if key != nil {
		name, _ := json.Marshal(*key) // a string always marshals
		value = string(name) + ": " + value
	}
	switch {
	case len(all) == 0:
		return d.apply(splice{at, at, lead + value})
	case hasTrailingComma(all):
		return d.apply(splice{at, at, lead + value + ","})
	}
	end := all[len(all)-1].value.EndOffset
	return d.apply(splice{end, end, ","}, splice{at, at, lead + value})
}

func (d *document) indentUnit() string {
	if all := items(&d.root); len(all) > 0 {
		if indent := d.indentAt(all[0].first.StartOffset); indent != "" {
			return indent
		}
	}
	return "  "
}

// remove takes an item and one comma out of a container. Comments around the item stay.
func (d *document) remove(container *hujson.Value, index int) error {
	all := items(container)
	gone := all[index]
	own := splice{from: gone.first.StartOffset, to: gone.value.EndOffset}
	hasComma := index < len(all)-1 || hasTrailingComma(all)
	var splices []splice
	switch {
	case hasComma && len(gone.value.AfterExtra) == 0:
		own.to++
	case hasComma:
		splices = []splice{{from: gone.comma(), to: gone.comma() + 1}}
	case index > 0:
		splices = []splice{{from: all[index-1].comma(), to: all[index-1].comma() + 1}}
	}
	before, after := bytes.TrimRight(d.data[:own.from], " \t"), bytes.TrimLeft(d.data[own.to:], " \t\r")
	switch {
	case !bytes.HasSuffix(before, []byte("\n")):
		if index > 0 && d.data[own.from-1] == ' ' {
			own.from--
		} else if len(all) > 1 && index == 0 && d.data[own.to] == ' ' && len(splices) == 0 {
			own.to++
		}
	case bytes.HasPrefix(after, []byte("\n")): // a line of its own goes whole
		own.from = len(bytes.TrimSuffix(before[:len(before)-1], []byte("\r")))
	}
	splices = append(splices, own)
	slices.SortFunc(splices, func(a, b splice) int { return a.from - b.from })
	return d.apply(splices...)
}

// Decode reads JSON as people write it, with a BOM, comments or trailing commas. An error starts with line:column.
func Decode(data []byte, into any) error {
	d, err := parse(data)
	if err != nil || d.root.Value == nil {
		return err
	}
	d.root.Standardize()
	if err := json.Unmarshal(d.root.Pack(), into); err != nil {
		return d.errorAt(&d.root, "the file does not have the expected form: %v", err)
	}
	return nil
}
