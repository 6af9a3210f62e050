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
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var picture = flag.String("picture", "", "the file to write the README's picture to")

const (
	firstTask  = "Install requests"
	correction = "No, we use uv here, not pip."
	laterTask  = "Add httpx as a dependency"
)

var lesson = model.Lesson{Text: "Install packages with uv, never with pip.", Quote: "we use uv here, not pip", When: "add a dependency, library, requirements", Kind: "constraint"}

func TestALessonCrossesTerminals(t *testing.T) {
	t.Parallel()
	remote := world.Remote()
	claude := start(t, host.ClaudeCode, remote, world.Learns)
	claude.Model.Learner(model.Finds(lesson))
	for _, turn := range [][2]string{{firstTask, "I will run pip install requests."}, {correction, "Understood: uv add requests."}} {
		claude.Model.Script(model.Say(turn[1]))
		claude.enter(turn[0])
		claude.await(turn[1])
	}
	claude.Proxy.Await(t, proxy.Capture, correction)
	corrected := claude.text()
	claude.quit()

	// The host would have read the conversation after three minutes.
	claude.Pcgen(t, claude.dir, "learn").OK(t)
	claude.tmux("new-window", "-c", claude.dir, "pcgen review; sleep 600")
	claude.await(lesson.Quote)
	reviewing := claude.text()
	claude.press("k")
	claude.await("Kept")

	// Another home has no waiting lesson, so only the kept entry can reach it.
	codex := start(t, host.Codex, remote, nil)
	codex.Model.Script(func(sent model.Request) model.Reply {
		if !strings.Contains(sent.Text(), "[constraint] "+lesson.Text) {
			return model.Reply{Text: "I was told nothing."}
		}
		return model.Reply{Text: "This project uses uv, so I will run uv add httpx."}
	})
	codex.enter(laterTask)
	codex.await("uv add httpx")
	codex.await("Recalled")

	if *picture != "" {
		sandbox.Write(t, *picture, draw(
			window{"1. You correct Claude Code, once", correction, excerpt(t, corrected, firstTask, "Understood")},
			window{"2. pcgen review shows the lesson, and you press k to keep it", lesson.Text, excerpt(t, reviewing, "Review", "k keep")},
			window{"3. Codex is told unasked, in a teammate's clone", "Recalled", excerpt(t, codex.text(), laterTask, "uv add httpx")}))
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
	title, marked string
	lines         []string
}

// draw stacks the windows, and colours the lines that hold their marked text.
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
			if strings.Contains(line, w.marked) {
				colour = "#8be28b"
			}
			fmt.Fprintf(&shapes, `<text x="20" y="%d" fill="%s" textLength="%.0f" xml:space="preserve">%s</text>`+"\n",
				top+50+lineHeight*at, colour, charWidth*float64(len([]rune(line))), html.EscapeString(line))
		}
		top += height + 12
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Menlo, Consolas, monospace" font-size="14">`+
		"\n<title>One agent is corrected, the lesson is kept, and another agent is told</title>\n%s</svg>\n", width, top-12, &shapes)
}
