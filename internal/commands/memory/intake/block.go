package intake

import (
	"slices"
	"strings"
)

type blockKind int

const (
	prose blockKind = iota
	code
	// list is also a table, whose rows are its items.
	list
	item
	// element is what lies between two tags, such as <never> or <details>.
	element
	// section is a heading and all below it.
	section
)

// block is a part of a page, with the parts that it holds.
type block struct {
	kind blockKind
	line int
	// text is all of prose or code. Of the others it is what stands first: an item's mark, an opening tag, a heading.
	text     string
	children []*block
	// written has the lines of a paragraph, or the rows of a table, in which a field such as "Status: accepted" may stand.
	written []string
	// level is a heading's, and name is an element's.
	level int
	name  string
	// isSteps is set for a list whose items are numbered.
	isSteps bool
}

func (b *block) String() string { return b.around(joined(b.children)) }

// around gives the block with another text in the place of its children.
func (b *block) around(inner string) string {
	switch b.kind {
	case list:
		return inner
	case item:
		return b.text + strings.ReplaceAll(inner, "\n", "\n  ")
	case element:
		return b.text + "\n" + inner + "\n</" + b.name + ">"
	case section:
		return strings.TrimSpace(strings.Repeat("#", b.level) + " " + b.text + "\n" + inner)
	default:
		return b.text
	}
}

func joined(blocks []*block) string {
	texts := make([]string, len(blocks))
	for i, b := range blocks {
		texts[i] = b.String()
	}
	return strings.Join(texts, "\n")
}

func newItem(line int, mark, text string) *block {
	return &block{kind: item, line: line, text: mark, children: []*block{{line: line, text: text}}}
}

func all[T any](values []T, passes func(T) bool) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return !passes(value) })
}

// find gives the blocks below b that pass a test, at any depth and in the file's order.
func (b *block) find(passes func(*block) bool) (found []*block) {
	for _, child := range b.children {
		if passes(child) {
			found = append(found, child)
		}
		found = append(found, child.find(passes)...)
	}
	return found
}

// parts gives the blocks of a section that lie before its first subsection, and its subsections.
func (b *block) parts() (body, sections []*block) {
	if at := slices.IndexFunc(b.children, func(child *block) bool { return child.kind == section }); at >= 0 {
		return b.children[:at], b.children[at:]
	}
	return b.children, nil
}
