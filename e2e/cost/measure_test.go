//go:build e2e

package cost

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
)

const (
	startPairs = 5
	// The ratio of two short times needs more samples, and Claude Code starts quickly.
	floorStarts  = 15
	warmUpPairs  = 10
	turnPairs    = 60
	outagePairs  = 20
	conversation = 10
)

func (p *pair) starts(results *table) {
	var starts comparison
	var registrations samples
	loads := map[*user]samples{}
	tools := map[*user]int{}
	p.restart()
	rounds := startPairs
	if p.floor != nil {
		rounds = floorStarts
		p.addFullFloor(p.requestsOfStart()...)
		defer p.removeFullFloor()
		p.restart()
	}
	for range rounds {
		prompt, _ := p.nextPrompt()
		p.round(&starts, func(u *user) span {
			begun := time.Now()
			p.open(u)
			_, request := u.say(prompt)
			if u.stopwatch != nil {
				record := u.stopwatch.read(p)
				loads[u] = append(loads[u], record.Load)
				if u == p.with {
					registrations = append(registrations, record.Register)
				}
			}
			tools[u] = len(request.Tools)
			u.Restart()
			return between(begun, request.At)
		})
	}
	load := loads[p.with]
	if !p.with.StartsPcgen {
		results.set("Loading the bundle", "20 ms", "%.0f ms (%.0f to %.0f)", load.median(), slices.Min(load), slices.Max(load))
	}
	results.set("Start to first model request, with / without", "", "%s", starts.ratio())
	if p.floor != nil {
		if tools[p.fullFloor] != tools[p.with] {
			p.Fatalf("the full floor's first request has %d tools, and the plugin's %d", tools[p.fullFloor], tools[p.with])
		}
		results.set("Loading the bundle / the floor", "1.5×", "%s", ratio(load, loads[p.floor]))
		results.set("Registering the tools", "", "%.0f ms for %d", registrations.median(), tools[p.with]-tools[p.floor])
		results.set("Start to first model request, with / the floor", "1.8×", "%s", ratio(lengths(starts.with), lengths(starts.floor)))
		results.set("Start to first model request, the full floor / the floor", "", "%s", ratio(lengths(starts.fullFloor), lengths(starts.floor)))
		results.set("Start to first model request, with / the full floor", "", "%s", ratio(lengths(starts.with), lengths(starts.fullFloor)))
	}
}

// requestsOfStart gives the requests that a new host's first turn waits for.
func (p *pair) requestsOfStart() []proxy.Exchange {
	u := p.with
	u.Proxy.Forget()
	p.open(u)
	prompt, _ := p.nextPrompt()
	_, request := u.say(prompt)
	u.Restart()
	return slices.DeleteFunc(u.Proxy.Seen("/"), func(e proxy.Exchange) bool {
		return e.Status == 0 || e.At.Add(e.Took).After(request.At) || e.Path == proxy.Capture || e.Path == proxy.Health
	})
}

func (p *pair) turns(results *table) {
	var bare, bareBoth samples
	var firsts comparison
	var requests, checks, recalled int
	var waits []span
	var prepare, search proxy.Exchange
	turn := func(c *comparison) {
		if len(c.with)%conversation == 0 {
			p.openAll()
			p.round(&firsts, func(u *user) span {
				// The word "notes" would recall some by their kind, and an entry is given once.
				took, _ := u.say("Let us look at the release today.")
				return took
			})
		}
		prompt, topic := p.nextPrompt()
		p.round(c, func(u *user) span {
			u.Proxy.Forget()
			took, request := u.say(prompt)
			if u == p.with {
				u.Proxy.Await(p, proxy.Capture, prompt)
				u.Proxy.Settle(p)
				background := len(u.Proxy.Seen(proxy.List)) + len(u.Proxy.Seen(proxy.State))
				checks = max(checks, background)
				requests = max(requests, u.Proxy.Count("/")-u.Proxy.Count(proxy.Capture)-background)
				if strings.Contains(request.Text(), note(topic)) {
					recalled++
				}
				for _, exchange := range slices.Concat(u.Proxy.Seen(proxy.Recall), u.Proxy.Seen(proxy.Search)) {
					waits = append(waits, between(exchange.At, exchange.At.Add(exchange.Took)))
				}
				prepare, search = u.Proxy.Await(p, proxy.Recall, topic), u.Proxy.Await(p, proxy.Search, `"mode":"text"`)
			}
			return took
		})
		bare, bareBoth = append(bare, p.resend(prepare)), append(bareBoth, p.resend(prepare, search))
	}

	var warmUp, turns comparison
	turn(&warmUp)
	if fullFloors[p.with.Target] != nil {
		p.addFullFloor(prepare, search)
		defer p.removeFullFloor()
	}
	gitRuns, gitRunsWithout := p.countGit(p.with), p.countGit(p.without)
	for range warmUpPairs - 1 {
		turn(&warmUp)
	}
	processes := gitRuns() - gitRunsWithout()

	bare, bareBoth, firsts, requests, checks, recalled = nil, nil, comparison{}, 0, 0, 0
	for range turnPairs {
		turn(&turns)
	}
	record := p.with.stopwatch.read(p)
	if p.with.StartsPcgen { // nothing inside pcgen tells when it waits, so only the Server's own time is taken off
		record.Waits = waits
	}
	own := record.own(turns.with)
	results.set("Turns that recalled their note", "all", "%d of %d", recalled, turnPairs)
	results.set("Requests that a turn waits for, at most", "2", "%d", requests)
	results.set("Requests that check earlier recall, at most", "", "%d", checks)
	results.set("Child processes added in 9 turns", "0", "%d", processes)
	results.set("Own time in a turn, median / 95th percentile", "5 ms; Codex 15 ms; Gemini CLI 25 ms", "%.1f / %.1f ms", own.median(), own.quantile(0.95))
	if cpu := record.cpu(turns.with); len(cpu) > 0 {
		results.set("CPU time of a hook's process, median / 95th percentile", "80 ms", "%.0f / %.0f ms", cpu.median(), cpu.quantile(0.95))
	}
	results.set("Prompt to model request, with / without", "", "%s", turns.ratio())
	results.set("Added to a turn (quartiles)", "", "%s", turns.spread())
	results.set("Added / a bare prepare request", "2×", "%.2f× (%.0f ms)", turns.added().median()/bare.median(), bare.median())
	results.set("Both requests sent bare / a bare prepare request", "", "%s", ratio(bareBoth, bare))
	results.set("Added to a conversation's first turn", "", "%.0f ms", firsts.added().median())
	if p.floor != nil {
		results.set("Own time in a turn / the floor", "1.5×", "%s", ratio(own, p.floor.stopwatch.read(p).own(turns.floor)))
	}
	if p.fullFloor != nil {
		least := comparison{with: turns.fullFloor, without: turns.without}.added()
		results.set("Added by the full floor / a bare prepare request", "", "%s", ratio(least, bare))
	}
}

