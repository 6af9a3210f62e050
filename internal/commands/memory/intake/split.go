package intake

import (
	"slices"
	"strings"
)

const (
	// recalledSize keeps an entry within the 1,500 bytes that recall gives of it.
	recalledSize = 1400
	// storedSize keeps an entry within the 8,192 bytes that the Server takes.
	storedSize = 8000
	// minRoom is the least that a part is given beside the words that every part repeats.
	minRoom = recalledSize / 2
	// maxDepth bounds the work on a page that nests without end.
	maxDepth = 20
)

// piece is the text of one entry, without its headings.
type piece struct {
	line int
	text string
}

// splitter knows how many bytes go before each of its pieces, and how many splitters lie above it.
type splitter struct{ used, depth int }

func (s splitter) below(bytes int) splitter { return splitter{s.used + bytes, s.depth + 1} }

// split gives blocks as one piece if it can, and else as few, each with all that introduces it.
func (s splitter) split(blocks []*block) []piece {
	whole := piece{blocks[0].line, joined(blocks)}
	size := s.used + len(whole.text)
	if size <= recalledSize || s.used > storedSize/2 || s.depth > maxDepth {
		return []piece{whole}
	}
	if only := blocks[0]; len(blocks) == 1 && only.kind != list {
		if len(only.children) == 0 {
			return []piece{whole}
		}
		return wrapped(s.below(len(only.around(""))+1).split(only.children), only.line, only.around)
	}
	lead, groups := divide(blocks)
	if size <= storedSize && (len(groups) == 1 || len(blocks) == 1) && hasSteps(blocks) {
		return []piece{whole}
	} else if lead == nil {
		return s.below(0).pack(groups)
	}
	leadIn := joined(lead) + "\n"
	return wrapped(s.below(len(leadIn)).pack(groups), whole.line, func(text string) string { return leadIn + text })
}

func wrapped(pieces []piece, line int, wrap func(string) string) []piece {
	for i := range pieces {
		pieces[i].text = wrap(pieces[i].text)
	}
	pieces[0].line = line
	return pieces
}

// pack fills each piece with as many groups as it has room for, and splits a group only when it has no room alone.
func (s splitter) pack(groups [][]*block) (pieces []piece) {
	room := recalledSize - s.used
	if room < minRoom {
		// So long a lead-in would be most of each part.
		room = storedSize - s.used
	}
	isOpen := false
	for _, group := range groups {
		switch text, last := joined(group), len(pieces)-1; {
		case len(text) > room:
			pieces, isOpen = append(pieces, s.split(group)...), false
		case isOpen && len(pieces[last].text)+1+len(text) <= room:
			pieces[last].text += "\n" + text
		default:
			pieces, isOpen = append(pieces, piece{group[0].line, text}), true
		}
	}
	return pieces
}

// hasSteps is true for numbered steps with the text around them, but not for a label above more than that.
func hasSteps(blocks []*block) bool {
	return slices.ContainsFunc(blocks, func(b *block) bool { return b.isSteps }) && len(passages(blocks)) == 1
}

// divide cuts blocks at their widest seams. Where the first ones introduce all the rest, it gives them as the lead.
func divide(blocks []*block) (lead []*block, groups [][]*block) {
	if len(blocks) == 1 {
		return nil, slices.Collect(slices.Chunk(blocks[0].children, 1))
	}
	hasLabel := func(at int) bool { return at < len(blocks)-1 && blocks[at].kind == prose && isLabel(blocks[at].text) }
	isTopLabel := func(at int) bool { return hasLabel(at) && (at == 0 || !hasLabel(at-1)) && !interruptsSteps(blocks, at) }
	for _, isSeam := range []func(int) bool{
		func(at int) bool { return blocks[at].kind == section },
		// A label directly above another is the wider one.
		func(at int) bool { return isTopLabel(at) && hasLabel(at+1) },
		isTopLabel,
	} {
		switch groups = cutAt(blocks, isSeam); {
		case len(groups) > 1 && !isSeam(0) && introduces(groups[0]):
			return groups[0], groups[1:]
		case len(groups) > 1:
			return nil, groups
		case isSeam(0):
			return blocks[:1], [][]*block{blocks[1:]}
		}
	}
	if groups = passages(blocks); len(groups) > 1 {
		return nil, groups
	} else if blocks[0].kind == prose {
		return blocks[:1], [][]*block{blocks[1:]}
	}
	return nil, slices.Collect(slices.Chunk(blocks, 1))
}

// introduces is true for the text above several labels or headings that is short enough to go with each.
func introduces(blocks []*block) bool {
	text := joined(blocks)
	return len(blocks) > 0 && all(blocks, func(b *block) bool { return b.kind == prose }) &&
		(len(text) <= 2*shortContext || endsInColon(text) && len(text) <= minRoom)
}

// passages gives each paragraph with the lists and the code that follow it.
func passages(blocks []*block) [][]*block {
	return cutAt(blocks, func(at int) bool {
		if blocks[at].kind == element {
			return blocks[at-1].kind == element
		}
		if blocks[at].kind != prose || interruptsSteps(blocks, at) {
			return false
		}
		// The paragraph before a lead-in may be the one that forbids, while the lead-in only says why.
		above, isLeadIn := blocks[at-1], at+1 < len(blocks) && blocks[at+1].kind == list
		return above.kind != prose || !endsInColon(above.text) && (!isLeadIn || len(above.text)+len(blocks[at].text) > minRoom/2)
	})
}

// interruptsSteps is true for a block after which numbered steps go on.
func interruptsSteps(blocks []*block, at int) bool {
	near := blocks[at:min(at+8, len(blocks))]
	next := slices.IndexFunc(near, func(b *block) bool { return b.isSteps })
	return next >= 0 && !slices.Contains([]string{"-", "*", "+", "|", "0.", "1."}, strings.TrimSpace(near[next].children[0].text))
}

func cutAt(blocks []*block, isSeam func(at int) bool) (groups [][]*block) {
	start := 0
	for at := 1; at < len(blocks); at++ {
		if isSeam(at) {
			groups, start = append(groups, blocks[start:at]), at
		}
	}
	return append(groups, blocks[start:])
}
