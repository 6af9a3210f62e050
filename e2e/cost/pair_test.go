//go:build e2e

package cost

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

var topics = strings.Fields("billing gateway indexing logging migrations onboarding payments queues releases storage")

func decision(topic string) string {
	return "For " + topic + " we keep one owner, written steps and a weekly check, because handovers were lost before"
}

// user is one machine with a project and a conversation in it.
type user struct {
	*world.World
	dir  string
	chat *world.Chat
}

// pair is the same host twice, with the plugin at its default settings and without it.
type pair struct {
	*testing.B
	with, without *user
	stopwatch     stopwatch
	scope         string
	prompts       int
}

func newPair(b *testing.B, kind host.Kind) *pair {
	s := world.DefaultServer(b)
	with := world.New(b, kind, world.Options{Server: s, Settings: world.DefaultLimits})
	without := world.New(b, kind, world.Options{Server: s, NoSetup: true})
	p := &pair{B: b, with: &user{World: with, dir: with.Project(b)}, without: &user{World: without, dir: without.Project(b)}}
	p.stopwatch = stopwatches[kind.Target](b, with)

	// These turns also fill each host's caches on disk.
	p.open(p.without)
	p.without.chat.Say("Hello.")
	p.open(p.with)
	p.with.chat.Say("Hello.")
	p.scope = with.Proxy.Await(b, proxy.Capture, "Hello.").Field("scope_id")
	for _, topic := range topics {
		s.Call(b, http.MethodPost, "/v1/memory/remember", sandbox.Object{"scope_id": p.scope, "kind": "decision", "text": decision(topic)})
	}
	return p
}

func (p *pair) open(u *user) { u.chat = u.Open(p, u.dir) }

// nextPrompt is one that no turn has had, and that recalls the decision on its topic.
func (p *pair) nextPrompt() (prompt, topic string) {
	p.prompts++
	topic = topics[p.prompts%len(topics)]
	return fmt.Sprintf("%s? #%d.", topic, p.prompts), topic
}

// say returns the time from the prompt to the model's request, and that request.
func (u *user) say(prompt string) (span, model.Request) {
	u.Model.Reset()
	start := time.Now()
	request := u.chat.Say(prompt).Requests[0]
	return between(start, request.At), request
}

// both adds a pair to c. Who goes first alternates, so that a drift in the machine's speed meets both alike.
func (p *pair) both(c *comparison, work func(*user) span) {
	order := []*user{p.with, p.without}
	if len(c.with)%2 == 1 {
		order = []*user{p.without, p.with}
	}
	took := map[*user]span{}
	for _, u := range order {
		// A host goes on working after a turn, and must not be charged to the other.
		time.Sleep(30 * time.Millisecond)
		took[u] = work(u)
	}
	c.with, c.without = append(c.with, took[p.with]), append(c.without, took[p.without])
}
