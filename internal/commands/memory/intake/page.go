package intake

import (
	"path/filepath"
	"strings"
)

// page is a file of Markdown or plain text.
type page struct {
	name  string
	front front
	// top holds the blocks before the first heading, and the outermost sections.
	top *block
	// exported are the entries of a page that pcgen printed, which has no blocks.
	exported []Entry
	// leftOut names what the page hides, or holds no longer in force.
	leftOut   []Skip
	aboutUser []Entry
}

// terminalCode is a colour or a link, in text that was copied from a program's output.
var terminalCode = pattern(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|\(B)`)

// blanked keeps a text's line breaks alone, so that no line moves.
func blanked(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

// OpenText is a text without its private parts. One that is never closed has taken the rest.
type OpenText struct {
	Open       string
	IsUnclosed bool
}

// PrivateRule drops a text's private parts, and keeps their line breaks. The core has the one rule for that.
type PrivateRule func(text string) (OpenText, error)

var mayBePrivate = pattern(`(?i)<\PL*private`)

// apply also drops terminal codes. Few files have the tag, and the others need no core.
func (rule PrivateRule) apply(text string) (OpenText, error) {
	if text = terminalCode().ReplaceAllString(text, ""); mayBePrivate().MatchString(text) {
		return rule(text)
	}
	return OpenText{Open: text}, nil
}

func parsePage(name string, source OpenText) *page {
	p, text := &page{name: name}, source.Open
	if source.IsUnclosed {
		p.leaveOutBelow(lineAt(text, len(text)), "its <private> is never closed")
	}
	if p.exported = readMarkdownExport(name, text); p.exported != nil {
		text = ""
	}
	// Text pasted from a web page has no-break spaces, after which Markdown sees no list item or heading.
	p.front, text = cutFront(strings.ReplaceAll(text, "\u00a0", " "))
	p.top = &block{kind: section, line: 1, children: p.outline(p.read(text, 1, 0))}
	return p
}

func (p *page) leaveOutBelow(line int, reason string) {
	p.leftOut = append(p.leftOut, Skip{placeOf(p.name, line) + " and below", reason})
}

// title gives the section that holds all others, if there is one.
func (p *page) title() *block {
	if _, sections := p.top.parts(); len(sections) == 1 {
		return sections[0]
	}
	return nil
}

// outline puts blocks below their headings. What is struck through is left out, with all that it introduces.
func (p *page) outline(blocks []*block) []*block {
	open := []*block{{}}
	for i, b := range blocks {
		for b.kind == section && open[len(open)-1].level >= b.level {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		switch {
		case struck().MatchString(b.text):
		case i > 0 && blocks[i-1].kind == prose && struck().MatchString(blocks[i-1].text) && b.kind != prose && b.kind != section:
		case strings.EqualFold(filepath.Ext(p.name), ".txt") && !leadsIn(blocks[i:]) && isFactPerLine(b):
			parent.children = append(parent.children, factList(b))
		default:
			parent.children = append(parent.children, b)
		}
		if b.kind == section {
			open = append(open, b)
		}
	}
	return open[0].children
}
