//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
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
	faultClock = flag.Bool("fault-clock", false, "give TestFaults the default time limits, and hold each turn to the budget; needs a quiet machine")
)

const (
	defaultBudget = 6 * time.Second
	// longestRequest is the time limit of a request in a test's world.
	longestRequest = 30 * time.Second
)

// budgetWorld has a briefing, and a turn's budget that runs out long before any request does. It is for requests that
// hang, beside others that a loaded machine must have the time to answer.
func budgetWorld(t *testing.T, kind host.Kind) *world.World {
	t.Helper()
	if *faultClock {
		return world.Shared(t, kind, "budget", world.Options{Settings: world.Defaults})
	}
	return world.Shared(t, kind, "budget", world.Options{Settings: map[string]string{"HTTP_BUDGET_MS": "10000", "BRIEF_BYTES": ""}})
}

type fault struct {
	name  string
	apply func(*proxy.Proxy)
}

func (f fault) neverEnds() bool { return f.name == "hung" || f.name == "slow drip" }

// A reset waits for the real Server first, and the plugin takes a slow failure for a hang.
func (f fault) mayBeSlow() bool { return f.neverEnds() || f.name == "reset mid-reply" }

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
		w := budgetWorld(t, kind)
		dir := projectThatKnows(t, w, tabsDecision)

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
					// A tool has no budget, and would wait out the long time limit.
					if random.IntN(4) == 0 && (*faultClock || !fault.neverEnds()) {
						steps = append(steps, model.Call("pc_search", object{"query": "style"}))
					}
					if random.IntN(4) == 0 {
						prompt += " " + secrets[random.IntN(len(secrets)-1)]
					} else {
						prompts = append(prompts, prompt)
					}
					waits[fault.name] = append(waits[fault.name], faultyTurn(t, w, chat, fault, prompt, steps))
				}
				if fault.mayBeSlow() {
					outlive(t, w, fault, chat)
				} else {
					w.Proxy.Heal(t)
				}
				mustHave(t, "recall after the fault "+fault.name, recalled(chat.Say(tabsQuestion)), tabsDecision)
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

// outlive ends a fault that may have had requests hang, so that the next prompt is owed recall.
// No prompt waits for a Server that has hung, so the plugin must first find it back by itself.
func outlive(t *testing.T, w *world.World, f fault, chat *world.Chat) {
	t.Helper()
	defer w.Proxy.Release() // Or later captures would queue behind one that still hangs.
	returns := func() int {
		if w.StartsPcgen { // It shows a notice only with a later prompt.
			return strings.Count(w.Logs(t), "is back")
		}
		return strings.Count(strings.Join(w.Host().Notices(), "\n"), "is back")
	}
	before := returns()
	w.Proxy.Heal(t)
	if !f.neverEnds() { // After a quick failure, only a prompt makes it look.
		w.Proxy.Settle(t)
		chat.Say("Go on.")
	}
	sandbox.Until(t, "the plugin to find the Server back", func() bool { return returns() > before })
}

// faultyTurn returns how long the prompt took to reach the model.
func faultyTurn(t *testing.T, w *world.World, chat *world.Chat, f fault, prompt string, steps []model.Step) time.Duration {
	t.Helper()
	start := time.Now()
	turn := chat.Say(prompt, steps...)
	asked := turn.Requests[0]
	wait := asked.At.Sub(start)
	// Only the budget can end the wait for a hung request before that request's own time is up.
	if wait >= longestRequest || *faultClock && wait > defaultBudget {
		t.Errorf("%s: the prompt took %v to reach the model", f.name, wait)
	}
	tries := map[string]int{}
	for _, sent := range w.Proxy.Seen(proxy.Recall) {
		if sent.At.After(start) && sent.At.Before(asked.At) {
			tries[sent.Body]++
		}
		if tries[sent.Body] > 1 && !f.neverEnds() { // Those are tried in the background.
			t.Fatalf("%s: the prompt waited for a second try of %s", f.name, sent.Body)
		}
	}
	mustHave(t, f.name+": the model's prompt", asked.Text(), prompt)
	mustEqual(t, f.name+": recall", recalled(turn), "")
	mustLack(t, f.name+": the model's request", turn.Last().Body, world.Token)
	return wait
}

func TestAnOutageIsToldOnce(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, tabsDecision)
		mustHave(t, "recall before the outage", recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
		chat := w.Open(t, dir)
		shown := noticesSince(w.Host())
		answers := []proxy.Fault{proxy.Reset, proxy.HTML, proxy.Status(http.StatusServiceUnavailable, "server_overloaded")}
		w.Proxy.Down()
		for i := range max(5, *faultTurns/4) {
			if i > 0 {
				w.Proxy.Replace(t, answers[i%len(answers)])
			}
			chat.Say(fmt.Sprint("How is the deployment of shard ", i, " going?"))
		}
		w.Proxy.Heal(t)
		mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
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
		mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
		sandbox.Until(t, "the notice of recall", func() bool { return len(shown(tabsDecision)) > 0 })
		mustEqual(t, "notices that name the doctor", len(shown("pcgen doctor")), 1)
	})
}
