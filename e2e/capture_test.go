//go:build e2e

package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// captures lists the prompts that the Server has accepted.
func captures(w *world.World) []string {
	var prompts []string
	for _, sent := range w.Proxy.Seen(proxy.Capture) {
		if sent.Status == http.StatusAccepted {
			prompts = append(prompts, sent.Field("content"))
		}
	}
	return prompts
}

func TestOnlyThePersonsWordsAreCaptured(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		const task = "Review the diff and report."
		var steps []model.Step
		if !w.NoSubagents {
			steps = append(steps, w.Delegate(task))
		}
		turn := chat.Say(tabsQuestion, steps...)
		mustHave(t, "recall", recalled(turn), tabsDecision)
		if !w.NoSubagents {
			mustHave(t, "the subagent's request", turn.Requests[1].Last("user"), task)
		}
		drain(t, w, chat)

		mustEqual(t, "the capture", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Field("content"), tabsQuestion)
		all := strings.Join(captures(w), "\n")
		mustEqual(t, "captures of the prompt", strings.Count(all, tabsQuestion), 1)
		mustLack(t, "the captures", all, task, tabsDecision)
	})
}

func eachWithCommands(t *testing.T, scenario func(*testing.T, *world.World)) {
	world.EachUnless(t, func(has host.Traits) bool { return has.NoCommands }, scenario)
}

func TestWhatACommandExpandsToIsNotSent(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	eachWithCommands(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		for _, folder := range []string{".opencode", ".claude"} {
			sandbox.Write(t, filepath.Join(dir, folder, "commands", "check.md"), host.CommandText+" $ARGUMENTS")
		}
		remember(t, w, dir, tabsDecision)
		chat := w.Open(t, dir)
		turn := chat.Say("/check " + tabsQuestion)
		mustHave(t, "the model's request", turn.Last().Text(), "From the template")
		mustHave(t, "recall", recalled(turn), tabsDecision)
		drain(t, w, chat)

		w.Restart()
		w.OpenWith(t, dir, host.Options{Resume: chat.ID()}).Say("Continue.")
		mustLack(t, "what the Server was sent", sent(w), "From the template")
	})
}

func TestRecallAndCaptureFailApart(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		release := make(chan struct{})
		w.Proxy.Inject(proxy.Capture, proxy.Hold(release))
		turn := chat.Say(tabsQuestion, func(model.Request) model.Reply {
			close(release)
			return model.Reply{Text: "Done."}
		})
		mustHave(t, "recall while the capture hangs", recalled(turn), tabsDecision)
		w.Proxy.Await(t, proxy.Capture, tabsQuestion)
		// A turn that had waited for the capture would have given up on it, and sent it again.
		mustEqual(t, "tries of the capture", strings.Count(sandbox.JSON(w.Proxy.Seen(proxy.Capture)), tabsQuestion), 1)

		for _, path := range []string{proxy.Recall, proxy.Search} {
			w.Proxy.Inject(path, proxy.Status(http.StatusInternalServerError, "internal_error"))
		}
		chat.Say(portQuestion)
		mustEqual(t, "the status of a capture while recall fails", w.Proxy.Await(t, proxy.Capture, portQuestion).Status, http.StatusAccepted)
		mend(t, w, chat)
	})
}

func TestAPromptIsCapturedFlushedAndRecalled(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := teamWorld(t, kind)
		dir := w.Project(t)
		chat := w.Open(t, dir)
		chat.Say("We decided that " + portDecision + ".")
		flush := w.Proxy.Await(t, proxy.Flush, w.Proxy.Await(t, proxy.Capture, portDecision).Field("scope_id"))
		mustHave(t, "the reply to the flush", flush.Reply, `"processed"`)
		// The Server can answer a flush just before the entry shows.
		sandbox.Until(t, "the entry", func() bool { return strings.Contains(w.Pcgen(t, dir, "memory", "list").Stdout, portDecision) })

		release := make(chan struct{})
		defer close(release)
		w.Proxy.Inject(proxy.Flush, proxy.Hold(release))
		chat = w.Open(t, dir)
		mustHave(t, "recall in a new conversation", recalled(chat.Say(portQuestion)), portDecision)
		drain(t, w, chat) // Neither turns nor captures wait for the flush that hangs.
	})
}

func TestAOneShotRunSendsItsCaptureBeforeItExits(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{})
		// The proxy drops a held request when its sender goes away, as it would if the host did not wait.
		release := make(chan struct{})
		w.Proxy.Inject(proxy.Capture, proxy.Hold(release))
		w.Model.Script(func(model.Request) model.Reply {
			time.AfterFunc(1500*time.Millisecond, func() { close(release) })
			return model.Reply{Tool: "pc_remember", Args: object{"kind": "decision", "text": tabsDecision}}
		})
		const prompt = `Say "hello", then stop.`
		w.Run(t, w.Home, w.Project(t), prompt).OK(t)

		mustEqual(t, "unplayed steps", w.Model.Unplayed(), 0)
		w.Proxy.Settle(t)
		mustEqual(t, "captures", strings.Join(captures(w), "\n"), prompt)
		mustLack(t, "what was sent with nobody to approve it", sandbox.JSON(w.Proxy.Seen("/")), tabsDecision)
	})
}
