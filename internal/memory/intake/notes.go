package intake

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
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
	// onlyLink is a line of a table of contents, an image, or an import of another file.
	onlyLink = regexp.MustCompile(`^(?:\[[^\]]*\]\((?:#[^)]*|[^:)]*\.md)\)(?:\n\s*- \[.*)*|(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?\s*)+|@\S+)$`)
	// indexLine is how Claude Code's MEMORY.md names each of the other files.
	indexLine = regexp.MustCompile(`^\[[^\]]*\]\([^:)]*\.md\)\s*[—–:-]\s`)
	// verdict is in a heading without which the words below it would say the opposite.
	verdict = regexp.MustCompile(`(?i)\b(?:no|not|never|don['’]?ts?|avoid|forbidden|banned|deprecated|rejected|obsolete|old|legacy|former|anti-?patterns?)\b`)
	// projectFile speaks of the whole project, so its title is the project's name and tells nothing apart.
	projectFile = regexp.MustCompile(`(?i)^(?:-|(?:readme|claude|agents|gemini|notes|memory|contributing)\..*)$`)
	indexName   = regexp.MustCompile(`(?i)^(?:readme|_?index|toc)\.|\btemplate\b`)
)

func wholeHeading(words string) *regexp.Regexp {
	return regexp.MustCompile(`^\PL*(?i)(?:(?:key|project|our|team|important|general) )?(?:` + words + `)$`)
}

// entries reads the page in the way that fits it.
func (p *page) entries(isAmongRecords bool) (entries []Entry, leftOut []Skip) {
	switch {
	case p.isRecord():
		return p.record(p.name)
	case isAmongRecords:
		return nil, []Skip{{p.name, "it is no decision record"}}
	case p.front["description"] != "" && strings.EqualFold(p.front["type"], "user"):
		return nil, []Skip{{p.name, "it is about you, and others may read this project's Memory"}}
	case p.front["description"] != "" && p.front["type"] != "":
		if entry, fits := p.claudeMemory(); fits {
			return []Entry{entry}, nil
		}
	}
	for at := 0; at < len(p.sections); at++ {
		part := p.partAt(at)
		if part == nil {
			entries = append(entries, p.notesIn(p.sections[at])...)
			continue
		}
		found, skipped := part.record(p.name + ", " + strconv.Quote(p.sections[at].heading()))
		entries, leftOut = append(entries, found...), append(leftOut, skipped...)
		at += len(part.sections) - 2
	}
	return entries, leftOut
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

func spacedWords(text string) string {
	return " " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
}

// tells is true for a text that needs no heading before it, since it has the heading's words.
func tells(text, heading string) bool {
	if verdict.MatchString(heading) {
		return strings.HasPrefix(strings.ToLower(spacedWords(text)), strings.ToLower(spacedWords(heading)))
	}
	return containsFold(spacedWords(text), spacedWords(heading))
}

// subject gives a section's kind, and the headings that say what it is about.
func (p *page) subject(s section) (kind string, topics []string) {
	kind = plainKind
	for depth, heading := range s.headings {
		isTopic := heading != "" && !emptyHeading.MatchString(heading)
		for name, pattern := range kindHeadings {
			if pattern.MatchString(heading) {
				kind, isTopic = name, false
			}
		}
		namesProject := depth == 0 && len(s.headings) > 1 && p.tops == 1 && projectFile.MatchString(filepath.Base(p.name))
		if isTopic && (!namesProject || verdict.MatchString(heading)) {
			topics = append(topics, heading)
		}
	}
	return kind, topics
}

func (p *page) notesIn(s section) (entries []Entry) {
	kind, topics := p.subject(s)
	for _, note := range notesOf(s.blocks) {
		isIndex := strings.EqualFold(filepath.Base(p.name), "MEMORY.md") && indexLine.MatchString(note.text)
		if onlyLink.MatchString(note.text) || isIndex || note.isTicked && kind == "next-step" {
			continue
		}
		text, pinned := strings.CutPrefix(note.text, PinMark)
		if lacking := slices.DeleteFunc(slices.Clone(topics), func(topic string) bool { return tells(text, topic) }); len(lacking) > 0 {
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
