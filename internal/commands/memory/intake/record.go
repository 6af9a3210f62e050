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
	decisionHeading = pattern(`(?i)^[\d. ]*(?:the )?decision(?:s| outcome| (?:and|&) \w+)?$`)
	recordHeading   = pattern(`(?i)^[\d. ]*(?:status|context|considered options|consequences)\b`)
	// aftermath is what MADR puts below the decision, and is no part of it.
	aftermath     = pattern(`(?i)\b(?:consequences|confirmation|validation|pros and cons)\b`)
	statusHeading = pattern(`(?i)^[\d. ]*status$`)
	// statusField starts a line, or follows another field. In a sentence, "status:" is about something else.
	statusField = pattern(`(?i)(?:^[^\pL\x60]*|[|·•]\PL*|\d[,;. ]+[*_]*)status[*_ ]*[:：][*_ ]*(.+)`)
	// statusInSentence is "rejected orders are retried", which is no status.
	statusInSentence = pattern(`^\PL*\pL+[*_\x60"']* +(\p{Ll}+)`)
	afterStatus      = []string{"after", "and", "as", "at", "because", "but", "by", "due", "for", "in", "on", "see", "since", "then", "with"}
	// adr-tools spells it "superceded". A record that "supersedes" another is in force.
	replaced   = pattern(`(?i)\b(?:super[sc]eded|replaced) by\b`)
	statusWord = pattern(`(?i)(?:^|[\n\d,;.→>(]|\b(?:later|then|now)\b)(?-i:\PL*)` +
		`(accepted|approved|adopted|super[sc]eded|deprecated|rejected|obsolete|withdrawn|proposed|draft)\b( by\b)?`)
	struckOrLinked = pattern(`~~.*?~~|\[[^\]]*\]\([^)]*\)`)
	titleNumber    = pattern(`(?i)^\[?(?:adr[ #-]*\d+\]?[\s.:—–-]*|\d+\s*[.:—–-]\s+|\d{3,}\s+)`)
)

const inForce = "accepted"

