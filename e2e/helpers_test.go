//go:build e2e

package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

type object = sandbox.Object

// Without embeddings the Server matches words, so each question shares some with its decision and none with the other.
const (
	tabsDecision = "Indentation style here means tabs, never spaces"
	tabsQuestion = "Which indentation style?"
	portDecision = "Staging gateway listens at port 7001"
	portQuestion = "Where does staging gateway run?"
)

// toolCount is that of the default policy, and modellessToolCount what it leaves on a Server with no model.
const toolCount, modellessToolCount = 25, 15

const (
	frameStart = "<powercontext-recall>"
	frameEnd   = "</powercontext-recall>"
)

// succeeded decodes the turn's tool result, which must be a success.
func succeeded(t *testing.T, turn world.Turn) object {
	t.Helper()
	var result object
	if err := json.Unmarshal([]byte(turn.Result()), &result); err != nil || result["ok"] != true {
		t.Fatalf("the tool failed: %s", turn.Result())
	}
	return result
}

// remember saves decisions in a conversation of their own.
func remember(t *testing.T, w *world.World, dir string, decisions ...string) {
	t.Helper()
	chat := w.Open(t, dir)
	for _, text := range decisions {
		succeeded(t, chat.Use("pc_remember", object{"kind": "decision", "text": text}))
	}
}

// projectThatKnows is a new project with these decisions in its memory.
func projectThatKnows(t *testing.T, w *world.World, decisions ...string) string {
	t.Helper()
	dir := w.Project(t)
	remember(t, w, dir, decisions...)
	return dir
}

// recalled is the text inside the recall frames of the turn's last request.
func recalled(turn world.Turn) string {
	var blocks []string
	for _, message := range turn.Last().Messages {
		if message.Role != "user" {
			continue
		}
		for _, rest := range strings.Split(message.Text, frameStart)[1:] {
			block, _, _ := strings.Cut(rest, frameEnd)
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, "\n")
}

// drain waits for every earlier prompt's capture, since a project's captures are sent in order.
func drain(t *testing.T, w *world.World, chat *world.Chat) {
	t.Helper()
	last := "Finish " + chat.ID()
	chat.Say(last)
	w.Proxy.Await(t, proxy.Capture, last)
}

// mend ends an outage, which one of the next two prompts must find out: the first can share a request that set out
// before. No retry is then left to stray into the next test.
func mend(t *testing.T, w *world.World, chat *world.Chat) {
	t.Helper()
	shown := noticesSince(w.Host())
	w.Proxy.Heal(t)
	chat.Say("Go on.")
	drain(t, w, chat)
	sandbox.Until(t, "the notice that the Server is back", func() bool { return len(shown("is back")) > 0 })
}

// prepared is a valid reply to a recall request.
func prepared(content string) object {
	return object{"schema": "powercontext.prepared-context.v1", "status": "ready", "content": content, "content_bytes": len(content)}
}

// noticesSince returns a function that lists the notices shown from now on that hold a text.
func noticesSince(h host.Instance) func(text string) []string {
	before := len(h.Notices())
	return func(text string) []string {
		return slices.DeleteFunc(h.Notices()[before:], func(notice string) bool { return !strings.Contains(notice, text) })
	}
}

func mustHave(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%.2000s", what, part, text)
		}
	}
}

func mustLack(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("%s holds %q:\n%.600s", what, part, text[max(0, at-300):])
		}
	}
}

func mustEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
