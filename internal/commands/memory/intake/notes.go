package intake

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// PinMark starts a pinned entry in Markdown.
const PinMark = "(pinned) "

var (
	// onlyLink is a line of a table of contents, an image, or an import of another file.
	onlyLink = pattern(`^(?:\[[^\]]*\]\((?:#[^)]*|[^:)]*\.md)\)(?:\n\s*(?:[-*+]|\d+\.) \[.*\))*|(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?\s*)+|@\S+\.\w+)$`)
	// indexLine is how Claude Code's MEMORY.md names each of the other files.
	indexLine = pattern(`^\[[^\]]*\]\([^:)]*\.md\)\s*[—–:-]\s`)
	// openEnd is a comma or the like, with at most a word as short as "and" after it.
	openEnd = pattern(`(?:[,;] [*_]*\pL{1,3}|[,，、;；:：])[*_]*$`)
	ticked  = pattern(`^\[[xX]\]\s`)
	// projectFile starts by describing the project, which introduces none of its sections.
	projectFile = pattern(`(?i)^(?:readme|claude|agents|gemini|notes|memory|contributing|copilot-instructions)\.`)
)

// entries reads the page in the way that fits it.
func (p *page) entries(isAmongRecords bool) (entries []Entry) {
	c, paths, description := context{kind: plainKind}, p.paths(), p.front.text("description")
	if paths != nil {
		c.limit, c.isCrowded = "In `"+strings.Join(paths, "`, `")+"`: ", isCrowded(p.top)
	}
	// Cursor gives such a rule only where its description fits.
	if isRule := filepath.Ext(p.name) == ".mdc" || p.front["alwaysapply"] != ""; isRule && description != "" && !p.alwaysApplies() && (paths == nil || p.title() == nil) {
		c = c.with(description, p.top)
	}
	switch reason := p.outOfForce(); {
	case p.exported != nil:
		return p.exported
	case reason != "" && (p.isRecord() || !isAmongRecords):
		p.leftOut = append(p.leftOut, Skip{p.name, reason})
	case p.isRecord():
		entries = p.record(p.top, c, p.name)
	case isAmongRecords:
		p.leftOut = append(p.leftOut, Skip{p.name, "it is no decision record"})
	case description != "" && p.hasType(aboutUser):
		p.aboutUser = []Entry{p.claudeMemory(c)}
	case description != "" && p.front["type"] != "" && len(p.top.String()) <= storedSize/2:
		entries = []Entry{p.claudeMemory(c)}
	default:
		entries = p.section(p.top, c)
	}
	for i := range entries {
		entries[i].Paths, entries[i].IsFeedback = paths, p.hasType(feedback)
	}
	return entries
}

// claudeMemory reads a file in which Claude Code keeps one fact, with its reason.
func (p *page) claudeMemory(c context) Entry {
	text := p.top.String()
	if description := strings.TrimSuffix(p.front.text("description"), "."); !containsFold(text, description) {
		text = strings.TrimSpace(description + ". " + text)
	}
	kind := cmp.Or(map[string]string{feedback: "constraint"}[strings.ToLower(p.front.text("type"))], plainKind)
	return Entry{Place: placeOf(p.name, 1), Kind: kind, Text: text, Earlier: context{limit: c.limit}.earlier(text)}
}

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

func (p *page) section(s *block, c context) []Entry {
	heading, isTop := bare(s.text), s == p.top || s == p.title()
	if place, reason := p.name+", "+strconv.Quote(heading), outOfForce(ownStatus(s)); !isTop && reason != "" {
		p.leftOut = append(p.leftOut, Skip{place, reason})
		return nil
	} else if !isTop && isRecordSection(s) {
		return p.record(s, c, place)
	}
	c.kind = cmp.Or(kindOf(heading), c.kind)
	if !saysNothing(heading, isTop) {
		// A whole sentence with nothing below it is a rule that was written as a heading.
		if len(s.children) == 0 && (endsSentence(heading) || len(wordsOf(heading)) > 4) && !isTop {
			return p.saved(c, piece{s.line, heading})
		}
		c = c.with(heading, s)
		c.binds = isPhrase(heading) || endsInColon(s.text)
	}
	body, sections := s.parts()
	body = p.withoutLinks(body)
	isIntro := len(body) > 0 && len(sections) > 0 && body[len(body)-1].kind == prose
	// What opens a whole file mostly describes it. Only a colon shows that it leads into the sections.
	mayLead := isIntro && (!isTop || endsInColon(joined(body)))
	isOneSubject := mayLead || isIntro && s != p.top && !projectFile().MatchString(filepath.Base(p.name)) || countUp(sections) && len(c.topics) > 0
	if whole := slices.Concat(body, sections); isOneSubject && c.size()+len(joined(whole)) <= recalledSize && s.find(standsApart) == nil {
		return p.saved(c, c.splitter().split(whole)...)
	}
	entries := p.body(body, c)
	if mayLead && !introduces(body) {
		body = body[len(body)-1:]
	}
	if mayLead && introduces(body) {
		c = c.with(strings.ReplaceAll(joined(body), "\n", " "), s)
	}
	for _, sub := range sections {
		entries = append(entries, p.section(sub, c)...)
	}
	return entries
}

