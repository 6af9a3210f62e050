package intake

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"
)

// maxNesting bounds how often a text is read. Tags that lie deeper stay in it as text.
const maxNesting = 8

var (
	// edgeTag opens at the start of a line, or closes at the end of one.
	edgeTag = pattern(`(?m)^[ \t]*<(\pL[\pL\pN_.:-]*)(?:[ \t][^<>\n]*)?>|</(\pL[\pL\pN_.:-]*)>[ \t]*$`)
	summary = pattern(`(?is)\A\s*<summary(?:\s[^<>]*)?>(.*?)</summary>`)
	// layoutTags say nothing about what they hold.
	layoutTags = []string{"a", "center", "div", "p", "picture", "span"}
	struckTags = []string{"del", "s", "strike"}
)

// span is where an element lies: its opening tag ends at inner, and its closing tag starts at innerEnd.
type span struct {
	name                        string
	start, inner, innerEnd, end int
}

// read gives the blocks of a text that starts at a line, with the Markdown between two tags as an element.
func (p *page) read(text string, line, depth int) (blocks []*block) {
	at := 0
	upTo := func(end int) (part string, firstLine int) {
		part, firstLine = text[at:end], line
		at, line = end, line+strings.Count(part, "\n")
		return part, firstLine
	}
	for _, s := range spansIn(text) {
		if s.start < at || depth == maxNesting {
			continue
		}
		blocks = append(blocks, p.readMarkdown(upTo(s.start))...)
		s.inner += len(summary().FindString(text[s.inner:s.innerEnd]))
		opening, first := upTo(s.inner)
		inner, innerLine := upTo(s.innerEnd)
		upTo(s.end)
		children := p.outline(p.read(dedented(inner), innerLine, depth+1))
		if len(children) > 0 && !slices.Contains(struckTags, s.name) {
			blocks = append(blocks, &block{kind: element, line: first, text: strings.Join(strings.Fields(opening), " "), name: s.name, children: children})
		}
	}
	return append(blocks, p.readMarkdown(upTo(len(text)))...)
}

// spansIn finds the elements that have several lines and are not indented, in their order.
func spansIn(text string) (spans []span) {
	tags := edgeTag().FindAllStringSubmatchIndex(text, -1)
	if tags == nil {
		return nil
	}
	isLiteral, open := literalBytes(text), map[string][]span{}
	for _, tag := range tags {
		if isLiteral[tag[1]-1] {
			continue
		} else if tag[2] >= 0 {
			name := text[tag[2]:tag[3]]
			open[name] = append(open[name], span{name: name, start: tag[0], inner: tag[1]})
			continue
		}
		name := text[tag[4]:tag[5]]
		if last := len(open[name]) - 1; last >= 0 {
			s := open[name][last]
			open[name], s.innerEnd, s.end = open[name][:last], tag[0], tag[1]
			if text[s.start] == '<' && strings.Contains(text[s.inner:s.innerEnd], "\n") && !slices.Contains(layoutTags, name) {
				spans = append(spans, s)
			}
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return spans
}

// literalBytes marks fenced code and comments, in which a tag is no tag.
func literalBytes(text string) []bool {
	isLiteral := make([]bool, len(text))
	_ = ast.Walk(markdown.Parse(gmtext.NewReader([]byte(text))), func(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
		if kind := node.Kind(); isEntering && (kind == ast.KindFencedCodeBlock || kind == ast.KindHTMLBlock) {
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				for at := line.Start; at < line.Stop; at++ {
					isLiteral[at] = true
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return isLiteral
}

// dedented takes off the indentation that an element's lines share, which Markdown would read as code.
func dedented(text string) string {
	lines, margin := strings.Split(text, "\n"), len(text)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			margin = min(margin, len(line)-len(rest))
		}
	}
	for i, line := range lines[1:] {
		lines[i+1] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}

// title is an element's summary, or else its tag without the brackets.
func (b *block) title() string {
	tag, rest, _ := strings.Cut(b.text[1:], ">")
	if found := summary().FindStringSubmatch(rest); found != nil {
		return strings.TrimSpace(found[1])
	}
	return tag
}
