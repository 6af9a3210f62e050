package review

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// editor holds a lesson's text and its triggers, each one line. The text fields of bubbles and huh import a clipboard
// package that searches the PATH whenever the program starts, and so would do that for every hook.
type editor struct {
	fields        [2][]rune
	field, cursor int
}

func newEditor(text, when string) *editor {
	e := &editor{fields: [2][]rune{[]rune(text), []rune(when)}}
	e.cursor = len(e.fields[0])
	return e
}

func (e *editor) text(field int) string { return string(e.fields[field]) }
func (e *editor) beforeCursor() string  { return string(e.fields[e.field][:e.cursor]) }

func (e *editor) switchField() {
	e.field = 1 - e.field
	e.cursor = len(e.fields[e.field])
}

// insert makes spaces of a paste's line breaks and control characters.
func (e *editor) insert(text string) {
	typed := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
	e.fields[e.field] = slices.Insert(e.fields[e.field], e.cursor, typed...)
	e.cursor += len(typed)
}

// wordEdge is the start of the word before the cursor for -1, and the end of the one after it for 1.
func (e *editor) wordEdge(step int) int {
	line, at := e.fields[e.field], e.cursor
	for _, isSpace := range []bool{true, false} {
		for next := at + min(step, 0); next >= 0 && next < len(line) && unicode.IsSpace(line[next]) == isSpace; next += step {
			at += step
		}
	}
	return at
}

// press knows the keys of a shell's line.
func (e *editor) press(key tea.KeyPressMsg) {
	end := len(e.fields[e.field])
	back, on := max(0, e.cursor-1), min(end, e.cursor+1)
	moves := map[string]int{
		"left": back, "right": on, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end,
		"ctrl+left": e.wordEdge(-1), "alt+left": e.wordEdge(-1), "alt+b": e.wordEdge(-1),
		"ctrl+right": e.wordEdge(1), "alt+right": e.wordEdge(1), "alt+f": e.wordEdge(1),
	}
	cuts := map[string]int{
		"backspace": back, "ctrl+h": back, "delete": on, "ctrl+d": on, "ctrl+u": 0, "ctrl+k": end,
		"ctrl+w": e.wordEdge(-1), "alt+backspace": e.wordEdge(-1),
	}
	name := key.Keystroke()
	if to, ok := moves[name]; ok {
		e.cursor = to
	} else if to, ok := cuts[name]; ok {
		e.fields[e.field] = slices.Delete(e.fields[e.field], min(to, e.cursor), max(to, e.cursor))
		e.cursor = min(to, e.cursor)
	} else if name == "up" && e.field == 1 || name == "down" && e.field == 0 || name == "shift+tab" {
		e.switchField()
	} else {
		e.insert(key.Text)
	}
}
