//go:build e2e

package e2e

import (
	"net/http"
	"os"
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
		mustHave(t, "pcgen recall before setup", w.Pcgen(t, dirs[0], "recall", tabsQuestion).OK(t).Stdout, tabsDecision)
		w.Pcgen(t, w.Home.Dir, "setup", w.Target).OK(t)
		for _, dir := range dirs {
			mustHave(t, "the recall in "+dir, recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
		}
	})
}

func TestWhatAReleaseChoseHoldsAfterSetup(t *testing.T) {
	t.Parallel()
	releasetest.Each(t, func(t *testing.T, release releasetest.Release) {
		w, boundScope := releasedWorld(t, host.ClaudeCode, release)
		w.Pcgen(t, w.Home.Dir, "setup", w.Target).OK(t)
		w.Proxy.Forget()
		for _, off := range []string{releasetest.DisabledProject, releasetest.DisabledFolder} {
			w.Run(t, w.Home, w.Home.Path(off), "Private words").OK(t)
		}
		mustEqual(t, "requests from what the release had disabled", len(w.Proxy.Seen("/v1/")), 0)
		w.Run(t, w.Home, w.Home.Path(releasetest.BoundProject), tabsQuestion).OK(t)
		mustEqual(t, "the bound Scope", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Field("scope_id"), boundScope)
	})
}

// The last release's own program makes this home, and its plugin runs in it until setup.
func TestTheLastReleasesProjectsAreKept(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{NoSetup: true, Settings: world.Learns})
	released := func(dir string, args ...string) {
		w.Home.Run(t, dir, sandbox.Pinned(t, "released/pcgen"), args...).OK(t)
	}
	released(w.Home.Dir, "setup", w.Target, "--server-url", w.Proxy.URL)
	local, clients, diary := w.Home.Folder(t, "local"), w.Home.Folder(t, "clients"), w.Home.Folder(t, "diary")
	w.Home.Git(t, local, "init")
	released(local, "memory", "add", tabsDecision)
	released(clients, "disable")
	// That release saved a copy of each choice under the first release's name, which has the capitals.
	bound, off := w.Home.Clone(t, strings.Replace(world.Remote(), "api", "API", 1)), w.Project(t)
	released(bound, "scope", "--bind", newScopeWith(t, w, portDecision))
	released(bound, "disable")

	mustHave(t, "status", w.Pcgen(t, local, "status").OK(t).Stdout, "claude-code is outdated")
	w.Pcgen(t, off, "disable").OK(t)
	refused := w.Pcgen(t, diary, "disable")
	mustEqual(t, "the exit code of a disable that a move would undo", refused.Code, 1)
	mustHave(t, "its remedy", refused.Stderr, "pcgen setup claude-code")
	w.Proxy.Forget()
	w.Run(t, w.Home, off, "Private words").OK(t)

	w.Pcgen(t, w.Home.Dir, "setup", w.Target).OK(t)
	for _, dir := range []string{clients, diary, bound} {
		sandbox.Must(t, os.Rename(dir, dir+"-moved"))
		w.Run(t, w.Home, dir+"-moved", "Private words").OK(t)
	}
	mustEqual(t, "recall requests", len(w.Proxy.Seen(proxy.Recall)), 0)
	mustHave(t, "status after setup", w.Pcgen(t, local, "status").OK(t).Stdout, "claude-code is set up", "Learning off, until you choose")
	mustHave(t, "recall in a repository without a remote", recalled(w.Open(t, local).Say(tabsQuestion)), tabsDecision)
	w.Pcgen(t, bound+"-moved", "enable").OK(t)
	mustHave(t, "recall in the bound project", w.Pcgen(t, bound+"-moved", "recall", portQuestion).OK(t).Stdout, portDecision)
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
