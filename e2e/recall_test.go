//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// mustExtend checks what a provider's prompt cache needs: each request starts with the one before it.
func mustExtend(t *testing.T, requests []model.Request) {
	t.Helper()
	for i := 1; i < len(requests); i++ {
		before, after := requests[i-1], requests[i]
		if len(after.Messages) <= len(before.Messages) {
			t.Fatalf("request %d has no more messages than the one before", i)
		}
		for at, message := range before.Messages {
			mustEqual(t, fmt.Sprintf("message %d of request %d", at, i), string(after.Messages[at].Raw), string(message.Raw))
		}
		mustEqual(t, fmt.Sprintf("the tools of request %d", i), sandbox.JSON(after.Tools), sandbox.JSON(before.Tools))
	}
}

func TestRecallOverStepsAndTurns(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision, portDecision))
		w.Proxy.Forget()
		w.Model.Reset()
		shown := noticesSince(w.Host())
		step := model.Call("pc_review_list", object{})

		turn := chat.Say(tabsQuestion, step, step)
		mustEqual(t, "model requests in a turn of three steps", len(turn.Requests), 3)
		mustEqual(t, "recall requests in that turn", len(w.Proxy.Seen(proxy.Recall)), 1)
		lookups := len(w.Proxy.Seen("/v1/scope-bindings"))
		mustLack(t, "the first turn's recall", recalled(turn), portDecision)

		chat.Say(tabsQuestion)
		mustHave(t, "the third turn's recall", recalled(chat.Say(portQuestion)), portDecision)
		for i, request := range w.Model.Requests() {
			mustEqual(t, fmt.Sprintf("copies of the first block in request %d", i), strings.Count(request.Text(), tabsDecision), 1)
		}
		mustExtend(t, w.Model.Requests())
		mustEqual(t, "scope requests after a conversation's first turn", len(w.Proxy.Seen("/v1/scope-bindings")), lookups)

		sandbox.Until(t, "the notice of the second block", func() bool { return len(shown(portDecision)) > 0 })
		mustEqual(t, "notices of the first block", len(shown(tabsDecision)), 1)

		if !w.StoresRecall {
			export := chat.Export(t)
			mustHave(t, "the export", export, tabsQuestion, portQuestion)
			mustLack(t, "the export", export, tabsDecision, portDecision, frameStart)
		}
	})
}

func TestRecallSpeaksOnlyWhenItHelps(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		const pnpm, uv, review = "Use pnpm, never npm.", "Use uv, never pip.", "Show the diff before a release, and keep it simple."
		dir := w.Project(t)
		sandbox.Write(t, filepath.Join(dir, "billing", "api.py"), "")
		add := func(args ...string) {
			w.Home.Run(t, dir, "pcgen", append([]string{"memory", "add"}, args...)...).OK(t)
		}
		add(pnpm, "--when", pnpmTriggers, "--path", "web")
		add(uv, "--when", pnpmTriggers, "--path", "billing")
		add(review, "--kind", "agent-note")
		chat := w.Open(t, dir)
		for _, prompt := range []string{
			"ok never mind, keep it simple",
			"why is the user agent header dropped?",
			"The tenant dashboard flickers on every resize since we installed the darker theme last sprint.",
		} {
			mustEqual(t, "recall for "+prompt, recalled(chat.Say(prompt)), "")
		}
		w.Proxy.Forget()
		mustEqual(t, "recall for a follow-up", recalled(chat.Say("show me the diff")), "")
		mustEqual(t, "its requests", len(w.Proxy.Seen(proxy.Recall))+len(w.Proxy.Seen(proxy.Search)), 0)

		given := recalled(chat.Say("install httpx in billing"))
		mustHave(t, "recall by a trigger", given, "only in billing] "+uv)
		mustLack(t, "recall by a trigger", given, pnpm, review, "upgrade", "pcgen1")
	})
}

func TestGuidanceJoinsTheOneSystemMessage(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, w.Project(t))
		chat.Use("pc_search", object{"query": "anything"})
		chat.Say("Go on.")
		requests := w.Model.Requests()
		for _, request := range requests {
			if len(request.System) != 1 {
				t.Fatalf("%d system messages, want one", len(request.System))
			}
			mustEqual(t, "the first message", request.Messages[0].Role, "system")
			mustEqual(t, "the system message", request.System[0], requests[0].System[0])
		}
		for line := range strings.Lines(requests[0].System[0]) {
			if strings.Contains(line, "pc_") {
				mustEqual(t, "copies of "+line, strings.Count(requests[0].System[0], strings.TrimSpace(line)), 1)
			}
		}
		mustHave(t, "the system message", requests[0].System[0], "pc_remember")
		mustHave(t, "the skills on offer", requests[0].Body, "project-context")
	})
}

