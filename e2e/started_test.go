//go:build e2e

package e2e

import (
	"os"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestTheCopyOfPcgenWorksAloneAndMayBeMissing(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachOf(t, []host.Kind{host.Codex, host.GeminiCLI}, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{HomeName: `Zoë's "new" $home`})
		dir := w.Project(t)
		w.Pcgen(t, dir, "memory", "add", tabsDecision).OK(t)

		// As after "go run".
		sandbox.Must(t, os.Remove(w.Home.Program("pcgen")))
		mustHave(t, "recall", recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
		w.Proxy.Await(t, proxy.Capture, tabsQuestion)
		w.Restart()
		w.Home.Link(t, "pcgen", world.Binary(t))

		program := w.Program(t)
		sandbox.Write(t, program, "#!/bin/sh\nexit 2\n")
		mustEqual(t, "recall from a program that crashes", recalled(w.Open(t, dir).Say(tabsQuestion)), "")
		w.Restart()
		sandbox.Must(t, os.Remove(program))
		mustEqual(t, "recall from a missing program", recalled(w.Open(t, dir).Say(tabsQuestion)), "")
		mustHave(t, "doctor", w.Pcgen(t, dir, "doctor", w.Target).Stdout, "pcgen setup "+w.Target)

		w.Pcgen(t, dir, "setup", w.Target).OK(t)
		w.Program(t)
		w.Pcgen(t, dir, "uninstall", w.Target).OK(t)
		_, err := os.Stat(program)
		mustEqual(t, "the copy is gone after uninstall", os.IsNotExist(err), true)
		w.Pcgen(t, dir, "rollback", w.Target).OK(t)
		w.Program(t)
	})
}
