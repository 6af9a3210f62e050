package intake

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	gmtext "github.com/yuin/goldmark/text"
)

// page is a Markdown file, as its headings and the blocks below them.
type page struct {
	name string
	// front has the simple fields of its front matter, at any depth, by their names in lower case.
	front    map[string]string
	sections []section
	// tops counts the headings that have none above them.
	tops int
	// unclosedAt is the line of a <private> that hides the rest of the file.
	unclosedAt int
}

type section struct {
	// headings are its own and those above it, the outermost first. The text before the first heading has none.
	headings []string
	blocks   []block
}

func (s section) heading() string {
	if len(s.headings) == 0 {
		return ""
	}
	return s.headings[len(s.headings)-1]
}

type blockKind int

const (
	prose blockKind = iota
	code
	// item is one of a list, with all that is nested in it, or a table's row.
	item
)

type block struct {
	kind blockKind
	line int
	text string
	// isLast is set for the last item of a list or a table.
	isLast bool
	// isTicked is set for an item with [x].
	isTicked bool
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\n(\s*[\w#].*?\n)---[ \t]*(?:\n|\z)`)
	// Claude Code writes values with a colon and no quotes, which a YAML parser would refuse.
	frontField = regexp.MustCompile(`(?m)^[ \t]*([\w-]+):[ \t]*["']?(.*?)["']?[ \t]*$`)
	comment    = regexp.MustCompile(`(?s)<!--.*?-->`)
	// private is a code span, or else a private part. One can span several entries, so the core could not see it.
	private  = regexp.MustCompile("`[^`\\n]+`|(?is:<\\s*private(?:\\s[^<>]*)?>.*?(?:<\\s*/\\s*private\\s*>|\\z))")
	listMark = regexp.MustCompile(`^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?`)
	closed   = regexp.MustCompile(`(?i)<\s*/\s*private\s*>$`)
	ticked   = regexp.MustCompile(`^\[[xX]\]\s`)
	// statusRow is the first row of a table of fields, which Markdown takes for the names of its columns.
	statusRow = regexp.MustCompile(`(?im)^\|[ *_]*status[ *_:]*\|([^|\n]+)\|[ \t]*\n[ \t|:-]+$`)
	markdown  = goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
)

// blanked keeps a text's line breaks alone, so that no line moves.
func blanked(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

func parsePage(name, text string) *page {
	p := &page{name: name, front: map[string]string{}, sections: []section{{}}}
	// Text pasted from a web page has no-break spaces, after which Markdown sees no list item or heading.
	text = strings.ReplaceAll(text, "\u00a0", " ")
	if front := frontMatter.FindStringSubmatch(text); front != nil {
		for _, field := range frontField.FindAllStringSubmatch(front[1], -1) {
			p.front[strings.ToLower(field[1])] = field[2]
		}
		text = blanked(front[0]) + text[len(front[0]):]
	}
	text = private.ReplaceAllStringFunc(text, func(found string) string {
		if strings.HasPrefix(found, "`") {
			return found
		} else if !closed.MatchString(found) {
			p.unclosedAt = lineAt(text, len(text)-len(found))
		}
		return blanked(found)
	})
	if row := statusRow.FindStringSubmatch(text); row != nil && statusOf(row[1]) != "" {
		p.front["status"] = row[1]
	}
	r := &reader{source: []byte(text), line: 1}
	var levels []int
	for node := markdown.Parse(gmtext.NewReader(r.source)).FirstChild(); node != nil; node = node.NextSibling() {
		current := &p.sections[len(p.sections)-1]
		heading, isHeading := node.(*ast.Heading)
		if !isHeading {
			current.blocks = append(current.blocks, r.blocks(node)...)
			continue
		}
		depth, _ := slices.BinarySearch(levels, heading.Level)
		if levels = append(levels[:depth], heading.Level); depth == 0 {
			p.tops++
		}
		title := strings.Trim(r.text(node), "*_: ")
		p.sections = append(p.sections, section{headings: append(slices.Clone(current.headings[:depth]), title)})
	}
	return p
}

// reader turns nodes into text as it was written, but for the breaks in a paragraph and the comments.
type reader struct {
	source []byte
	// line is that of offset, and both only grow.
	offset, line int
}

func (r *reader) lineOf(node ast.Node) int {
	for node.Lines().Len() == 0 && node.HasChildren() && node.FirstChild().Type() == ast.TypeBlock {
		node = node.FirstChild()
	}
	if node.Lines().Len() > 0 {
		for ; r.offset < node.Lines().At(0).Start; r.offset++ {
			if r.source[r.offset] == '\n' {
				r.line++
			}
		}
	}
	return r.line
}

func (r *reader) blocks(node ast.Node) (blocks []block) {
	add := func(kind blockKind, node ast.Node, text string) {
		if text != "" {
			blocks = append(blocks, block{kind, r.lineOf(node), text, node.NextSibling() == nil, kind == item && ticked.MatchString(r.text(node))})
		}
	}
	switch node.Kind() {
	case ast.KindList:
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			add(item, child, listMark.ReplaceAllString("- "+r.text(child), ""))
		}
	case tables.KindTable:
		for row := node.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
			add(item, row, r.row(node.FirstChild(), row))
		}
	case ast.KindFencedCodeBlock, ast.KindCodeBlock:
		add(code, node, r.text(node))
	default:
		add(prose, node, r.text(node))
	}
	return blocks
}

func (r *reader) row(header, row ast.Node) string {
	var cells []string
	for name, cell := header.FirstChild(), row.FirstChild(); name != nil && cell != nil; name, cell = name.NextSibling(), cell.NextSibling() {
		if text := r.text(cell); text != "" {
			cells = append(cells, strings.TrimPrefix(r.text(name)+": "+text, ": "))
		}
	}
	return strings.Join(cells, "; ")
}

var tag = regexp.MustCompile(`</?[A-Za-z][^<>]*>`)

func (r *reader) text(node ast.Node) string {
	written := string(node.Lines().Value(r.source))
	switch node.Kind() {
	case ast.KindFencedCodeBlock, ast.KindCodeBlock:
		return "```\n" + strings.TrimRight(written, "\n") + "\n```"
	case ast.KindHTMLBlock:
		if end := node.(*ast.HTMLBlock).ClosureLine; end.Start >= 0 {
			written += string(end.Value(r.source))
		}
		written = tag.ReplaceAllString(comment.ReplaceAllString(written, ""), " ")
	case ast.KindLinkReferenceDefinition:
		return ""
	case ast.KindList, ast.KindListItem, ast.KindBlockquote, tables.KindTable:
		var parts []string
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			switch text := r.text(child); {
			case child.Kind() == tables.KindTableRow:
				parts = append(parts, r.row(node.FirstChild(), child))
			case text != "" && node.Kind() == ast.KindList:
				parts = append(parts, "- "+strings.ReplaceAll(text, "\n", "\n  "))
			case text != "":
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, "\n")
	}
	return strings.Join(strings.Fields(comment.ReplaceAllString(written, "")), " ")
}

// joined is blocks as one text.
func joined(blocks []block) string {
	lines := make([]string, len(blocks))
	for i, b := range blocks {
		if lines[i] = b.text; b.kind == item {
			lines[i] = "- " + b.text
		}
	}
	return strings.Join(lines, "\n")
}
