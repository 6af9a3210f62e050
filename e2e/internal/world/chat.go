//go:build e2e

package world

import (
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

// Chat is a conversation, with the test playing both the user and the model.
type Chat struct {
	host.Session
	// Decision is the user's answer to every permission prompt.
	Decision host.Decision

	t      testing.TB
	model  *model.Model
	traits host.Traits
}

// Turn is what one prompt led to.
type Turn struct {
	Requests []model.Request
	Asks     []host.Ask
}

// Last is the turn's last request to the model.
func (turn Turn) Last() model.Request { return turn.Requests[len(turn.Requests)-1] }

// Result is the newest tool result that the model was given.
func (turn Turn) Result() string { return turn.Last().Last("tool") }

// Open starts a conversation in dir, whose user approves each permission prompt once.
func (w *World) Open(t testing.TB, dir string) *Chat {
	t.Helper()
	return w.OpenWith(t, dir, host.Options{})
}

func (w *World) OpenWith(t testing.TB, dir string, options host.Options) *Chat {
	t.Helper()
	return &Chat{Session: w.Host().Open(t, dir, options), Decision: host.Once, t: t, model: w.Model, traits: w.Traits}
}

// Say sends a prompt and waits for the turn to end. The model plays the steps, then answers with text.
func (c *Chat) Say(prompt string, steps ...model.Step) Turn {
	c.t.Helper()
	var turn Turn
	before := len(c.model.Requests())
	c.model.Script(steps...)
	c.Prompt(c.t, prompt, func(ask host.Ask) host.Decision {
		turn.Asks = append(turn.Asks, ask)
		return c.Decision
	})
	turn.Requests = c.model.Requests()[before:]
	if len(turn.Requests) == 0 {
		c.t.Fatalf("the prompt %.80q did not reach the model", prompt)
	}
	if left := c.model.Unplayed(); left > 0 {
		c.t.Fatalf("the turn ended with %d steps unplayed, after the result %q", left, turn.Result())
	}
	return turn
}

// Use is a turn in which the model calls one tool.
func (c *Chat) Use(tool string, args sandbox.Object) Turn {
	c.t.Helper()
	return c.Say("Go on.", model.Call(tool, args))
}

// Compact has the host replace the conversation with a summary, and returns the requests that took.
func (c *Chat) Compact() []model.Request {
	c.t.Helper()
	if c.traits.NoCommands {
		return c.Overflow("Go on.").Requests[1:]
	}
	before := len(c.model.Requests())
	defer c.model.Override(summarize)()
	c.Session.Compact(c.t)
	return c.model.Requests()[before:]
}

// Overflow is a turn whose first step fills the context window, so that the host compacts before the second.
func (c *Chat) Overflow(prompt string) Turn {
	c.t.Helper()
	var requests atomic.Int32
	defer c.model.Override(func(request model.Request) model.Reply {
		if requests.Add(1) == 1 {
			return model.Reply{Tool: "pc_search", Args: sandbox.Object{"query": "unrelated"}, Full: true}
		}
		return summarize(request)
	})()
	return c.Say(prompt)
}

// AfterOverflow is the first turn from an Overflow on in which the plugin can add anything.
func (c *Chat) AfterOverflow(prompt string) Turn {
	c.t.Helper()
	if turn := c.Overflow(prompt); !c.traits.RecallsLate {
		return turn
	}
	return c.Say(prompt)
}

// Summary ends the text that Compact leaves of a conversation.
const Summary = "Work goes on."

var heading = regexp.MustCompile(`(?m)^#+ .*\n`)

// summarize fills in the form in the request, as a host may refuse a summary that lacks its headings.
func summarize(request model.Request) model.Reply {
	if len(request.Tools) == 0 && strings.Contains(request.Last("user"), "<state_snapshot>") {
		return model.Reply{Text: "<state_snapshot>" + Summary + "</state_snapshot>"}
	}
	headings := heading.FindAllString(request.Last("user"), -1)
	return model.Reply{Text: strings.Join(headings, "- Nothing.\n") + Summary}
}
