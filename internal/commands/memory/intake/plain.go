package intake

import (
	"slices"
	"strings"
)

// leadsIn is true when the first block stands above a list or code, or is one line above several.
func leadsIn(blocks []*block) bool {
	if len(blocks) < 2 || blocks[1].kind == section {
		return false
	}
	return blocks[1].kind != prose || len(blocks[0].written) == 1 && len(blocks[1].written) > 1
}

// isFactPerLine tells a paragraph whose lines stand alone from one that is wrapped, or has a label among its lines.
func isFactPerLine(b *block) bool {
	if b.kind != prose || b.text != strings.Join(b.written, " ") || b.written == nil {
		return false
	} else if endsSentence(b.text) || len(b.written) == 1 {
		return all(b.written, func(line string) bool { return endsSentence(line) && !isLabel(line) })
	}
	return !slices.ContainsFunc(b.written, func(line string) bool {
		isFragment := len(strings.Fields(line)) < 3 && !isPhrase(line) && !endsSentence(line)
		return isFragment || isCapitals(line) || emphasized().MatchString(line) || endsIn(line, ":：,，;") || startsSmall(line) != startsSmall(b.text)
	})
}

func factList(paragraph *block) *block {
	facts := &block{kind: list, line: paragraph.line, written: paragraph.written}
	for i, line := range paragraph.written {
		facts.children = append(facts.children, newItem(paragraph.line+i, "- ", line))
	}
	facts.isSteps = countUp(facts.children)
	return facts
}
