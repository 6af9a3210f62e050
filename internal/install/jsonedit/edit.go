// Package jsonedit makes reversible edits to a JSON or JSONC file, and leaves every other byte as it is.
package jsonedit

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Edit is one thing that must hold in a file. Objects that are missing on its path are made.
type Edit struct {
	// Path is the keys that lead from the root object to the value.
	Path []string `json:"path"`
	// Value is JSON text.
	Value string `json:"value"`
	// Element makes Path an array that must hold Value. An element that is already there stays as the user wrote it.
	Element bool `json:"element,omitempty"`
	// Matches recognises that element, decoded, in any form that the user may give it. When nil, it must equal Value.
	Matches func(element any) bool `json:"-"`
}

// Record is what it takes to reverse the edits of one file.
type Record struct {
	Edits []Applied `json:"edits,omitempty"`
	// Made is the paths of the objects and arrays that the edits needed, outermost first.
	Made [][]string `json:"made,omitempty"`
}

// Applied is an edit that was made, and the text of the value that it replaced.
type Applied struct {
	Edit
	Previous string `json:"previous,omitempty"`
}

// Wanted lists the edits that the record holds.
func (r Record) Wanted() (edits []Edit) {
	for _, applied := range r.Edits {
		edits = append(edits, applied.Edit)
	}
	return edits
}

// WithMatchers gives a record that was stored, and so has lost each Matches, those of the known edits.
func (r Record) WithMatchers(known []Edit) Record {
	r.Edits = slices.Clone(r.Edits)
	for i, applied := range r.Edits {
		if k := slices.IndexFunc(known, applied.Equal); k >= 0 {
			r.Edits[i].Matches = known[k].Matches
		}
	}
	return r
}

// Adopt adds an edit that was made and not recorded, unless the record has it. What the edit replaced is taken to be
// previous, and the objects on its path to have been made for it.
func (r Record) Adopt(edit Edit, previous string) Record {
	if slices.ContainsFunc(r.Wanted(), edit.Equal) {
		return r
	}
	r.Edits = append(slices.Clone(r.Edits), Applied{edit, previous})
	for i := range edit.Path {
		if i < len(edit.Path)-1 || edit.Element {
			r.addMade(edit.Path[:i+1])
		}
	}
	return r
}

func (r *Record) addMade(path []string) {
	if !slices.ContainsFunc(r.Made, func(p []string) bool { return slices.Equal(p, path) }) {
		r.Made = append(slices.Clone(r.Made), slices.Clone(path))
	}
}

// HoldsIn reports whether a file already says what the edit would.
func (e Edit) HoldsIn(data []byte) bool {
	result, err := Apply(data, Record{}, []Edit{e})
	return err == nil && len(result.Steps) == 0
}

// Result is a file after Apply.
type Result struct {
	Data   []byte
	Record Record
	// Steps describes what changed. It quotes no value of the user's, as config files hold keys.
	Steps []string
	// Displaced is set when text that the user wrote was replaced or removed.
	Displaced bool
}

// Apply reverses the recorded edits that are no longer wanted, and makes the wanted ones.
// A value that the user has changed since is not reversed. An error starts with line:column.
func Apply(data []byte, record Record, wanted []Edit) (Result, error) {
	e := editor{Result: Result{Record: Record{Made: slices.Clone(record.Made)}}}
	if blank(data) {
		data = slices.Concat(data, rootFor(data))
		e.Record.addMade(nil)
	}
	var err error
	if e.doc, err = parse(data); err != nil {
		return Result{}, err
	}
	for _, old := range slices.Backward(record.Edits) {
		if slices.ContainsFunc(wanted, old.Equal) {
			continue
		}
		if err := e.reverse(old); err != nil {
			return Result{}, err
		}
	}
	for _, edit := range wanted {
		applied, err := e.ensure(edit)
		if err != nil {
			return Result{}, err
		}
		old := slices.IndexFunc(record.Edits, func(a Applied) bool { return a.Equal(edit) })
		switch {
		case applied != nil:
			e.Record.Edits = append(e.Record.Edits, *applied)
		case old >= 0:
			e.Record.Edits = append(e.Record.Edits, record.Edits[old])
		}
	}
	if err := e.finish(); err != nil {
		return Result{}, err
	}
	return e.Result, nil
}

// Equal reports whether both edits put the same value in the same place.
func (e Edit) Equal(other Edit) bool {
	return slices.Equal(e.Path, other.Path) && e.Value == other.Value && e.Element == other.Element
}

type editor struct {
	Result
	doc *document
}

