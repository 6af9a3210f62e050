package intake

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A decision record (ADR) has a title, a status and a decision, in the layouts of Nygard, adr-tools and MADR.
var (
	decisionHeading = regexp.MustCompile(`(?i)^[\d. ]*(?:the )?decision(?: outcome)?$`)
	recordHeading   = regexp.MustCompile(`(?i)^[\d. ]*(?:status|context|consequences)\b`)
	statusHeading   = regexp.MustCompile(`(?i)^[\d. ]*status$`)
	statusField     = regexp.MustCompile(`(?i)\bstatus[*_ ]*[:;][*_ ]*(?:value: )?(.+)`)
	// adr-tools spells it "superceded". A record that "supersedes" another is in force.
	replaced    = regexp.MustCompile(`(?i)\b(?:super[sc]eded|replaced) by\b`)
	notInForce  = regexp.MustCompile(`(?i)^\PL*(super[sc]eded|deprecated|rejected|obsolete|withdrawn|proposed|draft)\b`)
	titleNumber = regexp.MustCompile(`(?i)^\[?(?:adr[ #-]*\d+\]?[\s.:—–-]*|\d+\s*[.:—–-]\s+|\d{3,}\s+)`)
)

// maxDecision keeps a record within what recall gives of an entry.
const maxDecision = 1400

func (p *page) sectionsLike(heading *regexp.Regexp) []section {
	return slices.DeleteFunc(slices.Clone(p.sections), func(s section) bool { return !heading.MatchString(s.heading()) })
}

// isRecord is false for a log of many decisions, whose sections are read one by one.
func (p *page) isRecord() bool {
	return len(p.sectionsLike(decisionHeading)) == 1 && (p.front["status"] != "" || len(p.sectionsLike(recordHeading)) > 0 || p.status() != "")
}

func (p *page) status() string {
	if sections := p.sectionsLike(statusHeading); len(sections) > 0 {
		return joined(sections[0].blocks)
	}
	for _, s := range p.sections[:min(2, len(p.sections))] {
		if field := statusField.FindStringSubmatch(joined(s.blocks)); field != nil {
			return field[1]
		}
	}
	return ""
}

func (p *page) record() (entries []Entry, whyNot string) {
	status := cmp.Or(p.front["status"], p.status())
	switch word := notInForce.FindStringSubmatch(status); {
	case containsFold(filepath.Base(p.name), "template") && !strings.HasPrefix(strings.ToLower(status), "accepted"):
		return nil, "it is a template"
	case replaced.MatchString(status) || p.front["superseded-by"]+p.front["superseded_by"] != "":
		return nil, "it is superseded"
	case word != nil:
		return nil, "its status is " + strings.ToLower(word[1])
	}
	at := slices.IndexFunc(p.sections, func(s section) bool { return decisionHeading.MatchString(s.heading()) })
	decision := p.sections[at]
	blocks := decision.blocks
	// A decision that is only a heading is told in the sections below it.
	for _, s := range p.sections[at+1:] {
		if len(decision.blocks) > 0 || len(s.headings) <= len(decision.headings) {
			break
		}
		blocks = append(blocks, s.blocks...)
	}
	if len(blocks) == 0 {
		return nil, "its decision is empty"
	}
	kept := 1
	for kept < len(blocks) && len(joined(blocks[:kept+1])) <= maxDecision {
		kept++
	}
	text := joined(blocks[:kept])
	if kept < len(blocks) {
		text += "\n(" + filepath.Base(p.name) + " has the rest.)"
	}
	title := strings.TrimSuffix(filepath.Base(p.name), filepath.Ext(p.name))
	if first := p.sections[1]; len(decision.headings) > 1 || at > 1 && !recordHeading.MatchString(first.heading()) {
		title = first.heading()
	}
	title = titleNumber.ReplaceAllString(cmp.Or(p.front["title"], title), "")
	return []Entry{{Place: placeOf(p.name, blocks[0].line), Kind: "decision", Text: title + ": " + text}}, ""
}
