//go:build e2e

package cost

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

const (
	// From the thirtieth step on, Gemini CLI asks its model whether it is in a loop.
	warmUpReads  = 5
	timedReads   = 21
	largeEntries = 5000
)

// largeScope is filled once for all hosts, as that takes minutes.
var largeScope string

// files times the reads of files that no entry is about.
func (p *pair) files(results *table) {
	p.with.Server.Remember(p, p.scope, "decision", "Do not reorder chunks.py")
	p.reads(results, "")
}

// large does the same in a large Memory.
func (p *pair) large(results *table) {
	if largeScope == "" {
		largeScope = p.with.Server.NewScope(p)
		p.with.Server.Remember(p, largeScope, "decision", "Do not reorder chunks.py")
		for n := range largeEntries - 1 {
			p.with.Server.Remember(p, largeScope, "decision", fmt.Sprintf("Keep src/part%d/module%d.py as small as it is", n%50, n))
		}
	}
	p.with.Pcgen(p, p.with.dir, "scope", "--bind", largeScope).OK(p)
	p.with.Pcgen(p, p.with.dir, "recall", "--file", "chunks.py").OK(p)
	p.reads(results, ", with 5,000 entries that name files")
	p.with.Pcgen(p, p.with.dir, "scope", "--unbind").OK(p)
}

func (p *pair) reads(results *table, memory string) {
	p.restart()
	own := p.hookTimes(p.with)
	added := own.median()
	if p.floor != nil { // Claude Code's time for a hook includes the tool's own
		added -= p.hookTimes(p.floor).median()
	}
	results.set("Added to a file read, in the host's process"+memory, "2 ms; Codex 5 ms; Gemini CLI 25 ms", "%.1f ms", added)
}

// hookTimes has the time in the plugin's hooks for each step that reads a file, whatever they spend it on.
func (p *pair) hookTimes(u *user) (times samples) {
	var steps []model.Step
	for n := range warmUpReads + timedReads + 1 {
		name := fmt.Sprintf("src/plain%d.py", n)
		if n == warmUpReads-1 {
			name = "src/chunks.py"
		}
		sandbox.Write(p, filepath.Join(u.dir, name), strings.Repeat("print('a line of ordinary length')\n", 50))
		steps = append(steps, u.Read(u.dir, name))
	}
	first := steps[0]
	steps[0] = func(request model.Request) model.Reply {
		for range 10 { // the list of the entries is made in the background
			u.Proxy.Settle(p)
			time.Sleep(100 * time.Millisecond)
		}
		return first(request)
	}
	u.Model.Reset()
	const prompt = "Look through the sources."
	if u.NoToolHooks {
		u.Model.Script(steps...)
		u.Run(p, u.Home, u.dir, prompt).OK(p)
	} else {
		u.Open(p, u.dir).Say(prompt, steps...)
	}
	requests, hooks := u.Model.Requests()[warmUpReads:], u.stopwatch.read(p).Hooks
	if u == p.with && !strings.Contains(requests[0].Text(), "Do not reorder chunks.py") {
		p.Fatal("the file with an entry was not given it")
	}
	for at := range timedReads {
		times = append(times, covered(between(requests[at].At, requests[at+1].At), hooks))
	}
	return times
}
