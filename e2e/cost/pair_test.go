//go:build e2e

package cost

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/score"
	"pcgen/e2e/internal/world"
)

var topics = strings.Fields("alder birch cedar fir hazel juniper larch maple rowan willow")

func note(topic string) string {
	return "The " + topic + " module has one owner, written steps and a weekly check, because handovers were lost before"
}

// user is one machine with a project and a conversation in it.
type user struct {
	*world.World
	dir  string
	chat *world.Chat
	// stopwatch is nil without a plugin.
	stopwatch stopwatch
}

// pair is the same host twice, with the plugin at its default settings and without it.
type pair struct {
	*testing.B
	with, without *user
	// floor is a third, with hooks that do nothing. Only Claude Code has one, since only there a hook itself is slow.
	floor *user
	// fullFloor is there while a part compares with it.
	fullFloor *user
	scope     string
	prompts   int
}

func newPair(b *testing.B, kind host.Kind) *pair {
	s := world.DefaultServer(b)
	with := world.New(b, kind, world.Options{Server: s, Settings: world.Defaults})
	without := world.New(b, kind, world.Options{Server: s, NoSetup: true})
	p := &pair{B: b, with: &user{World: with, dir: with.Project(b)}, without: &user{World: without, dir: without.Project(b)}}
	p.with.stopwatch = stopwatches[kind.Target](b, with)
	if kind.Target == host.ClaudeCode.Target {
		floor := world.New(b, kind, world.Options{Server: s})
		p.floor = &user{World: floor, dir: floor.Project(b), stopwatch: claudeLog{floor}}
		p.floor.runScript(b, "floor-module.ts", p.floor.stopwatch.bundle())
	}

	// These turns also fill each host's caches on disk.
	for _, u := range p.users() {
		p.open(u)
		u.chat.Say("Hello.")
	}
	p.scope = with.Proxy.Await(b, proxy.Capture, "Hello.").Field("scope_id")
	for _, topic := range topics {
		s.Remember(b, p.scope, "agent-note", note(topic))
	}
	// Newer entries fill the briefing, so that only recall can give the notes.
	for _, entry := range score.Padding() {
		s.Remember(b, p.scope, "decision", entry.Text)
	}
	return p
}

func (p *pair) users() []*user {
	return slices.DeleteFunc([]*user{p.with, p.without, p.floor, p.fullFloor}, func(u *user) bool { return u == nil })
}

// script is the path of a file of this folder.
func script(name string) string { return filepath.Join(sandbox.Root(), "e2e", "cost", name) }

// runScript runs a file of this folder under Bun, and returns what it printed.
func (u *user) runScript(t testing.TB, name string, args ...string) string {
	t.Helper()
	return u.Home.Run(t, u.dir, sandbox.Pinned(t, "node_modules/.bin/bun"), append([]string{script(name)}, args...)...).OK(t).Stdout
}

func (p *pair) open(u *user) { u.chat = u.Open(p, u.dir) }

func (p *pair) openAll() {
	for _, u := range p.users() {
		p.open(u)
	}
}

func (p *pair) restart() {
	for _, u := range p.users() {
		u.Restart()
	}
}

// nextPrompt is one that no turn has had, and that recalls the note on its topic.
func (p *pair) nextPrompt() (prompt, topic string) {
	p.prompts++
	topic = topics[p.prompts%len(topics)]
	return fmt.Sprintf("Before we go on with task %d, remind me who looks after %s these days?", p.prompts, topic), topic
}

// say returns the time from the prompt to the model's request, and that request.
func (u *user) say(prompt string) (span, model.Request) {
	u.Model.Reset()
	start := time.Now()
	request := u.chat.Say(prompt).Requests[0]
	return between(start, request.At), request
}

// round has each user do the work once. They take turns to go first, so that a drift in the machine's speed meets all alike.
func (p *pair) round(c *comparison, work func(*user) span) {
	users := p.users()
	first := len(c.with) % len(users)
	took := map[*user]span{}
	for _, u := range slices.Concat(users[first:], users[:first]) {
		p.rest()
		took[u] = work(u)
	}
	c.with, c.without = append(c.with, took[p.with]), append(c.without, took[p.without])
	if p.floor != nil {
		c.floor = append(c.floor, took[p.floor])
	}
	if p.fullFloor != nil {
		c.fullFloor = append(c.fullFloor, took[p.fullFloor])
	}
}

// rest comes before all that is timed. A host goes on working after a turn, and that must not be charged to what follows.
func (p *pair) rest() {
	for range 2 {
		p.with.Proxy.Settle(p)
		time.Sleep(30 * time.Millisecond)
	}
}

// resend times a turn's requests without a host. They are sent at once, as the plugin sends them.
func (p *pair) resend(requests ...proxy.Exchange) float64 {
	p.rest()
	var group sync.WaitGroup
	failures, start := make([]error, len(requests)), time.Now()
	for at, request := range requests {
		group.Go(func() {
			_, failures[at] = sandbox.API{URL: p.with.Proxy.URL}.Try(p.Context(), request.Method, request.Path, json.RawMessage(request.Body))
		})
	}
	group.Wait()
	sandbox.Must(p, errors.Join(failures...))
	return between(start, time.Now()).length()
}