// countGit counts runs of Git, the only program that the plugin starts, until the returned function is called.
func (p *pair) countGit(u *user) func() int {
	git, err := exec.LookPath("git")
	sandbox.Must(p, err)
	shim, log := u.Home.Program("git"), filepath.Join(p.TempDir(), "runs")
	sandbox.Must(p, os.Remove(shim))
	sandbox.Must(p, os.WriteFile(shim, []byte("#!/bin/sh\necho >>'"+log+"'\nexec '"+git+"' \"$@\"\n"), 0o755))
	return func() int {
		sandbox.Must(p, os.Remove(shim))
		u.Home.Link(p, "git", git)
		return len(sandbox.ReadAll(p, log))
	}
}

func (p *pair) outage(results *table) {
	var missed []string
	var first, later comparison
	turn := func(c *comparison) {
		prompt, _ := p.nextPrompt()
		missed = append(missed, prompt)
		p.round(c, func(u *user) span {
			took, _ := u.say(prompt)
			return took
		})
	}
	p.openAll()
	p.with.Proxy.Forget()
	p.with.Proxy.Inject("", proxy.Hang)
	turn(&first)
	for range outagePairs {
		turn(&later)
	}

	// No prompt follows, so the plugin has to notice by itself.
	p.with.Proxy.Heal(p)
	healed := time.Now()
	p.with.Proxy.Await(p, proxy.Capture, missed[0])
	back := time.Since(healed)
	once := 0
	for _, prompt := range missed {
		p.with.Proxy.Await(p, proxy.Capture, prompt)
	}
	for _, prompt := range missed {
		if p.with.Proxy.Stored()[prompt] == 1 {
			once++
		}
	}

	record := p.with.stopwatch.read(p)
	p.restart()
	var lost samples
	for _, window := range later.with {
		lost = append(lost, covered(window, record.Hooks))
	}
	results.set("Hung Server: added to the first turn", "3,000 ms", "%.0f ms", first.added().median())
	results.set("Hung Server: later turns in hooks, median / 95th", "5 ms; Gemini CLI 30 ms", "%.1f / %.1f ms", lost.median(), lost.quantile(0.95))
	results.set("Hung Server: later turns, with / without", "", "%s", later.ratio())
	results.set("Hung Server: its return is noticed after", "by itself", "%.1f s", back.Seconds())
	results.set("Hung Server: missed prompts stored once", "all", "%d of %d", once, len(missed))
}

// scale is more turns than a real host could take in minutes, so scale.ts plays the host to the installed bundle.
// Pi keeps its conversations in the same code as OpenCode, and a host that starts pcgen keeps them on disk.
func (p *pair) scale(results *table) {
	if p.with.StartsPcgen || p.with.Target == host.Pi.Target {
		return
	}
	var figures struct{ EarlyKB, LateKB, ShortMs, LongMs float64 }
	output := p.with.runScript(p, "scale.ts", p.with.Name, p.with.stopwatch.bundle())
	sandbox.Must(p, json.Unmarshal([]byte(output), &figures))
	results.set("Heap after 10,000 / 2,000 turns", "flat", "%.2f× (%.0f / %.0f kB)", figures.LateKB/figures.EarlyKB, figures.LateKB, figures.EarlyKB)
	results.set("A step with 2,000 / 200 messages", "10×", "%.1f× (%.2f / %.2f ms)", figures.LongMs/figures.ShortMs, figures.LongMs, figures.ShortMs)
}
