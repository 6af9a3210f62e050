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
	// limit says in words which paths the page is for. It is no part of a text, but takes room where an entry is shown.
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
		return ""
	}
	return strings.Join(c.topics, ", ") + ": "
}

func (c context) size() int { return len(c.limit) + len(c.String()) }

// earlier gives a text as earlier releases saved it: after the limit in words, or with no limit and fewer topics.
func (c context) earlier(text string) (texts []string) {
	if c.limit == "" {
		return nil
	}
	for from := range len(c.topics) + 1 {
		texts = append(texts, context{topics: c.topics[from:]}.String()+text)
	}
	return append(texts, c.limit+texts[0])
}

func (c context) splitter() splitter { return splitter{used: c.size()} }
