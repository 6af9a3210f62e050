package intake

import (
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
)

var (
	lineStart = pattern(`^[\s>#]*(?:(?:[-*+]|\d+[.)])\s+)*(?:\[[ xX]\]\s+)?(?:\(pinned\) )?`)
	// unsaved is what an earlier pcgen took out of a line: comments, private parts and, in HTML, all tags.
	unsaved = []func() *regexp.Regexp{
		pattern(`(?i)<private>.*?</private>`), pattern(`<!--.*?-->`), pattern(`</?[A-Za-z][^<>]*>`),
	}
	titleField = pattern(`(?i)^\s*(?:description|title):`)
)

// Lines recognises the entries that an earlier pcgen made of a file, which do not name it. Whatever it misread, it only
// ever joined whole lines and table cells, and it took kinds from headings.
type Lines struct {
	first word
	kinds map[string]bool
}

// word is a step along the lines that start alike.
type word struct {
	next   map[string]*word
	isLast bool
}

func plainWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// LinesOf reads a file's text. kind, unless it is empty, is one that its entries may have been given.
func LinesOf(name, text, kind string) *Lines {
	l, base := &Lines{kinds: map[string]bool{plainKind: true, kind: true}}, filepath.Base(name)
	l.add(base + " has the rest")
	l.add(titleNumber().ReplaceAllString(strings.TrimSuffix(base, filepath.Ext(base)), ""))
	for line := range strings.Lines(text) {
		l.add(strings.TrimLeft(line, "# "))
		line = lineStart().ReplaceAllString(titleField().ReplaceAllString(line, ""), "")
		heading := bare(strings.TrimSpace(line))
		l.kinds[kindOf(heading)] = true
		l.kinds["decision"] = l.kinds["decision"] || decisionHeading().MatchString(heading)
		l.kinds["constraint"] = l.kinds["constraint"] || strings.EqualFold(heading, "type: feedback")
		l.add(titleNumber().ReplaceAllString(strings.Trim(heading, `"'`), ""))
		for cell := range strings.SplitSeq(line, "|") {
			l.add(cell)
		}
		l.add(line)
		for _, part := range unsaved {
			if strings.Contains(line, "<") {
				line = part().ReplaceAllString(line, " ")
				l.add(line)
			}
		}
	}
	return l
}

func (l *Lines) add(line string) {
	at := &l.first
	for _, text := range plainWords(line) {
		if at.next == nil {
			at.next = map[string]*word{}
		}
		if at.next[text] == nil {
			at.next[text] = &word{}
		}
		at = at.next[text]
	}
	at.isLast = true
}

// Make tells whether an entry consists of these lines alone.
func (l *Lines) Make(kind, text string) bool {
	if !l.kinds[kind] {
		return false
	}
	words := plainWords(text)
	isStart := append([]bool{true}, make([]bool, len(words))...)
	for start := range words {
		for at, end := &l.first, start; isStart[start] && end < len(words); end++ {
			if at = at.next[words[end]]; at == nil {
				break
			}
			isStart[end+1] = isStart[end+1] || at.isLast
		}
	}
	return len(words) > 0 && isStart[len(words)]
}
