//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var (
	faultTurns = flag.Int("fault-turns", 13, "least number of turns that TestFaults makes under a fault, on each host")
	faultSeed  = flag.Uint64("fault-seed", 1, "seed for the order of the faults")
	// A turn that waits for a fault to end never ends, so even the default proves a bound.
	faultSlack = flag.Duration("fault-slack", time.Minute, "time beyond the budget that a loaded machine may add to a turn")
)

type fault struct {
	name  string
	apply func(*proxy.Proxy)
}

func everywhere(name string, answer proxy.Fault) fault {
	return fault{name, func(p *proxy.Proxy) { p.Inject("", answer) }}
}

var faults = []fault{
	{"refused", (*proxy.Proxy).Down},
	everywhere("hung", proxy.Hang),
	everywhere("slow drip", proxy.Drip),
	everywhere("reset mid-reply", proxy.Reset),
	everywhere("redirect", proxy.Redirect),
	everywhere("HTML", proxy.HTML),
	everywhere("web app", proxy.WebApp),
	everywhere("endless body", proxy.Endless),
	everywhere("401", proxy.Status(http.StatusUnauthorized, "unauthorized")),
	everywhere("429", proxy.Status(http.StatusTooManyRequests, "rate_limited")),
	everywhere("500", proxy.Status(http.StatusInternalServerError, "internal_error")),
	everywhere("503", proxy.Status(http.StatusServiceUnavailable, "server_overloaded")),
	everywhere("wrong schema", proxy.Answer(http.StatusOK, object{"schema": "other.v2", "status": "ready", "content": "misread", "content_bytes": 7})),
}

// Each fault in turn meets a healthy plugin and lasts a few turns. Then recall must return by itself.
func TestFaults(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := hurriedWorld(t, kind)
		dir := w.Project(t)
		first := w.Open(t, dir)
		useUntilOK(t, w, first, "pc_remember", tabsMemory)
		awaitRecall(t, w, first)

		random := rand.New(rand.NewPCG(*faultSeed, 0))
		secrets := slices.Sorted(maps.Keys(planted))
		waits := map[string][]time.Duration{}
		var prompts []string
		for turns := 0; turns < *faultTurns; {
			for _, pick := range random.Perm(len(faults)) {
				fault := faults[pick]
				chat := w.Open(t, dir)
				fault.apply(w.Proxy)
				for range 1 + random.IntN(2) {
					turns++
					prompt, steps := fmt.Sprintf("%s Turn %d.", tabsQuestion, turns), []model.Step(nil)
					if random.IntN(4) == 0 {
						steps = append(steps, model.Call("pc_search", object{"query": "style"}))
					}
					if random.IntN(4) == 0 {
						prompt += " " + secrets[random.IntN(len(secrets)-1)]
					} else {
						prompts = append(prompts, prompt)
					}
					waits[fault.name] = append(waits[fault.name], faultyTurn(t, chat, fault.name, prompt, steps))
				}
				w.Proxy.Down() // Or a request that still hangs would have to time out first.
				w.Proxy.Heal(t)
				awaitRecall(t, w, chat)
			}
		}

		sandbox.Until(t, "every missed capture", func() bool {
			stored := w.Proxy.Stored()
			return !slices.ContainsFunc(prompts, func(prompt string) bool { return stored[prompt] == 0 })
		})
		stored := w.Proxy.Stored()
		for _, prompt := range prompts {
			mustEqual(t, "Sources of "+prompt, stored[prompt], 1)
		}
		mustEqual(t, "redirects followed", len(w.Proxy.Seen(proxy.RedirectTarget)), 0)
		mustHave(t, "the logs", w.Logs(t), "Recall failed")
		mustKeepSecrets(t, w)
		for _, fault := range faults {
			times := slices.Sorted(slices.Values(waits[fault.name]))
			t.Logf("%-15s %3d turns, prompt to model: median %4d ms, longest %4d ms",
				fault.name, len(times), times[len(times)/2].Milliseconds(), slices.Max(times).Milliseconds())
		}
	})
}

// faultyTurn returns how long the prompt took to reach the model.
func faultyTurn(t *testing.T, chat *world.Chat, fault, prompt string, steps []model.Step) time.Duration {
	t.Helper()
	start := time.Now()
	turn := chat.Say(prompt, steps...)
	wait := turn.Requests[0].At.Sub(start)
	if wait > turnBudget+*faultSlack {
		t.Errorf("%s: the prompt took %v to reach the model", fault, wait)
	}
	mustHave(t, fault+": the model's prompt", turn.Requests[0].Text(), prompt)
	mustEqual(t, fault+": recall", recalled(turn), "")
	mustLack(t, fault+": the model's request", turn.Last().Body, world.Token)
	return wait
}

func TestAnOutageIsToldOnce(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, tabsDecision)
		awaitRecall(t, w, w.Open(t, dir)) // so that no earlier failure has been told
		chat := w.Open(t, dir)
		shown := noticesSince(w.Host())
		answers := []proxy.Fault{proxy.Reset, proxy.HTML, proxy.Status(http.StatusServiceUnavailable, "server_overloaded")}
		w.Proxy.Down()
		for i := range max(5, *faultTurns/4) {
			if i > 0 {
				w.Proxy.Replace(t, answers[i%len(answers)])
			}
			chat.Say(fmt.Sprint("Turn ", i))
		}
		w.Proxy.Heal(t)
		awaitRecall(t, w, chat)
		sandbox.Until(t, "the notice of recall", func() bool { return len(shown(tabsDecision)) > 0 })
		mustEqual(t, "notices that the Server is lost", len(shown("without memory")), 1)
		mustEqual(t, "notices that it is back", len(shown("is back")), 1)
		drain(t, w, chat)
	})
}

func TestAnUnknownRouteIsToldOnce(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
		shown := noticesSince(w.Host())
		w.Proxy.Inject("/v1/candidates/list", proxy.Answer(http.StatusNotFound, object{"detail": "Not Found"}))
		list := model.Call("pc_review_list", object{})
		mustHave(t, "the tool's result", chat.Say("Go on.", list, list).Result(), "unknown_route", "pcgen doctor")
		awaitRecall(t, w, chat)
		sandbox.Until(t, "the notice of recall", func() bool { return len(shown(tabsDecision)) > 0 })
		mustEqual(t, "notices that name the doctor", len(shown("pcgen doctor")), 1)
	})
}
