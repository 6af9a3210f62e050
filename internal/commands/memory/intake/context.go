package intake

import (
	"slices"
	"strings"
)

const (
	// shortContext is the most bytes, and maxRepeats the most items, at which each item is given its own copy of the
	// headings. Beyond either, items share an entry, or one word of a heading would recall them all.
	shortContext = 120
	maxRepeats   = 20
)

// context is what stands above some blocks, and must go with each entry that is made of them.
type context struct {
	kind string
	// limit says in words which paths the page is for.
	limit string
	// topics are the headings and lead-ins, the outermost first.
	topics []string
	// binds is set when the nearest topic may be the start of a sentence that all items end together.
	binds bool
	// isCrowded is set when the context stands above more than maxRepeats items.
	isCrowded bool
}

// with adds the topic that stands above a section.
func (c context) with(topic string, s *block) context {
	c.topics = append(slices.Clip(c.topics), strings.TrimRight(topic, ".:："))
	c.isCrowded = c.isCrowded || isCrowded(s)
	return c
}

func isCrowded(s *block) bool {
	return len(s.find(func(b *block) bool { return b.kind == item })) > maxRepeats
}

func (c context) String() string {
	if len(c.topics) == 0 {
		return c.limit
	}
	return c.limit + strings.Join(c.topics, ", ") + ": "
}

func (c context) splitter() splitter { return splitter{used: len(c.String())} }
