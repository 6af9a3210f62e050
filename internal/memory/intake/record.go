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
	decisionHeading = regexp.MustCompile(`(?i)^[\d. ]*(?:the )?decision(?:s| outcome| (?:and|&) \w+)?$`)
	recordHeading   = regexp.MustCompile(`(?i)^[\d. ]*(?:status|context|consequences)\b`)
	// aftermath is what MADR puts below the decision, and is no part of it.
	aftermath     = regexp.MustCompile(`(?i)\b(?:consequences|confirmation|validation|pros and cons)\b`)
	statusHeading = regexp.MustCompile(`(?i)^[\d. ]*status$`)
	statusField   = regexp.MustCompile(`(?i)\bstatus[*_ ]*[:;][*_ ]*(?:value: )?(.+)`)
	// adr-tools spells it "superceded". A record that "supersedes" another is in force.
	replaced   = regexp.MustCompile(`(?i)\b(?:super[sc]eded|replaced) by\b`)
	statusWord = regexp.MustCompile(`(?i)(?:^|[\n\d,;.→>(]|\b(?:later|then|now)\b)(?-i:\PL*)` +
		`(accepted|approved|adopted|super[sc]eded|deprecated|rejected|obsolete|withdrawn|proposed|draft)\b( by\b)?`)
	struckOrLinked = regexp.MustCompile(`~~.*?~~|\[[^\]]*\]\([^)]*\)`)
	titleNumber    = regexp.MustCompile(`(?i)^\[?(?:adr[ #-]*\d+\]?[\s.:—–-]*|\d+\s*[.:—–-]\s+|\d{3,}\s+)`)
)

const (
	// maxDecision keeps a record within what recall gives of an entry.
	maxDecision = 1400
	inForce     = "accepted"
)

// statusOf gives the last status in a text that may list the earlier ones, or "" when it names none.
func statusOf(text string) (status string) {
	if text = struckOrLinked.ReplaceAllString(text, ""); replaced.MatchString(text) {
		return "superseded"
	}
	for _, found := range statusWord.FindAllStringSubmatch(text, -1) {
		switch word := strings.ToLower(found[1]); {
		case word == "proposed" && found[2] != "" && status != "": // it names the author
		case word == "approved" || word == "adopted":
			status = inForce
		default:
			status = strings.Replace(word, "ceded", "seded", 1)
		}
	}
	return status
}

func (p *page) sectionsLike(heading *regexp.Regexp) []section {
	return slices.DeleteFunc(slices.Clone(p.sections), func(s section) bool { return !heading.MatchString(s.heading()) })
}

// isRecord is false for a log of many decisions, and for notes that have "Decisions" among their headings.
func (p *page) isRecord() bool {
	decisions := p.sectionsLike(decisionHeading)
	if len(decisions) != 1 {
		return false
	} else if strings.EqualFold(decisions[0].heading(), "decisions") {
		return len(decisions[0].headings) > 1 && statusOf(p.status()) != ""
	}
	return p.status() != "" || len(p.sectionsLike(recordHeading)) > 0
}

// partAt gives the sections from one heading on as a page, if they are one record of a log or are no longer in force.
func (p *page) partAt(at int) *page {
	depth := len(p.sections[at].headings) - 1
	if depth < 0 || depth == 0 && p.tops == 1 {
		return nil
	}
	part := &page{name: p.name, sections: []section{{}}}
	for i, s := range p.sections[at:] {
		if i > 0 && len(s.headings) <= depth+1 {
			break
		} else if len(s.headings) > depth+2 && (statusHeading.MatchString(s.heading()) || decisionHeading.MatchString(s.heading())) {
			return nil // it groups several records
		}
		part.sections = append(part.sections, section{s.headings[depth:], s.blocks})
	}
	// A list of things that each have a status is not itself out of force.
	statuses := len(statusField.FindAllString(joined(part.sections[1].blocks), 2)) + len(part.sectionsLike(statusHeading))
	if status := statusOf(part.status()); part.isRecord() || statuses == 1 && status != "" && status != inForce {
		return part
	}
	return nil
}

func (p *page) status() string {
	if p.front["status"] != "" {
		return p.front["status"]
	} else if sections := p.sectionsLike(statusHeading); len(sections) > 0 {
		return joined(sections[0].blocks)
	}
	for _, s := range p.sections[:min(2, len(p.sections))] {
		if field := statusField.FindStringSubmatch(joined(s.blocks)); field != nil {
			return field[1]
		}
	}
	return ""
}

// record gives the title and the decision, or says why not. place is how to name it then.
func (p *page) record(place string) ([]Entry, []Skip) {
	switch status := statusOf(p.status()); {
	case containsFold(filepath.Base(p.name), "template") && status != inForce:
		return nil, []Skip{{place, "it is a template"}}
	case status == "superseded" || p.front["superseded-by"]+p.front["superseded_by"] != "":
		return nil, []Skip{{place, "it is superseded"}}
	case status != "" && status != inForce:
		return nil, []Skip{{place, "its status is " + status}}
	}
	at := slices.IndexFunc(p.sections, func(s section) bool { return decisionHeading.MatchString(s.heading()) })
	decision := p.sections[at]
	blocks := slices.Clone(decision.blocks)
	for _, s := range p.sections[at+1:] {
		if len(s.headings) <= len(decision.headings) || aftermath.MatchString(s.heading()) {
			break
		} else if len(s.blocks) > 0 {
			blocks = append(append(blocks, block{line: s.blocks[0].line, text: s.heading() + ":"}), s.blocks...)
		}
	}
	if len(blocks) == 0 {
		return nil, []Skip{{place, "its decision is empty"}}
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
	return []Entry{{Place: placeOf(p.name, blocks[0].line), Kind: "decision", Text: title + ": " + text}}, nil
}
