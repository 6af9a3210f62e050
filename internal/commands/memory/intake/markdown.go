package intake

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown reads CommonMark and tables. A tag is only text to it, since an HTML block would swallow the list below the tag.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	// Link definitions are taken out at 100.
	parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(), util.Prioritized(extension.NewTableParagraphTransformer(), 200))...),
)

// commentParser opens only those HTML blocks that are comments.
type commentParser struct{ parser.BlockParser }

func (c commentParser) Open(parent ast.Node, source gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := source.PeekLine(); !bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, source, pc)
}

// codeSpan goes first in a pattern that must not match inside one.
const codeSpan = "``.+?``|`[^`\\n]+`"

var (
	comment = pattern(codeSpan + `|(?s:\s*<!--.*?-->)`)
	// struck is a text that is struck through from end to end. One that is struck in part keeps its marks.
	struck      = pattern(`^(?:\[[ xX]\] )?[*_]*(?:~~(?:[^~]|~[^~])+~~|~[^~\s][^~]*[^~\s]~|<(?:del|s|strike)>[^<]*</\w+>)[*_.: ]*$`)
	htmlHeading = pattern(`^<h([1-6])(?:\s[^<>]*)?>([^<]*)</h[1-6]>$`)
	// onlyLayout has HTML, and nothing to read.
	onlyLayout = pattern(`^(?:</?(?:a|br|center|div|hr|img|p|picture|source|span)(?:\s[^<>]*)?/?>\s*)*$`)
	// numbered finds the number in "Step 2: Migrate".
	numbered = pattern(`^[^\d\n]{0,14}(\d+)`)
)

// reader turns nodes into blocks with their text as it was written, but for comments and the breaks in a paragraph.
type reader struct {
	page   *page
	source []byte
	// line is that of offset, and both only grow.
	offset, line int
}

func (p *page) readMarkdown(text string, line int) []*block {
	r := &reader{page: p, source: []byte(text), line: line}
	return r.children(markdown.Parse(gmtext.NewReader(r.source)))
}

func (r *reader) lineOf(node ast.Node) int {
	for node.Lines().Len() == 0 && node.HasChildren() && node.FirstChild().Type() == ast.TypeBlock {
		node = node.FirstChild()
	}
	if node.Lines().Len() > 0 && node.Lines().At(0).Start > r.offset {
		r.line += bytes.Count(r.source[r.offset:node.Lines().At(0).Start], []byte("\n"))
		r.offset = node.Lines().At(0).Start
	}
	return r.line
}

func (r *reader) children(parent ast.Node) (blocks []*block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		blocks = append(blocks, r.blocks(node)...)
	}
	return blocks
}

func (r *reader) blocks(node ast.Node) []*block {
	b := &block{line: r.lineOf(node)}
	switch node := node.(type) {
	case *ast.List:
		return r.list(node)
	case *tables.Table:
		return r.table(node)
	case *ast.Heading:
		b.kind, b.level, b.text = section, node.Level, r.text(node)
		return []*block{b}
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		written, fence := strings.TrimRight(string(node.Lines().Value(r.source)), "\n "), "```"
		if strings.Contains(written, fence) {
			fence = "`````"
		}
		b.kind, b.text = code, fence+"\n"+written+"\n"+fence
	case *ast.Blockquote:
		b.text = joined(r.children(node))
		b.written = strings.Split(b.text, "\n")
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			b.written = append(b.written, r.lines(child)...)
		}
	case *ast.LinkReferenceDefinition:
	case *ast.HTMLBlock:
		if b.text = r.text(node); strings.HasPrefix(b.text, "<!--") {
			r.page.leaveOutBelow(b.line, "its <!-- is never closed")
			return nil
		}
	default:
		b.text, b.written = r.text(node), r.lines(node)
		if heading := htmlHeading().FindStringSubmatch(b.text); heading != nil {
			b.kind, b.level, b.text = section, int(heading[1][0]-'0'), strings.TrimSpace(heading[2])
		}
	}
	if onlyLayout().MatchString(b.text) {
		return nil
	}
	return []*block{b}
}

func (r *reader) lines(node ast.Node) (lines []string) {
	written := string(node.Lines().Value(r.source))
	if html, ok := node.(*ast.HTMLBlock); ok && html.HasClosure() {
		written += string(html.ClosureLine.Value(r.source))
	}
	written = comment().ReplaceAllStringFunc(written, func(found string) string {
		if strings.HasPrefix(found, "`") {
			return found
		}
		return ""
	})
	for line := range strings.Lines(written) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *reader) text(node ast.Node) string { return strings.Join(r.lines(node), " ") }