func (e *editor) step(format string, edit Edit) {
	e.Steps = append(e.Steps, fmt.Sprintf(format, strings.Join(edit.Path, "."), edit.Value))
}

// container returns the object or array at path, making it and its parents from empty when they are missing.
func (e *editor) container(path []string, empty string) (*hujson.Value, error) {
	for {
		value, _, _, depth := e.doc.walk(path)
		kind, name := hujson.Kind('{'), "an object"
		if depth == len(path) && empty == "[]" {
			kind, name = '[', "an array"
		}
		if value.Value.Kind() != kind {
			return nil, e.doc.errorAt(value, "this value must be %s", name)
		}
		if depth == len(path) {
			return value, nil
		}
		text := "{}"
		if depth == len(path)-1 {
			text = empty
		}
		e.Record.addMade(path[:depth+1])
		if err := e.doc.add(value, &path[depth], text); err != nil {
			return nil, err
		}
	}
}

// ensure returns nil when the user's own text already says what the edit does.
func (e *editor) ensure(edit Edit) (*Applied, error) {
	if edit.Element {
		list, err := e.container(edit.Path, "[]")
		if err == nil && e.element(list, edit) < 0 {
			e.step("add %[2]s to %[1]s", edit)
			err = e.doc.add(list, nil, edit.Value)
		}
		// An element that names our files is recorded whoever wrote it, since it must go when they do.
		return &Applied{Edit: edit}, err
	}
	last := len(edit.Path) - 1
	object, err := e.container(edit.Path[:last], "{}")
	if err != nil {
		return nil, err
	}
	value, _, _, depth := e.doc.walk(edit.Path)
	if depth > last && sameValue(e.doc.text(value), edit.Value) {
		return nil, nil
	}
	e.step("set %s to %s", edit)
	if depth == last {
		return &Applied{Edit: edit}, e.doc.add(object, &edit.Path[last], edit.Value)
	}
	e.Displaced = true
	applied := &Applied{edit, e.doc.text(value)}
	return applied, e.doc.apply(splice{value.StartOffset, value.EndOffset, edit.Value})
}

func (e *editor) reverse(old Applied) error {
	value, parent, index, depth := e.doc.walk(old.Path)
	if depth < len(old.Path) {
		return nil
	}
	if old.Element {
		if index = e.element(value, old.Edit); index < 0 {
			return nil
		}
		parent, value = value, items(value)[index].value
	} else if !sameValue(e.doc.text(value), old.Value) {
		return nil
	}
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	e.Displaced = e.Displaced || squeezed(e.doc.text(value)) != squeezed(old.Value) || old.Previous == "" && items(parent)[index].commented()
	if old.Previous != "" {
		e.step("set %[1]s back to your value", old.Edit)
		return e.doc.apply(splice{value.StartOffset, value.EndOffset, old.Previous})
	}
	e.step("remove %[2]s from %[1]s", old.Edit)
	return e.doc.remove(parent, index)
}

// finish removes the containers that were made for edits and hold nothing now, not even a comment.
func (e *editor) finish() error {
	var kept [][]string
	madeRoot := false
	for _, path := range slices.Backward(e.Record.Made) {
		value, parent, index, depth := e.doc.walk(path)
		text := e.doc.text(value)
		switch {
		case depth < len(path) || !strings.ContainsAny(text[:1], "{["):
		case strings.TrimSpace(text[1:len(text)-1]) != "" || parent != nil && items(parent)[index].commented():
			kept = slices.Insert(kept, 0, path)
		case parent == nil:
			madeRoot = true
		default:
			if err := e.doc.remove(parent, index); err != nil {
				return err
			}
		}
	}
	e.Data, e.Record.Made = e.doc.data, kept
	if rest := e.Data[:max(e.doc.root.StartOffset-1, 0)]; madeRoot && bytes.Equal(e.Data[len(rest):], rootFor(rest)) {
		e.Data = rest
	}
	if len(e.Record.Edits) == 0 {
		e.Record = Record{}
	}
	return nil
}

func (e *editor) element(list *hujson.Value, edit Edit) int {
	if list.Value.Kind() != '[' {
		return -1
	}
	return slices.IndexFunc(items(list), func(i item) bool {
		if edit.Matches != nil {
			return edit.Matches(decoded(e.doc.text(i.value)))
		}
		return sameValue(e.doc.text(i.value), edit.Value)
	})
}

func sameValue(a, b string) bool { return reflect.DeepEqual(decoded(a), decoded(b)) }

func decoded(text string) (value any) {
	if Decode([]byte(text), &value) != nil {
		return text // a number too large for Go still equals itself
	}
	return value
}
