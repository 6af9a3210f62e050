//go:build e2e

package terminal

import (
	"flag"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var picture = flag.String("picture", "", "the file to write the README's picture to")

func TestADecisionCrossesTerminals(t *testing.T) {
	t.Parallel()
	remote := world.Remote()
	claude := start(t, host.ClaudeCode, remote)
	saving := claude.save()
	codex := start(t, host.Codex, remote)
	codex.recall()
	if *picture != "" {
		sandbox.Write(t, *picture, draw(
			window{"Claude Code saves a decision, once you approve it", excerpt(t, saving, request, "2. No")},
			window{"Codex is given it unasked, in another clone", excerpt(t, codex.text(), question, "refund_cents")}))
	}
}

// excerpt is a screen's lines from one text to another, without the empty ones.
func excerpt(t *testing.T, screen, first, last string) []string {
	t.Helper()
	lines := slices.DeleteFunc(strings.Split(screen, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	find := func(text string) int {
		return slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, text) })
	}
	if find(first) < 0 || find(last) < find(first) {
		t.Fatalf("the screen lacks %q or %q:\n%s", first, last, screen)
	}
	return lines[find(first) : find(last)+1]
}

type window struct {
	title string
	lines []string
}

// draw stacks the windows, and colours the lines that hold the decision.
func draw(windows ...window) string {
	const width, lineHeight, charWidth = 812, 19, 8.4
	var shapes strings.Builder
	top := 0
	for _, w := range windows {
		height := 48 + lineHeight*len(w.lines)
		fmt.Fprintf(&shapes, `<rect y="%d" width="%d" height="%d" rx="8" fill="#16181d"/>`+"\n", top, width, height)
		fmt.Fprintf(&shapes, `<text x="20" y="%d" fill="#8fb4ff" font-family="sans-serif" font-weight="bold">%s</text>`+"\n", top+24, w.title)
		for at, line := range w.lines {
			colour := "#d4d7dd"
			if strings.Contains(line, "Money is stored") {
				colour = "#8be28b"
			}
			fmt.Fprintf(&shapes, `<text x="20" y="%d" fill="%s" textLength="%.0f" xml:space="preserve">%s</text>`+"\n",
				top+50+lineHeight*at, colour, charWidth*float64(len([]rune(line))), html.EscapeString(line))
		}
		top += height + 12
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Menlo, Consolas, monospace" font-size="14">`+
		"\n<title>A decision is saved in one agent and recalled in another</title>\n%s</svg>\n", width, top-12, &shapes)
}