// standsApart is true for a section that has a kind or a status of its own.
func standsApart(s *block) bool {
	return s.kind == section && (kindOf(bare(s.text)) != "" || isRecordSection(s) || outOfForce(ownStatus(s)) != "")
}

// withoutLinks leaves out the paragraphs and lists that only point elsewhere, unless a sentence leads to them.
func (p *page) withoutLinks(blocks []*block) (kept []*block) {
	for i, b := range blocks {
		isLinks := b.kind == prose && p.isLink(b.text) || b.kind == list && all(b.children, func(one *block) bool { return p.isLink(joined(one.children)) })
		if !isLinks || i > 0 && blocks[i-1].kind == prose && endsInColon(blocks[i-1].text) {
			kept = append(kept, b)
		}
	}
	return kept
}

func (p *page) isLink(text string) bool {
	return onlyLink().MatchString(text) || strings.EqualFold(filepath.Base(p.name), "MEMORY.md") && indexLine().MatchString(text)
}

// body gives the entries of the blocks between two headings. Any text among them may qualify any other, so they stay
// together unless they are nothing but items that stand alone.
func (p *page) body(blocks []*block, c context) (entries []Entry) {
	switch {
	case len(blocks) == 0:
		return nil
	case len(blocks) == 1 && blocks[0].kind == element:
		return p.section(&block{kind: section, line: blocks[0].line, text: blocks[0].title() + ":", children: blocks[0].children}, c)
	case !all(blocks, func(b *block) bool { return standAlone(b, len(blocks) == 1, c) }):
		return p.parts(blocks, c)
	}
	var shared [][]*block
	for _, b := range blocks {
		for _, one := range b.children {
			switch text := joined(one.children); {
			case p.isLink(text) || c.kind == "next-step" && ticked().MatchString(text) && !strings.Contains(text, "[ ] "):
			case (c.isCrowded || c.size() > shortContext) && len(one.String()) < minRoom && !strings.HasPrefix(text, PinMark):
				shared = append(shared, []*block{one})
			default:
				entries = append(entries, p.saved(c, c.splitter().pack(shared)...)...)
				entries, shared = append(entries, p.parts(one.children, c)...), nil
			}
		}
	}
	return append(entries, p.saved(c, c.splitter().pack(shared)...)...)
}

// standAlone is true for a list whose items are neither steps, nor the ends of one sentence.
func standAlone(b *block, isOnly bool, c context) bool {
	if b.kind != list {
		return false
	} else if isOnly && len(b.children) == 1 {
		return !b.isSteps || b.children[0].text == "1. "
	}
	goesOn := func(one *block) bool { return openEnd().MatchString(one.String()) }
	isClause := func(one *block) bool { return startsSmall(one.children[0].text) }
	return !b.isSteps && !c.binds && !slices.ContainsFunc(b.children, goesOn) && (len(c.topics) == 0 || !all(b.children, isClause))
}

// parts gives blocks as one entry, or as several that each say that they are not the whole.
func (p *page) parts(blocks []*block, c context) []Entry {
	pieces := c.splitter().split(blocks)
	entries := p.saved(c, pieces...)
	if len(pieces) > 1 {
		for i := range entries {
			mark := fmt.Sprintf("(part %d of %d) ", i+1, len(pieces))
			entries[i].Text = mark + entries[i].Text
			for j, text := range entries[i].Earlier {
				entries[i].Earlier[j] = mark + text
			}
		}
	}
	return entries
}

func (p *page) saved(c context, pieces ...piece) (entries []Entry) {
	for _, one := range pieces {
		text, isPinned := strings.CutPrefix(one.text, PinMark)
		if c.kind == "next-step" {
			text = strings.TrimPrefix(text, "[ ] ")
		}
		entries = append(entries, Entry{Place: placeOf(p.name, one.line), Kind: c.kind, Text: c.String() + text, Pinned: isPinned, Earlier: c.earlier(text)})
	}
	return entries
}
