//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func storeOf(w *world.World) string { return w.Home.Path(".local", "state", "pcgen", "store", "v1") }

// waiting is the text of all prompts in the store.
func waiting(t *testing.T, w *world.World) string {
	t.Helper()
	return sandbox.ReadAll(t, filepath.Join(storeOf(w), "prompt-*"))
}

// Hosts exit or are killed during an outage. What they leave is sent by the next host, in any project, or by pcgen.
func TestFaultsThatOutlastTheHost(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Settings: map[string]string{"REQUEST_TIMEOUT_MS": "5000"}})
		dir, random := w.Project(t), rand.New(rand.NewPCG(*faultSeed, 1))
		var prompts []string
		for round := range max(1, *faultTurns/40) {
			exited, killed := fmt.Sprint("Exited ", round), fmt.Sprint("Killed ", round)
			prompts = append(prompts, exited, killed)
			w.Proxy.Down()
			w.Run(t, w.Home, dir, exited).OK(t)
			if fault := faults[random.IntN(len(faults))]; round > 0 {
				w.Proxy.Heal(t)
				fault.apply(w.Proxy)
			}
			w.Open(t, dir).Say(killed)
			sandbox.Until(t, "the prompt in the store", func() bool { return strings.Contains(waiting(t, w), killed) })
			w.Restart()
		}
		folder, err := os.Stat(storeOf(w))
		sandbox.Must(t, err)
		mustEqual(t, "the store's rights", folder.Mode().Perm(), 0o700)

		w.Proxy.Down()
		w.Proxy.Heal(t)
		w.Open(t, w.Project(t)).Say("In another project")
		sandbox.Until(t, "every prompt to be sent", func() bool { return waiting(t, w) == "" })
		scope, _ := shownScope(t, w, dir)
		for _, prompt := range prompts {
			mustEqual(t, "the Scope of "+prompt, w.Proxy.Await(t, proxy.Capture, prompt).Field("scope_id"), scope)
			mustEqual(t, "Sources of "+prompt, w.Proxy.Stored()[prompt], 1)
		}
	})
}

func TestWaitingPromptsAndTheCommands(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{})
	dir, other := w.Project(t), w.Project(t)
	w.Proxy.Down()
	w.Run(t, w.Home, dir, "Kept words").OK(t)
	w.Run(t, w.Home, other, "Dropped words").OK(t)
	mustHave(t, "doctor", w.Pcgen(t, dir, "doctor").Stdout, "prompts that wait on this machine for the Server: 2")
	w.Pcgen(t, other, "disable").OK(t)
	mustLack(t, "the store after disable", waiting(t, w)+journals(t, w), "Dropped words")
	quiet := w.Project(t)
	w.Run(t, w.Home, quiet, "Quiet words").OK(t)
	trustInClaude(t, w, quiet)
	sandbox.Write(t, filepath.Join(quiet, ".claude", "settings.json"), sandbox.JSON(object{"env": object{w.Prefix + "CAPTURE_PROMPTS": "false"}}))
	w.Proxy.Heal(t)
	for _, command := range [][]string{{"status"}, {"scope"}, {"recall", "words"}} {
		w.Pcgen(t, quiet, command...).OK(t)
	}
	mustLack(t, "the store after commands where capture is off", waiting(t, w)+journals(t, w), "Quiet words")
	w.Pcgen(t, dir, "scope").OK(t)
	mustEqual(t, "captures after pcgen scope", strings.Join(captures(w), "\n"), "Kept words")

	w.Proxy.Down()
	w.Run(t, w.Home, dir, "Last words").OK(t)
	mustHave(t, "the store", waiting(t, w), "Last words")
	w.Pcgen(t, dir, "uninstall", w.Target).OK(t)
	mustEqual(t, "the store after uninstall", waiting(t, w), "")
	mustHave(t, "the journals after uninstall", journals(t, w), "Kept words")
	mustLack(t, "the journals after uninstall", journals(t, w), "Last words")
}

func TestALongPromptDoesNotJamExtraction(t *testing.T) {
	t.Parallel()
	world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
		w := teamWorld(t, kind)
		chat := w.Open(t, w.Project(t))
		chat.Say(strings.Repeat("构建失败了。", 5000))
		chat.Say(strings.Repeat("\"quoted\"\n", 12_000))
		chat.Say("We decided that " + portDecision + ".")
		scope := w.Proxy.Await(t, proxy.Capture, portDecision).Field("scope_id")
		sandbox.Until(t, "the extraction to get through", func() bool {
			_, _ = w.Server.Try(t.Context(), "POST", proxy.Flush, object{"scope_id": scope}) // one that is too large fails, and the next takes less
			listed := w.Server.Call(t, "POST", proxy.List, object{"scope_id": scope})
			return strings.Contains(sandbox.JSON(listed), portDecision)
		})
	})
}