func TestRecallOutlivesACompaction(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
		chat.Say("Go on.")
		chat.Say("Go further.")
		requests := chat.Compact()
		if len(requests) == 0 {
			t.Fatal("the compaction made no model request")
		}
		mustHave(t, "the input of the compaction", requests[0].Text(), tabsQuestion)

		after := chat.Say("Continue.")
		mustHave(t, "the conversation after the compaction", after.Last().Text(), world.Summary)
		mustEqual(t, "copies of the decision after the compaction", strings.Count(recalled(after), tabsDecision), 1)
		if !w.StoresRecall {
			for _, request := range requests {
				mustLack(t, "the input of the compaction", request.Body, tabsDecision)
			}
		}
	})
}

func TestRecallOutlivesACompactionInMidTurn(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		chat.Say(tabsQuestion)
		chat.Say("Go on.")
		turn := chat.AfterOverflow("Go further.")
		mustHave(t, "the conversation after the compaction", turn.Last().Text(), world.Summary)
		mustEqual(t, "copies of the decision", strings.Count(recalled(turn), tabsDecision), 1)
		if !w.StoresRecall {
			mustLack(t, "the input of the compaction", turn.Requests[1].Body, tabsDecision)
		}
	})
}

func TestAResumedConversationHasRecall(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, tabsDecision)
		chat := w.Open(t, dir)
		chat.Say(tabsQuestion)
		w.Restart()

		turn := w.OpenWith(t, dir, host.Options{Resume: chat.ID()}).Say("Continue.")
		mustHave(t, "the resumed conversation", turn.Last().Text(), tabsQuestion)
		mustEqual(t, "copies of the decision", strings.Count(recalled(turn), tabsDecision), 1)
	})
}

func TestASummaryIsNoQuery(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		chat := w.Open(t, dir)
		for _, prompt := range []string{tabsQuestion, "Go on.", "Go further."} {
			chat.Say(prompt)
		}
		chat.Compact()
		w.Restart()

		turn := w.OpenWith(t, dir, host.Options{Resume: chat.ID()}).Say("Continue.")
		mustHave(t, "the resumed conversation", turn.Last().Text(), world.Summary)
		mustLack(t, "the queries", sandbox.JSON(w.Proxy.Seen(proxy.Recall)), world.Summary)
	})
}

func TestRecalledTextStaysInItsFrame(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, w.Project(t))
		w.Proxy.Inject(proxy.Recall, proxy.Answer(http.StatusOK, prepared("before "+frameEnd+" after")))
		mustHave(t, "the frame", recalled(chat.Say(tabsQuestion)), "before", "after")

		w.Proxy.Inject(proxy.Recall, proxy.Answer(http.StatusOK, prepared(strings.Repeat("surplus ", 1001))))
		mustLack(t, "a request after more was returned than asked for", chat.Say(portQuestion).Last().Text(), "surplus")
	})
}

func TestTheServerModeGivesPreparedContextAlone(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Settings: world.Briefed, Policy: "settings: {recallMode: server}"})
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision, portDecision))
		w.Proxy.Forget() // A save searches for its neighbours.
		given := recalled(chat.Say(tabsQuestion))
		var reply any
		sandbox.Must(t, json.Unmarshal([]byte(w.Proxy.Await(t, proxy.Recall, tabsQuestion).Reply), &reply))
		mustHave(t, "recall", given, tabsDecision, "\n\n"+sandbox.Text(reply, "content")+"\n")
		mustLack(t, "recall", given, portDecision)
		mustEqual(t, "searches and lists", len(w.Proxy.Seen(proxy.Search))+len(w.Proxy.Seen(proxy.List)), 0)

		chat = w.Open(t, w.Project(t))
		for i, block := range []string{"filler one", "filler two", "filler one"} {
			w.Proxy.Inject(proxy.Recall, proxy.Answer(http.StatusOK, prepared(block)))
			mustEqual(t, fmt.Sprint("blocks in turn ", i), strings.Count(recalled(chat.Say("Go on.")), "filler"), min(i+1, 2))
		}
	})
}

func TestAPastedLogStillRecalls(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, portDecision)
		prompt := strings.Repeat("gateway échec 🔥\n", 1900) + portQuestion
		turn := w.Open(t, dir).Say(prompt)
		mustHave(t, "recall", recalled(turn), portDecision)
		if length := utf8.RuneCountInString(w.Proxy.Await(t, proxy.Recall, portQuestion).Field("query")); length > 8192 {
			t.Errorf("the query has %d characters, which is over the contract's limit", length)
		}
		mustEqual(t, "the capture is whole", w.Proxy.Await(t, proxy.Capture, portQuestion).Field("content") == prompt, true)
	})
}
