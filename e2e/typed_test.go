//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func sent(w *world.World) string { return sandbox.JSON(w.Proxy.Seen("/")) }

func TestAddedAndPrivateTextStaysOnTheMachine(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, tabsDecision)
		chat := w.OpenWith(t, dir, host.Options{Agent: w.PlanAgent})
		const selection = "<ide_selection>The user selected lines 1 to 2 from /srv/payroll.ts:\nconst bonus = 7;\n</ide_selection>\n"
		turn := chat.Say(selection + "<private>the salary is 91,000</private> " + tabsQuestion)
		mustHave(t, "the model's prompt", turn.Last().Text(), "const bonus", "91,000")
		mustHave(t, "recall", recalled(turn), tabsDecision)
		w.Proxy.Await(t, proxy.Capture, `"content":"`+tabsQuestion+`"`)

		const mention = "why is there an ide_selection tag, as in <ide_selection>, in my prompts?"
		chat.Say(mention)
		w.Proxy.Await(t, proxy.Capture, mention)
		failed := chat.Use("pc_remember", object{"kind": "decision", "text": "Note that the salary is 91,000"})
		mustHave(t, "a save that repeats the private part", failed.Result(), "secret_detected")
		mustLack(t, "what the Server was sent", sent(w), "bonus", "payroll", "91,000", "salary", "system-reminder", w.Home.Dir)
	})
}

func TestAPromptFromWhileMemoryWasOffIsNeverAQuery(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, tabsDecision)
		chat := w.Open(t, dir)
		chat.Say(portQuestion)
		w.Pcgen(t, dir, "disable").OK(t)
		chat.Say("The merger closes in March")
		w.Pcgen(t, dir, "enable").OK(t)
		w.Restart()
		w.Proxy.Forget()
		w.OpenWith(t, dir, host.Options{Resume: chat.ID()}).Say("Continue.")
		w.Proxy.Await(t, proxy.Recall, "Continue.")
		if !w.StartsPcgen {
			w.Proxy.Await(t, proxy.Recall, portQuestion)
		}
		mustLack(t, "what the Server was sent", sent(w), "merger")
	})
}

func TestAnotherProgramOnThePortIsSentNothing(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Settings: map[string]string{"AUTHORIZATION": "Bearer " + world.Token}})
		w.Proxy.Replace(t, proxy.WebApp)
		dir := w.Project(t)
		ran := w.Run(t, w.Home, dir, tabsQuestion).OK(t)
		mustEqual(t, "a headless run says so", strings.Contains(ran.Stderr, "not a PowerContext Server"), kind.HasStderr)
		for _, args := range [][]string{{"recall", tabsQuestion}, {"contract", "pull", "--from-server"}} {
			mustHave(t, "pcgen "+args[0], w.Pcgen(t, dir, args...).Stderr, "is not a PowerContext Server")
		}
		mustEqual(t, "requests to other routes than the health route", w.Proxy.Count("/"), 0)
		mustLack(t, "what it was sent", sent(w), world.Token)
	})
}
