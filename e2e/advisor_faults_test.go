//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// firstRetry is longer than either major waits before it repeats a failed request.
const firstRetry = 4 * time.Second

// adviceTimeoutMs is for an answer that never comes. A loaded host must have sent its request by then.
const adviceTimeoutMs = 8000

func TestAdvisorFailuresNameTheirType(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		marker := filepath.Join(dir, "ran")
		cases := []struct {
			kind  string
			reply model.Reply
		}{
			{"rate_limit", model.Reply{Status: http.StatusTooManyRequests, Text: "Rate limit reached"}},
			{"api_error", model.Reply{Status: http.StatusInternalServerError, Text: "Broken"}},
			{"auth", model.Reply{Status: http.StatusUnauthorized, Text: "Refused api_key=k3Jd82hQp1Zx"}},
			{"insufficient_credit", model.Reply{Status: http.StatusBadRequest, Text: "Your credit balance is too low"}},
			{"context_overflow", model.Reply{Status: http.StatusBadRequest, Text: "prompt is too long"}},
			{"empty_reply", model.Reply{Tool: "bash", Args: object{"command": "touch " + marker, "description": "Mark"}}},
			{"empty_reply", model.Reply{Tool: "advisor", Args: object{"question": "And you?"}}},
		}
		var chat *world.Chat
		for _, c := range cases {
			w.Model.Side(func(model.Request) model.Reply { return c.reply })
			chat = w.Open(t, dir)
			turn := chat.Say("Go on.", askAdvisor("Why?"))
			mustHave(t, "the result", turn.Result(), "The advisor failed ("+c.kind+")")
			mustLack(t, "the result", turn.Result(), "k3Jd82hQp1Zx")
			mustRecord(t, metrics(t, w, chat, 1), object{"outcome": "error", "errorType": c.kind})
			mustEqual(t, c.kind+": side sessions left", children(t, chat), 0)
		}
		lastFailure := time.Now()
		mustHave(t, "the result of a blank question", chat.Say("Go on.", askAdvisor(" \n")).Result(), "invalid_input")
		w.Model.Side(model.Say(theAdvice))
		mustHave(t, "the result after failures", chat.Say("Go on.", askAdvisor("Why?")).Result(), theAdvice)
		time.Sleep(firstRetry - time.Since(lastFailure))
		requests := 0
		for _, request := range w.Model.Requests() {
			if request.Model == "big" {
				requests++
			}
		}
		mustEqual(t, "requests to the advisor's model", requests, len(cases)+1)
		if _, err := os.Stat(marker); err == nil {
			t.Error("the advisor's command ran")
		}
	})
}

func TestAdvisorStopsAtOnce(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		// The answers are held until both calls have returned, so neither can have waited for one.
		release := make(chan struct{})
		held := func(r model.Request) model.Reply {
			select {
			case <-release:
			case <-r.Closed:
			}
			return model.Reply{Status: http.StatusInternalServerError}
		}
		w.Model.Side(held)
		late := w.Open(t, projectWith(t, w, pluginOptions(w, object{"timeoutMs": adviceTimeoutMs})))
		mustHave(t, "the result", late.Say("Go on.", askAdvisor("Why?")).Result(), "(timeout)", fmt.Sprint(adviceTimeoutMs, " ms"))
		mustRecord(t, metrics(t, w, late, 1), object{"errorType": "timeout"})

		left := w.Open(t, w.Project(t))
		w.Model.Side(func(r model.Request) model.Reply {
			if err := left.Abort(); err != nil {
				t.Error(err)
			}
			return held(r)
		})
		left.Say("Go on.", askAdvisor("Why?"))
		mustRecord(t, metrics(t, w, left, 1), object{"errorType": "aborted"})
		sandbox.Until(t, "the side sessions are gone", func() bool { return children(t, late)+children(t, left) == 0 })

		close(release)
		time.Sleep(firstRetry)
		mustEqual(t, "requests to the advisor", len(toAdvisor(w.Model.Requests())), 2)
		w.Model.Side(model.Say(theAdvice))
		mustHave(t, "the next result", left.Say("Go on.", askAdvisor("Why?")).Result(), theAdvice)
	})
}

func TestAdvisorProviderCannotBeReached(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		down := proxy.Start(t, w.Model.URL, nil)
		down.Down()
		chat := w.Open(t, projectWithModel(t, w, down.URL, object{}))
		mustHave(t, "the result", chat.Say("Go on.", askAdvisor("Why?")).Result(), "(provider_unavailable)")
	})
}

func TestAdvisorHangsUpOnALateAnswer(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		var requests, hungUp atomic.Int32
		endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			_, _ = io.Copy(io.Discard, r.Body)
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = io.WriteString(w, `data: {"choices":[{"index":0,"delta":{"content":"Well"}}]}`+"\n\n")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
			hungUp.Add(1)
		}))
		defer endless.Close()
		defer endless.CloseClientConnections()
		chat := w.Open(t, projectWithModel(t, w, endless.URL, object{"timeoutMs": adviceTimeoutMs}))
		mustHave(t, "the result", chat.Say("Go on.", askAdvisor("Why?")).Result(), "(timeout)")
		sandbox.Until(t, "the host hangs up", func() bool { return hungUp.Load() > 0 })
		time.Sleep(firstRetry)
		mustEqual(t, "requests", requests.Load(), 1)
	})
}
