//go:build e2e

package terminal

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

// severalPrompts is how many make the learner read a conversation at the end of a turn.
const severalPrompts = 10

func (u user) saySeveral() {
	u.t.Helper()
	for turn := range severalPrompts {
		u.mustNotHaveAsked("before several prompts")
		done := fmt.Sprint("Finished turn ", turn)
		u.Model.Script(model.Say(done))
		u.enter(fmt.Sprint("Please look at module ", turn))
		u.await(done)
	}
}

// quit leaves the pane empty, for another program.
func (u user) quit() {
	u.t.Helper()
	u.tmux("set", "-g", "remain-on-exit", "on")
	u.enter(manners[u.Target].quit)
	sandbox.Until(u.t, "the exit", func() bool { return strings.TrimSpace(u.tmux("display-message", "-p", "#{pane_dead}")) == "1" })
	u.stopService()
}

func (u user) mustNotHaveAsked(when string) {
	u.t.Helper()
	if made := len(u.Model.Readings()); made > 0 {
		u.t.Fatalf("the learner made %d requests %s", made, when)
	}
}

func TestAHungLearnerDoesNotHoldTheExit(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, kinds, func(t *testing.T, kind host.Kind) {
		u := start(t, kind, world.Remote(), world.Learns)
		u.Model.Learner(model.Hang)
		u.saySeveral()
		sandbox.Until(t, "the learner's request", func() bool { return len(u.Model.Readings()) > 0 })
		u.Model.Script(model.Say("Still here."))
		u.enter("Go on")
		u.await("Still here.")

		u.quit()
		sandbox.Until(t, "the end of all but tmux", func() bool { return len(u.Home.Running()) == 1 })
		<-u.Model.Readings()[0].Closed
		if took := time.Since(u.Model.Readings()[0].At); took > 50*time.Second {
			t.Errorf("the request lasted %v, so it was its own deadline that ended it", took)
		}
		if parent, isParent := u.Open(t, u.dir).Session.(host.Parent); isParent && parent.Stored(t) != 2 {
			t.Errorf("the host has %d sessions, and the person opened two", parent.Stored(t))
		}
	})
}

func TestARefusedLearnerDoesNotTryAgain(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, kinds, func(t *testing.T, kind host.Kind) {
		u := start(t, kind, world.Remote(), world.Learns)
		u.Model.Learner(func(model.Request) model.Reply { return model.Reply{Status: http.StatusTooManyRequests} })
		u.saySeveral()
		sandbox.Until(t, "the learner's request", func() bool { return len(u.Model.Readings()) > 0 })
		time.Sleep(20 * time.Second) // The hosts' own retries would have begun.
		if sent := len(u.Model.Readings()); sent != 1+u.SideRetries {
			t.Errorf("the request was sent %d times", sent)
		}
	})
}

// Without a terminal, a host would know the run for a one-shot even if pcgen did not read its arguments.
func TestAOneShotRunInATerminalDoesNotLearn(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, kinds, func(t *testing.T, kind host.Kind) {
		u := start(t, kind, world.Remote(), world.Learns)
		u.Model.Learner(model.Finds())
		u.enter(question)
		u.Proxy.Await(t, proxy.Capture, question)
		u.await("Done.")
		u.quit()

		u.Model.Script(func(model.Request) model.Reply { time.Sleep(5 * time.Second); return model.Reply{Text: "Ran once."} })
		u.tmux("respawn-pane", "echo; "+manners[u.Target].once+" Go")
		u.await("Ran once.")
		time.Sleep(5 * time.Second) // OpenCode's service is still there.
		u.mustNotHaveAsked("in a one-shot run")

		u.tmux("respawn-pane", "-k", manners[u.Target].program)
		u.await(manners[u.Target].ready)
		u.press("End", "End")
		u.enter("Go on")
		u.await("Done.")
		sandbox.Until(t, "the trial and a reading", func() bool { return len(u.Model.Readings()) > model.TrialRequests })
		u.quit()
	})
}
