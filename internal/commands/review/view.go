package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"pcgen/internal/commands/memory"
	"pcgen/internal/system/safetext"
)

const (
	minWidth, maxWidth = 20, 96
	// Below wideEnough, a label stands above its text.
	wideEnough, labelWidth = 50, 11
	margin                 = " "
)

// The terminal's own colours, which suit a light and a dark theme alike.
const (
	plain  = ""
	bold   = "1"
	faint  = "2"
	accent = "36"
	good   = "32"
	bad    = "33"
)

// page is the screen's lines. room of the body's are in view, and a decision needs the first mustRead.
type page struct {
	head, body, foot []string
	room, mustRead   int
	// cursor lies in the body.
	cursor tea.Position
}

func (s *screen) paint(style, text string) string {
	if !s.hasColour || style == plain || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (s *screen) inner() int { return min(s.width, maxWidth) - 2*len(margin) }

// paragraph is any text as safe lines, each after the same indent.
func (s *screen) paragraph(indent, style, text string) (lines []string) {
	for _, line := range wrap(visible(text), s.inner()-cells(indent)) {
		lines = append(lines, indent+s.paint(style, trimmed(line)))
	}
	return lines
}

// field indents all of a text, so that none of it can pass for a label.
func (s *screen) field(f Field) []string {
	name := visible(safetext.Line(f.Name))
	if s.inner() < wideEnough || cells(name) >= labelWidth {
		return slices.Concat(s.paragraph("", faint, name), s.paragraph("  ", plain, f.Text))
	}
	lines := s.paragraph(strings.Repeat(" ", labelWidth), plain, f.Text)
	lines[0] = s.paint(faint, name) + lines[0][cells(name):]
	return lines
}

func (s *screen) layOut() (p page) {
	if s.width < minWidth {
		return p
	}
	place := ""
	switch {
	case s.editor != nil:
		p.body, p.cursor = s.editorLines()
	case s.at < len(s.cards):
		p.body, p.mustRead = s.cardLines(s.cards[s.at].item)
	default:
		p.body = s.endLines()
	}
	if s.at < len(s.cards) {
		place = fmt.Sprintf("%d of %d", s.at+1, len(s.cards))
	}
	const title = "Review"
	p.head = []string{s.paint(bold, title) + strings.Repeat(" ", max(1, s.inner()-len(title)-len(place))) + place}
	keys := s.keyLines()
	// A note gives way to the card in a low window.
	note := s.noteLines(max(1, (s.height-len(keys)-3)/2))
	p.foot = slices.Concat(note, keys)
	p.room = s.height - len(p.head) - len(p.foot) - 2
	return p
}

func (s *screen) cardLines(one item) (lines []string, mustRead int) {
	lines = append(s.paragraph("", accent, safetext.Line(one.heading())), "")
	lines = append(append(lines, s.paragraph(s.paint(accent, "┃ "), bold, one.gist())...), "")
	mustRead = len(lines) - 1
	for _, f := range one.details() {
		lines = append(lines, s.field(f)...)
		mustRead = len(lines)
	}
	for _, f := range one.evidence() {
		if lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
		lines = append(lines, s.field(f)...)
	}
	if _, ok := one.(Candidate); ok {
		lines = append(append(lines, ""), s.paragraph("", faint, "A decision holds for everyone who shares this Memory, and cannot be undone.")...)
	}
	return lines, mustRead
}

func (s *screen) endLines() []string {
	state := "All done."
	if left := s.left(); left > 0 {
		state = fmt.Sprintf("That was the last. %d left for later.", left)
	}
	lines := append(s.paragraph("", bold, state), "")
	for _, one := range s.decisions {
		lines = append(lines, ansi.Truncate(s.paint(faint, outcomeWords[one.Outcome])+" "+visible(memory.OneLine(one.Text, maxWidth)), s.inner(), "…"))
	}
	return lines
}

func (s *screen) editorLines() (lines []string, cursor tea.Position) {
	for at, label := range []string{"Text", "When: words that someone would type when it matters"} {
		style := faint
		if at == s.editor.field {
			style = accent
		}
		lines = append(lines, s.paragraph("", style, label)...)
		before := len(visible(s.editor.beforeCursor()))
		// One column stays free for the cursor.
		for _, line := range wrap(visible(s.editor.text(at)), s.inner()-3) {
			if at == s.editor.field && before >= 0 {
				cursor = tea.Position{X: min(2+cells(line[:min(before, len(line))]), s.inner()-1), Y: len(lines)}
			}
			before -= len(line)
			lines = append(lines, s.paint(style, "┃ ")+trimmed(line))
		}
		lines = append(lines, "")
	}
	return lines, cursor
}

func (s *screen) noteLines(most int) []string {
	if s.isBusy {
		return []string{s.paint(faint, "Saving…")}
	} else if !s.isWarning {
		return []string{s.paint(good, ansi.Truncate(visible(s.note), s.inner(), "…"))}
	}
	lines := s.paragraph("", bad, s.note)
	if len(lines) > most {
		lines = lines[:most]
		lines[most-1] = ansi.Truncate(lines[most-1], s.inner()-1, "") + s.paint(bad, "…")
	}
	return lines
}

// keyLines break between keys alone.
func (s *screen) keyLines() (lines []string) {
	for _, one := range s.bindings() {
		hint, last := s.paint(bold+";"+accent, one.key)+" "+one.label, len(lines)-1
		switch {
		case one.label == "":
		case last >= 0 && cells(lines[last])+2+cells(hint) <= s.inner():
			lines[last] += "  " + hint
		default:
			lines = append(lines, hint)
		}
	}
	return lines
}

// rule is a line across, which says when the card goes on beyond it.
func (s *screen) rule(more string, isShown bool) string {
	if !isShown {
		more = ""
	}
	return s.paint(faint, strings.Repeat("─", s.inner()-cells(more))) + s.paint(bad, more)
}

func (s *screen) View() tea.View {
	view, p := tea.View{AltScreen: true}, s.layOut()
	if p.room < 1 {
		view.Content = strings.Join(wrap("The window is too small.", cmp.Or(s.width, maxWidth)), "\n")
		return view
	}
	body := make([]string, p.room)
	copy(body, p.body[min(s.top, len(p.body)):])
	lines := slices.Concat(p.head, []string{s.rule(" ↑ more", s.top > 0)}, body, []string{s.rule(" ↓ more", s.top+p.room < len(p.body))}, p.foot)
	view.Content = margin + strings.Join(lines, "\n"+margin)
	if s.editor != nil {
		view.Cursor = tea.NewCursor(len(margin)+p.cursor.X, len(p.head)+1+p.cursor.Y-s.top)
	}
	return view
}
