//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var uvLesson = model.Lesson{Text: "Install packages with uv, never with pip.", Quote: "we use uv here, not pip", When: "add a dependency", Kind: "constraint"}

// nextHost is another than this one, so that each host both learns and is told.
func nextHost(kind host.Kind) host.Kind {
	ring := []host.Kind{host.OpenCode1, host.Pi, host.OpenCode2, host.Codex, host.GeminiCLI, host.ClaudeCode}
	at := slices.IndexFunc(ring, func(other host.Kind) bool { return other.Name == kind.Name })
	return ring[(max(at, 0)+1)%len(ring)]
}

func TestNobodySaysItTwice(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		const (
			later, question        = "Explain how the refund queue is drained.", "How do I install packages?"
			reply, output          = "My reply names a wombat.", "The file names a numbat."
			private, secret, named = "the salary is 90000", "password: k8Zr41mQx", "Read @notes.txt and install requests"
		)
		w := world.New(t, kind, world.Options{Settings: world.Learns})
		remote := world.Remote()
		dir := w.Home.Clone(t, remote)
		sandbox.Write(t, dir+"/notes.txt", output)
		w.Model.Learner(func(request model.Request) model.Reply {
			if strings.Contains(request.Last("user"), later) {
				return model.Hang(request)
			}
			return model.Finds(uvLesson)(request)
		})

		chat := w.Open(t, dir)
		mustHave(t, "the tool's result", chat.Say(named, w.Read(dir, "notes.txt"), model.Say(reply)).Result(), output)
		chat.Say("The staging login has the " + secret)
		chat.Say("No, " + uvLesson.Quote + ". <private>" + private + "</private>")
		// These fill the first reading, and leave the rest to a second.
		for _, words := range []string{"Look at the orders. ", "Look at the prices. "} {
			chat.Say(strings.Repeat(words, 95))
		}
		chat.Say(strings.Repeat(later, 10))
		drain(t, w, chat)
		w.Restart()

		// The turn outlasts the pause that a learner takes at its start.
		w.Model.Script(func(model.Request) model.Reply { time.Sleep(3 * time.Second); return model.Reply{Text: "Done."} })
		w.Run(t, w.Home, dir, "Go on.").OK(t)
		mustEqual(t, "the learner's requests during turns and a one-shot run", len(w.Model.Readings()), 0)

		// At its next start the host reads what was left, and its second reading hangs.
		chat = w.Open(t, dir)
		chat.Say("Go on.")
		if viewer, isViewer := chat.Session.(host.Viewer); isViewer {
			viewer.View(t)
		}
		sandbox.Until(t, "the trial and two readings", func() bool { return len(w.Model.Readings()) >= model.TrialRequests+2 })
		readings := w.Model.Readings()
		read, hung := readings[model.TrialRequests], readings[model.TrialRequests+1]
		t.Logf("the reading took %d bytes", len(read.Body))
		mustHave(t, "the reading", read.Last("user"), uvLesson.Quote, "notes.txt")
		mustLack(t, "the reading", read.Body, reply, output, private, "k8Zr41mQx", "Finish", frameStart)
		mustEqual(t, "the reading is under 8 kB", len(read.Body) < 8000, true)
		mustEqual(t, "its tools", len(read.Tools), 0)

		if parent, isParent := chat.Session.(host.Parent); isParent {
			mustEqual(t, "the sessions of three conversations and of the request that hangs", parent.Stored(t), 4)
		}

		chat.Say("Go on.")
		select {
		case <-hung.Closed:
			t.Error("the turn ended only after the learner's request")
		default:
		}
		w.Restart()
		sandbox.Until(t, "the end of all the host's processes", func() bool { return len(w.Home.Running()) == 0 })
		mustEqual(t, "the learner's requests", len(w.Model.Readings()), model.TrialRequests+2)
		spent := fmt.Sprintf("\nLearning on\n         %d requests in the last week, ", model.TrialRequests+2)
		mustHave(t, "the status", w.Pcgen(t, dir, "status").OK(t).Stdout, spent, "(no count of tokens for 1)\nReview   1 lesson: ")

		other := w.Beside(t, nextHost(kind))
		chat = other.Open(t, dir)
		shown := noticesSince(other.Host())
		mustHave(t, "a new conversation in "+other.Name, recalled(chat.Say("Go on.")), "[unreviewed lesson] "+uvLesson.Text)
		sandbox.Until(t, "the line about the lesson", func() bool { return len(shown("1 lesson waits for `pcgen review`")) > 0 })
		other.Restart()

		teammate := world.New(t, host.ClaudeCode, world.Options{})
		clone := teammate.Home.Clone(t, remote)
		mustLack(t, "a second person's conversation", recalled(teammate.Open(t, clone).Say(question)), uvLesson.Text)
		w.Pcgen(t, dir, "review", "--keep", "all").OK(t)
		told := recalled(teammate.Open(t, clone).Say(question))
		mustHave(t, "a second person's conversation", told, "[constraint] "+uvLesson.Text)
		mustLack(t, "a second person's conversation", told, uvLesson.Quote, "unreviewed")
	})
}

func TestClaudeCodesOwnMemoryIsNotRepeated(t *testing.T) {
	t.Parallel()
	const freeze, which = "Releases are frozen in December.", "save nothing in both"
	w := world.Shared(t, host.ClaudeCode, "default", world.Options{})
	dir := w.Project(t)
	world.SeedLessons(t, w.Home, dir, object{"id": "a", "text": uvLesson.Text}, object{"id": "b", "text": freeze})
	turn := w.Open(t, dir).Say("Go on.")
	mustHave(t, "a conversation", recalled(turn), uvLesson.Text, freeze)
	system := strings.Join(turn.Last().System, "\n")
	mustHave(t, "the system prompt", system, which)

	_, rest, _ := strings.Cut(system, "memory at `")
	folder, _, found := strings.Cut(rest, "`")
	if !found || !strings.HasPrefix(folder, w.Home.Dir) {
		t.Fatalf("the system prompt names no folder for Claude Code's memory:\n%s", system)
	}
	sandbox.Write(t, folder+"/MEMORY.md", "- [Package tool](no_pip.md) — install packages with uv, never pip\r\n")
	turn = w.Open(t, dir).Say("Go on.")
	mustHave(t, "the next conversation", turn.Last().Body, "with uv, never pip", freeze)
	mustLack(t, "the next conversation", turn.Last().Body, uvLesson.Text)

	sandbox.Write(t, dir+"/.claude/settings.json", `{"autoMemoryEnabled": false}`)
	w.Restart()
	turn = w.Open(t, dir).Say("Go on.")
	mustHave(t, "a conversation without that memory", recalled(turn), uvLesson.Text)
	mustLack(t, "a conversation without that memory", turn.Last().Body, which)
}