// list gives several lists where lines among the items introduce those below them.
func (r *reader) list(node *ast.List) (blocks []*block) {
	var open *block
	number, mark := node.Start-1, markOf(node)
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		one := &block{kind: item, line: r.lineOf(child), text: mark}
		if number++; node.IsOrdered() {
			one.text = strconv.Itoa(number) + ". "
		}
		margin := r.cutMarginLine(child)
		switch one.children = r.children(child); {
		case len(one.children) == 0 || struck().MatchString(one.children[0].text):
		case !node.IsOrdered() && len(one.children) == 1 && child.NextSibling() != nil && isLabelItem(one.children[0].text):
			blocks, open = append(blocks, one.children[0]), nil
		case open == nil:
			open = &block{kind: list, line: one.line, children: []*block{one}, isSteps: node.IsOrdered()}
			blocks = append(blocks, open)
		default:
			open.children = append(open.children, one)
			open.isSteps = open.isSteps || len(open.children) == 2 && countUp(open.children)
		}
		if margin != "" {
			blocks, open = append(blocks, &block{line: r.line + 1, text: margin}), nil
		}
	}
	return blocks
}

// markOf differs with a list's depth, since recall gives an entry as one line, in which indentation is lost.
func markOf(node ast.Node) string {
	depth := 0
	for above := node.Parent(); above != nil; above = above.Parent() {
		if above.Kind() == ast.KindList {
			depth++
		}
	}
	return []string{"- ", "* ", "+ "}[depth%3]
}

func isLabelItem(text string) bool {
	return endsInColon(text) || emphasized().MatchString(text) && !isPhrase(text) && !endsSentence(text) && !strings.Contains(text, "`")
}

// cutMarginLine takes a last line that is not indented out of an item. CommonMark joins it to the item above it, but
// in "- Run the tests\nDO NOT\n- Push to main" it belongs to the one below.
func (r *reader) cutMarginLine(node ast.Node) string {
	if node.NextSibling() == nil {
		return ""
	}
	for node.LastChild() != nil && node.LastChild().Type() == ast.TypeBlock {
		node = node.LastChild()
	}
	lines := node.Lines()
	if lines.Len() < 2 || node.IsRaw() {
		return ""
	}
	last := lines.At(lines.Len() - 1)
	text := strings.TrimSpace(string(last.Value(r.source)))
	if r.source[last.Start-1] != '\n' || startsSmall(text) && !endsInColon(text) || strings.Contains(text, "-->") {
		return ""
	}
	lines.SetSliced(0, lines.Len()-1)
	return text
}

// countUp is true for items or sections that start as "Step 1" and "Step 2" do.
func countUp(blocks []*block) bool {
	if len(blocks) < 2 {
		return false
	}
	for i, b := range blocks[:2] {
		if number := numbered().FindStringSubmatch(b.String()); number == nil || number[1] != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// table gives a list, in which each cell follows the name of its column.
func (r *reader) table(node *tables.Table) []*block {
	names := r.cells(node.FirstChild())
	table := &block{kind: list, line: r.line, written: []string{strings.Join(names, ": ")}}
	if node.ChildCount() == 1 {
		table.kind, table.text = prose, strings.Join(names, "; ")
	}
	for row := node.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		var named []string
		cells := r.cells(row)
		for i, cell := range cells {
			if cell != "" {
				named = append(named, strings.TrimPrefix(names[i]+": "+cell, ": "))
			}
		}
		text, rows := strings.Join(named, "; "), table.children
		switch table.written = append(table.written, strings.Join(cells, ": ")); {
		case text == "" || all(cells, func(cell string) bool { return cell == "" || struck().MatchString(cell) }):
		case cells[0] == "" && len(rows) > 0: // it goes on from the row above
			rows[len(rows)-1].children = append(rows[len(rows)-1].children, &block{line: r.lineOf(row), text: text})
		default:
			table.children = append(table.children, newItem(r.lineOf(row), "| ", text))
		}
	}
	if table.isSteps = countUp(table.children); table.String() == "" {
		return nil
	}
	return []*block{table}
}

func (r *reader) cells(row ast.Node) (cells []string) {
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, strings.ReplaceAll(r.text(cell), `\|`, "|"))
	}
	return cells
}