// statusOf gives the last status in a text that may list the earlier ones, or "" when it names none.
func statusOf(text string) (status string) {
	if text = struckOrLinked().ReplaceAllString(text, ""); replaced().MatchString(text) {
		return "superseded"
	}
	for _, found := range statusWord().FindAllStringSubmatch(text, -1) {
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

// outOfForce says why a text with this status is not imported, or gives "".
func outOfForce(text string) string {
	switch status := statusOf(text); status {
	case "", inForce:
		return ""
	case "superseded":
		return "it is superseded"
	default:
		return "its status is " + status
	}
}

func headed(heading func() *regexp.Regexp) func(*block) bool {
	return func(b *block) bool { return b.kind == section && heading().MatchString(bare(b.text)) }
}

// statusFields gives the values of the status fields above a section's subsections, but not those nested in an item.
func statusFields(s *block) (values []string) {
	body, _ := s.parts()
	for _, b := range body {
		lines := slices.Clone(b.written)
		for _, one := range b.children {
			if one.kind == item {
				lines = append(lines, one.children[0].written...)
			}
		}
		for _, line := range lines {
			if field := statusField().FindStringSubmatch(line); field != nil {
				values = append(values, field[1])
			}
		}
	}
	return values
}

// ownStatus gives the text of a section's status. A list of things that each have a status has none itself.
func ownStatus(s *block) string {
	values := statusFields(s)
	if at := slices.IndexFunc(s.children, headed(statusHeading)); at >= 0 {
		values = []string{joined(s.children[at].children)}
	}
	if len(values) == 0 {
		return ""
	} else if slices.ContainsFunc(s.children, headed(decisionHeading)) {
		return values[0]
	}
	// Only a record is sure to speak of its own status.
	next := statusInSentence().FindStringSubmatch(values[0])
	if len(values) > 1 || strings.Contains(values[0], "\n") || next != nil && !slices.Contains(afterStatus, next[1]) {
		return ""
	}
	return values[0]
}

func (p *page) status() string {
	status := cmp.Or(p.front.text("status"), ownStatus(p.top))
	if _, sections := p.top.parts(); len(sections) == 1 || len(sections) > 1 && slices.ContainsFunc(sections, headed(decisionHeading)) {
		status = cmp.Or(status, ownStatus(sections[0]))
	}
	if sections := p.top.find(headed(statusHeading)); len(sections) == 1 && p.decision() != nil {
		status = cmp.Or(status, joined(sections[0].children))
	}
	return status
}

func (p *page) outOfForce() string {
	switch {
	case p.isRecord() && containsFold(filepath.Base(p.name), "template") && statusOf(p.status()) != inForce:
		return "it is a template"
	case len(p.front.list("superseded-by"))+len(p.front.list("superseded_by")) > 0:
		return "it is superseded"
	}
	// Some teams move a record to a folder such as "rejected".
	if folder := filepath.Base(filepath.Dir(p.name)); p.isRecord() && p.status() == "" && statusOf(folder) == strings.ToLower(folder) {
		return outOfForce(folder)
	}
	return outOfForce(p.status())
}

// decision gives the page's one section of that name, unless it belongs to a record among other sections.
func (p *page) decision() *block {
	decisions := p.top.find(headed(decisionHeading))
	if len(decisions) != 1 || p.top.find(func(s *block) bool { return s != p.title() && isRecordSection(s) }) != nil {
		return nil
	}
	return decisions[0]
}

// isRecord is false for a log of many decisions, and for notes that have "Decisions" among their headings.
func (p *page) isRecord() bool {
	decision := p.decision()
	if decision == nil {
		return false
	} else if strings.EqualFold(bare(decision.text), "decisions") {
		return !slices.Contains(p.top.children, decision) && statusOf(p.status()) != ""
	}
	return p.status() != "" || p.top.find(headed(recordHeading)) != nil
}

// isRecordSection is true for one record of a log.
func isRecordSection(s *block) bool {
	at := slices.IndexFunc(s.children, headed(decisionHeading))
	if s.kind != section || at < 0 || len(s.find(headed(decisionHeading))) > 1 {
		return false
	} else if strings.EqualFold(bare(s.children[at].text), "decisions") {
		return statusOf(ownStatus(s)) != ""
	}
	return ownStatus(s) != "" || slices.ContainsFunc(s.children, headed(recordHeading))
}

// record gives the title and the decision of a page or a section. place names it if it is left out.
func (p *page) record(s *block, c context, place string) []Entry {
	decision := s.find(headed(decisionHeading))[0]
	blocks := slices.DeleteFunc(slices.Clone(decision.children), headed(aftermath))
	if len(blocks) == 0 {
		p.leftOut = append(p.leftOut, Skip{place, "its decision is empty"})
		return nil
	}
	title, status := bare(s.text), ownStatus(s)
	if s == p.top {
		title, status = p.recordTitle(decision), p.status()
	}
	// A status in unknown words may be a refusal, so the reader gets it.
	if title = titleNumber().ReplaceAllString(title, ""); status != "" && statusOf(status) == "" {
		status, _, _ = strings.Cut(status, "\n")
		title += " (status: " + status + ")"
	}
	c = c.with(title, s)
	c.kind = "decision"
	pieces := c.splitter().split(blocks)
	if len(pieces) > 1 {
		pieces[0].text += "\n(" + filepath.Base(p.name) + " has the rest.)"
	}
	return p.saved(c, pieces[0])
}

func (p *page) recordTitle(decision *block) string {
	title := strings.TrimSuffix(filepath.Base(p.name), filepath.Ext(p.name))
	if _, sections := p.top.parts(); len(sections) > 0 && sections[0] != decision && !headed(recordHeading)(sections[0]) {
		title = bare(sections[0].text)
	}
	return cmp.Or(p.front.text("title"), title)
}
