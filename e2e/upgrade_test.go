//go:build e2e

package e2e

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
	"pcgen/internal/releasetest"
)

// releasedWorld has a release's home as the release left it, and today's pcgen.
// It returns the Scope of the bound project, which knows tabsDecision.
func releasedWorld(t *testing.T, kind host.Kind, release releasetest.Release) (*world.World, string) {
	t.Helper()
	w := world.New(t, kind, world.Options{NoSetup: true})
	scope := newScopeWith(t, w, tabsDecision)
	release.Unpack(t, w.Home.Dir, releasetest.BoundServer, w.Proxy.URL, releasetest.BoundScope, scope)
	w.Home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = w.Proxy.URL
	for _, other := range host.Kinds {
		w.Home.Env[other.Prefix+"AUTHORIZATION"] = w.Server.Authorization
	}
	return w, scope
}

func newScopeWith(t *testing.T, w *world.World, decision string) string {
	t.Helper()
	scope := w.Server.NewScope(t)
	w.Server.Call(t, http.MethodPost, "/v1/memory/remember", object{"scope_id": scope, "kind": "decision", "text": decision})
	return scope
}

// liveFacts describes what needs the real host and the Server, after the program has brought the home up to date.
func liveFacts(t *testing.T, w *world.World, program string) (facts releasetest.Facts) {
	t.Helper()
	dir := w.Home.Path(releasetest.BoundProject)
	run := func(args ...string) (string, int) {
		result := w.Home.Run(t, dir, program, args...)
		if args[0] == "doctor" && result.Code != 0 {
			t.Log(result.Stdout)
		}
		return result.Stdout, result.Code
	}
	for _, target := range []string{"opencode", "claude-code"} {
		if target != w.Target { // its program is not on this PATH
			w.Home.Run(t, dir, program, "uninstall", target).OK(t)
		}
	}
	for _, line := range []string{
		"setup " + w.Target + " --json", "doctor --json", "scope --json", "recall indentation style",
		"diff installed server --json", "scope --bind scp_absent",
	} {
		facts = append(facts, releasetest.Run(run, line)...)
	}
	turn := w.Open(t, dir).Say(tabsQuestion)
	mustHave(t, "the recall after setup", recalled(turn), tabsDecision)
	mustEqual(t, "the policy's header", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Header.Get("X-Team"), "red")
	for _, tool := range turn.Last().Tools {
		if strings.Contains(tool.Name, "pc_") || strings.Contains(tool.Name, "advis") {
			facts = append(facts, "the model is offered "+tool.Name)
		}
	}
	return facts
}

func eachReleasedWorld(t *testing.T, scenario func(t *testing.T, release releasetest.Release, w *world.World, boundScope string)) {
	t.Parallel()
	releasetest.Each(t, func(t *testing.T, release releasetest.Release) {
		world.EachOf(t, []host.Kind{host.OpenCode1, host.OpenCode2, host.ClaudeCode}, func(t *testing.T, kind host.Kind) {
			w, scope := releasedWorld(t, kind, release)
			scenario(t, release, w, scope)
		})
	})
}

func TestAReleasedHomeIsUpgraded(t *testing.T) {
	eachReleasedWorld(t, func(t *testing.T, release releasetest.Release, w *world.World, _ string) {
		release.Check(t, w.Name, liveFacts(t, w, "pcgen"))
	})
}

func TestMemoryUnderAReleasedIdIsStillFound(t *testing.T) {
	t.Parallel()
	releasetest.Each(t, func(t *testing.T, release releasetest.Release) {
		w, _ := releasedWorld(t, host.ClaudeCode, release)
		dirs := []string{w.Home.Folder(t, "notes"), w.Home.Clone(t, strings.Replace(world.Remote(), "https://git.test", "ssh://git@git.test:2222", 1))}
		for _, dir := range dirs {
			remember(t, w, dir, tabsDecision)
		}
		w.Restart()
		w.Pcgen(t, w.Home.Dir, "setup", w.Target).OK(t)
		for _, dir := range dirs {
			mustHave(t, "the recall in "+dir, recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
		}
	})
}

func TestAReleasedPluginObeysTodaysCommands(t *testing.T) {
	eachReleasedWorld(t, func(t *testing.T, _ releasetest.Release, w *world.World, boundScope string) {
		bound := w.Home.Path(releasetest.BoundProject)
		block := strings.TrimSpace(w.Pcgen(t, bound, "recall", tabsQuestion).OK(t).Stdout)
		mustHave(t, "what pcgen recall prints", block, tabsDecision)
		mustEqual(t, "the policy's header from pcgen recall", w.Proxy.Await(t, proxy.Recall, tabsQuestion).Header.Get("X-Team"), "red")
		mustHave(t, "what the model is given", recalled(w.Open(t, bound).Say(tabsQuestion)), tabsDecision)
		mustEqual(t, "the bound Scope", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Field("scope_id"), boundScope)

		team := newScopeWith(t, w, portDecision)
		for name, dir := range map[string]string{
			"a disabled project": w.Home.Path(releasetest.DisabledProject),
			"a disabled folder":  w.Home.Path(releasetest.DisabledFolder),
			"a host in Unicode":  w.Home.Clone(t, "https://bücher.example/a/b.git"),
		} {
			w.Pcgen(t, dir, "enable").OK(t)
			w.Pcgen(t, dir, "scope", "--bind", team).OK(t)
			chat := w.Open(t, dir)
			capturedIn := func(prompt string) string {
				chat.Say(prompt)
				return w.Proxy.Await(t, proxy.Capture, prompt).Field("scope_id")
			}
			mustEqual(t, name+": the Scope after --bind", capturedIn("Bound words in "+name), team)
			w.Pcgen(t, dir, "disable").OK(t)
			chat.Say("Private words")
			w.Pcgen(t, dir, "enable").OK(t)
			// Captures are sent in order, so the private one would have arrived before this.
			mustEqual(t, name+": the Scope after enable", capturedIn("Public words in "+name), team)
			if slices.ContainsFunc(w.Proxy.Seen("/"), func(e proxy.Exchange) bool { return strings.Contains(e.Body, "Private") }) {
				t.Fatalf("%s: a prompt from while memory was off reached the Server", name)
			}
		}
	})
}

func TestSetupTellsTheTruthOfAReleasedAdvisor(t *testing.T) {
	t.Parallel()
	releasetest.Each(t, func(t *testing.T, release releasetest.Release) {
		w, _ := releasedWorld(t, host.ClaudeCode, release)
		sandbox.Must(t, os.RemoveAll(w.Home.Path(".local", "state")))
		check := func(when, says string) {
			mustHave(t, "setup "+when, w.Pcgen(t, w.Home.Dir, "setup", w.Target).OK(t).Stdout, "Advisor  "+says)
			mustEqual(t, "advise is offered "+when, w.Open(t, w.Project(t)).Say("Go on.").Last().Offers("advise"), says == "On")
		}
		check("without the state", "Off")
		for option, says := range map[string]string{"claudetto": "On", "Claudetto": "Off"} {
			w.Restart()
			sandbox.Write(t, w.Home.Path(".claude", "settings.json"), sandbox.JSON(object{
				"model": "sonnet", "permissions": object{"defaultMode": "default"},
				"pluginConfigs": object{"pcgen@skills-dir": object{"options": object{"advisor": option}}},
			}))
			check("with the user's option "+option, says)
		}
	})
}
