// Package tomledit sets booleans in a TOML file, can take that back, and leaves every other byte as it is.
// It keeps its edits in the form that jsonedit does.
package tomledit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"pcgen/internal/install/jsonedit"

	"pcgen/internal/system/bom"
)

// Decode reads a file. An error starts with line:column, and quotes none of the file, which may hold keys.
func Decode(data []byte, into any) error {
	_, text := bom.Cut(data)
	err := toml.Unmarshal(text, into)
	if err == nil {
		return nil
	}
	line, column := 1, 1
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column = fault.Position()
	}
	return fmt.Errorf("%d:%d: not valid TOML: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
}

// place is where a key lies in a text. An offset is -1 for what is absent.
type place struct {
	// value and valueEnd are those of the key's boolean.
	value, valueEnd int
	// header is within the line that opens the key's table, and entries counts that table's own.
	header, entries int
}

func find(text string, path []string) place {
	found, table := place{-1, -1, -1, 0}, path[:len(path)-1]
	var parser unstable.Parser
	parser.Reset([]byte(text))
	keyOf := func(before []string, node *unstable.Node) (key []string, offset int) {
		key = slices.Clone(before)
		for parts := node.Key(); parts.Next(); {
			key, offset = append(key, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
		}
		return key, offset
	}
	var visit func(before []string, entry *unstable.Node)
	visit = func(before []string, entry *unstable.Node) {
		key, _ := keyOf(before, entry)
		if value := entry.Value(); value.Kind == unstable.Bool && slices.Equal(key, path) {
			found.value = int(parser.Range(value.Data).Offset)
			found.valueEnd = found.value + len(value.Data)
		} else if value.Kind == unstable.InlineTable {
			for inner := value.Children(); inner.Next(); {
				visit(key, inner.Node())
			}
		}
	}
	for current := []string(nil); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			if visit(current, node); slices.Equal(current, table) {
				found.entries++
			}
		} else if key, offset := keyOf(nil, node); node.Kind != unstable.Comment {
			if current = key; slices.Equal(key, table) {
				found.header = offset
			}
		}
	}
	return found
}

// lineAt gives the line around an offset, with its line break.
func lineAt(text string, offset int) (start, end int) {
	if end = len(text); strings.Contains(text[offset:], "\n") {
		end = offset + strings.Index(text[offset:], "\n") + 1
	}
	return strings.LastIndex(text[:offset], "\n") + 1, end
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

func dotted(path []string) string {
	parts := slices.Clone(path)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}

type editor struct {
	jsonedit.Result
	text, lineBreak string
}

// Apply reverses the recorded edits that are no longer wanted, and makes the wanted ones.
// A value that the user has changed since is not reversed. An error starts with line:column.
func Apply(data []byte, record jsonedit.Record, wanted []jsonedit.Edit) (jsonedit.Result, error) {
	if err := Decode(data, new(map[string]any)); err != nil {
		return jsonedit.Result{}, err
	}
	mark, text := bom.Cut(data)
	e := editor{text: string(text), lineBreak: "\n"}
	if strings.Contains(e.text, "\r\n") {
		e.lineBreak = "\r\n"
	}
	wasMade := func(edit jsonedit.Edit) bool {
		return slices.ContainsFunc(record.Made, func(path []string) bool { return slices.Equal(path, edit.Path[:len(edit.Path)-1]) })
	}
	for _, old := range slices.Backward(record.Edits) {
		if !slices.ContainsFunc(wanted, old.Equal) {
			e.reverse(old, wasMade(old.Edit))
		}
	}
	for _, edit := range wanted {
		applied, madeTable := e.ensure(edit)
		// The first record of an edit knows what was there before it.
		if old := slices.IndexFunc(record.Edits, func(a jsonedit.Applied) bool { return a.Equal(edit) }); old >= 0 {
			applied = &record.Edits[old]
		}
		if applied != nil {
			e.Record.Edits = append(e.Record.Edits, *applied)
		}
		if madeTable || wasMade(edit) {
			e.Record.Made = append(e.Record.Made, edit.Path[:len(edit.Path)-1])
		}
		if Decode([]byte(e.text), new(map[string]any)) != nil {
			return jsonedit.Result{}, fmt.Errorf("1:1: %s cannot be set to %s while %s is an inline table or no table; write it as [%[3]s]",
				dotted(edit.Path), edit.Value, dotted(edit.Path[:1]))
		}
	}
	e.Data = []byte(string(mark) + e.text)
	return e.Result, nil
}

// ensure gives nil when the text already says what the edit does. What it adds ends as the file did, with or without a line break.
func (e *editor) ensure(edit jsonedit.Edit) (applied *jsonedit.Applied, madeTable bool) {
	at, last := find(e.text, edit.Path), len(edit.Path)-1
	if at.value >= 0 && e.text[at.value:at.valueEnd] == edit.Value {
		return nil, false
	}
	e.Steps = append(e.Steps, fmt.Sprintf("set %s to %s", dotted(edit.Path), edit.Value))
	applied = &jsonedit.Applied{Edit: edit}
	if at.value >= 0 {
		applied.Previous, e.Displaced = e.text[at.value:at.valueEnd], true
		e.text = e.text[:at.value] + edit.Value + e.text[at.valueEnd:]
		return applied, false
	}
	lines, end := edit.Path[last]+" = "+edit.Value, len(e.text)
	if at.header >= 0 {
		_, end = lineAt(e.text, at.header)
	} else if lines = "[" + dotted(edit.Path[:last]) + "]" + e.lineBreak + lines; e.text != "" {
		lines = e.lineBreak + lines
	}
	if end == 0 || e.text[end-1] == '\n' {
		lines += e.lineBreak
	} else {
		lines = e.lineBreak + lines
	}
	e.text = e.text[:end] + lines + e.text[end:]
	return applied, at.header < 0
}

// remove takes a line out. One without a line break takes that of the line before it.
func (e *editor) remove(start, end int) {
	before := e.text[:start]
	if e.text[end-1] != '\n' {
		before = strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")
	}
	e.text = before + e.text[end:]
}

func (e *editor) reverse(old jsonedit.Applied, madeTable bool) {
	at := find(e.text, old.Path)
	if at.value < 0 || e.text[at.value:at.valueEnd] != old.Value {
		return
	} else if old.Previous != "" {
		e.Steps = append(e.Steps, fmt.Sprintf("set %s back to your value", dotted(old.Path)))
		e.text = e.text[:at.value] + old.Previous + e.text[at.valueEnd:]
		return
	}
	start, end := lineAt(e.text, at.value)
	if at.header < 0 || strings.Contains(e.text[start:end], "#") { // the user has rewritten it, or has a comment on it
		return
	}
	e.Steps = append(e.Steps, "remove "+dotted(old.Path))
	e.remove(start, end)
	if start, end = lineAt(e.text, at.header); !madeTable || at.entries > 1 || strings.Contains(e.text[start:end], "#") {
		return
	}
	if blank, _ := lineAt(e.text, max(0, start-1)); strings.TrimSpace(e.text[blank:start]) == "" {
		start = blank
	}
	e.remove(start, end)
}
