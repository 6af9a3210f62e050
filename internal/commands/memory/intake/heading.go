package intake

import (
	"regexp"
	"strings"
	"unicode"
)

// plainKind is for an entry whose file suggests none.
const plainKind = "agent-note"

// These words only ever let a heading be left out. A heading in other words, or another language, stays with its entries.
var (
	// kindHeadings say what kind the entries below them are, and nothing about their subject.
	kindHeadings = map[string]func() *regexp.Regexp{
		"decision":      wholeHeading(`(?:design |architecture |technical )?decisions?`),
		"constraint":    wholeHeading(`constraints?|rules`),
		"current-state": wholeHeading(`current[ -](?:state|status)`),
		"task-outcome":  wholeHeading(`task[ -]outcomes?`),
		"next-step":     wholeHeading(`next[ -]steps?|to-? ?dos?`),
		plainKind:       wholeHeading(`agent[ -]notes?`),
	}
	emptyHeading = wholeHeading(`notes?|memory|memories|overview|introduction|misc(?:ellaneous)?|general|other|facts|context|` +
		`conventions|guidelines|instructions|learnings|lessons(?: learned)?|tips|(?:claude|agents|gemini|memory|notes|readme)(?:\.md)?`)
	// emptyTitle says only what sort of file this is.
	emptyTitle = pattern(`(?i)^(?:(?:agents?|ai|architecture|assistants?|claude|code|coding|contributing|copilot|decisions?|development|for|gemini|` +
		`github|guide|guidelines|instructions|log|md|project|records|repository|rules)\b[\pP\s]*)+$`)
)

func wholeHeading(words string) func() *regexp.Regexp {
	return pattern(`^\PL*(?i)(?:(?:key|project|our|team|important|general) )?(?:` + words + `)$`)
}

// bare is a heading without the emphasis around it, or a colon after it.
func bare(heading string) string {
	heading = strings.TrimRight(heading, ":： ")
	for _, mark := range []string{"**", "__", "*", "_"} {
		if inner, ok := strings.CutPrefix(heading, mark); ok && strings.Count(inner, mark) == 1 && strings.HasSuffix(inner, mark) {
			return bare(strings.TrimSuffix(inner, mark))
		}
	}
	return heading
}

// kindOf gives the kind that a heading names, or "".
func kindOf(heading string) string {
	for kind, heads := range kindHeadings {
		if heads().MatchString(heading) {
			return kind
		}
	}
	return ""
}

// saysNothing is true for a heading that its entries can do without. A sign such as ❌ may say a lot.
func saysNothing(heading string, isTitle bool) bool {
	return !strings.ContainsFunc(heading, unicode.IsSymbol) &&
		(heading == "" || kindOf(heading) != "" || emptyHeading().MatchString(heading) || isTitle && emptyTitle().MatchString(heading))
}
