package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	// plainKind is for an entry whose file suggests none.
	plainKind = "agent-note"
	// shortSection is the most bytes of prose that stay one entry. Recall cuts an entry at 1,500.
	shortSection = 1000
	// PinMark starts a pinned entry in Markdown.
	PinMark = "(pinned) "
)

// kindHeadings say what kind the entries below them are, and nothing about their subject.
var kindHeadings = map[string]*regexp.Regexp{
	"decision":      wholeHeading(`(?:design |architecture |technical )?decisions?`),
	"constraint":    wholeHeading(`constraints?|rules`),
	"current-state": wholeHeading(`current[ -](?:state|status)`),
	"task-outcome":  wholeHeading(`task[ -]outcomes?`),
	"next-step":     wholeHeading(`next[ -]steps?|to-? ?dos?`),
	plainKind:       wholeHeading(`agent[ -]notes?`),
}

var (
	emptyHeading = wholeHeading(`notes?|memory|memories|overview|introduction|misc(?:ellaneous)?|general|other|facts|context|` +
		`conventions|guidelines|instructions|learnings|lessons(?: learned)?|tips|(?:claude|agents|memory|notes|readme)(?:\.md)?`)
	// onlyLink is a line of an index or a table of contents, an image, or an import of another file.
	onlyLink = regexp.MustCompile(`^(?:\[[^\]]*\]\((?:#[^)]*|[^:)]*\.md)\)(?:\s*[—–:-]\s.*)?(?:\n\s*- \[.*)*|(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?\s*)+|@\S+)$`)
)

func wholeHeading(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[\d.\PL]*(?:(?:key|project|our|team|important|general) )?(?:` + words + `)$`)
}

// entries reads the page in the way that fits it. Without any it may say why.
func (p *page) entries(isAmongRecords bool) (entries []Entry, whyNot string) {
	switch {
	case p.isRecord():
		return p.record()
	case isAmongRecords:
		return nil, "it is no decision record"
	case p.front["type"] != "" && p.front["description"] != "":
		if entry, fits := p.claudeMemory(); fits {
			return []Entry{entry}, ""
		}
	}
	for _, s := range p.sections {
		entries = append(entries, p.notesIn(s)...)
	}
	return entries, ""
}

// claudeMemory reads a file in which Claude Code keeps one fact, with its reason.
func (p *page) claudeMemory() (entry Entry, fits bool) {
	var blocks []block
	for _, s := range p.sections {
		blocks = append(blocks, s.blocks...)
	}
	text := joined(blocks)
	if description := strings.TrimSuffix(p.front["description"], "."); !containsFold(text, description) {
		text = strings.TrimSpace(description + ". " + text)
	}
	kind := cmp.Or(map[string]string{"feedback": "constraint"}[strings.ToLower(p.front["type"])], plainKind)
	return Entry{Place: placeOf(p.name, 1), Kind: kind, Text: text}, len(text) <= 4*shortSection
}

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

// subject gives a section's kind, and the nearest two headings that say what it is about.
func (p *page) subject(s section) (kind string, topics []string) {
	kind = plainKind
	for depth, heading := range s.headings {
		isTopic := heading != "" && !emptyHeading.MatchString(heading)
		for name, pattern := range kindHeadings {
			if pattern.MatchString(heading) {
				kind, isTopic = name, false
			}
		}
		// A page's title stands above everything, and so tells nothing apart.
		isTitle := depth == 0 && len(s.headings) > 1 && p.tops == 1
		if isTopic && !isTitle {
			topics = append(topics, heading)
		}
	}
	return kind, topics[max(0, len(topics)-2):]
}

func (p *page) notesIn(s section) (entries []Entry) {
	kind, topics := p.subject(s)
	for _, note := range notesOf(s.blocks) {
		if onlyLink.MatchString(note.text) {
			continue
		}
		text, pinned := strings.CutPrefix(note.text, PinMark)
		if lacking := slices.DeleteFunc(slices.Clone(topics), func(topic string) bool { return containsFold(text, topic) }); len(lacking) > 0 {
			text = strings.Join(lacking, ", ") + ": " + text
		}
		entries = append(entries, Entry{placeOf(p.name, note.line), kind, text, pinned})
	}
	return entries
}

// notesOf gives a note for each item, and joins prose while it is short. Code stays with the words before it, and the
// words that lead into a list go before each item.
func notesOf(blocks []block) (notes []block) {
	leadIn := ""
	for i, b := range blocks {
		last := len(notes) - 1
		switch {
		case b.kind == item:
			b.text = leadIn + b.text
			if notes = append(notes, b); !b.isLast {
				continue
			}
		case b.kind == prose && strings.HasSuffix(strings.TrimRight(b.text, "*_"), ":") && len(b.text) < 200 && i+1 < len(blocks) && blocks[i+1].kind == item:
			leadIn = b.text + " "
			continue
		case last >= 0 && b.kind == code, last >= 0 && notes[last].kind != item && len(notes[last].text)+len(b.text) < shortSection && !onlyLink.MatchString(b.text):
			notes[last].text += "\n" + b.text
		case !onlyLink.MatchString(b.text):
			notes = append(notes, b)
		}
		leadIn = ""
	}
	return notes
}
