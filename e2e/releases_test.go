//go:build e2e

package e2e

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

var releases = flag.String("releases", "", "older Server releases for TestServerReleases, as installed by make test-servers")

// A plugin generated from each release's own contract, with the one default policy.
func TestServerReleases(t *testing.T) {
	t.Parallel()
	for release := range strings.FieldsSeq(*releases) {
		t.Run(release, func(t *testing.T) {
			s := server.Start(t, server.Options{Release: release, Model: true})
			world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) { checkRelease(t, kind, s) })
			t.Run("commands", func(t *testing.T) { checkCommands(t, s) })
			t.Run("embedded-contract", func(t *testing.T) { checkDrift(t, s) })
		})
	}
	t.Run("pinned", func(t *testing.T) {
		world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) { checkRelease(t, kind, world.Server(t)) })
	})
}

func checkRelease(t *testing.T, kind host.Kind, s *server.Server) {
	w := world.New(t, kind, world.Options{Server: s, Setup: []string{"--from-server"}})
	u := newToolUser(t, w)
	recall := func() string { return recalled(w.Open(t, u.otherClone).Say(tabsQuestion)) }

	u.use("pc_remember", tabsMemory)
	mustHave(t, "recall in another clone", recall(), tabsDecision)
	mustEqual(t, "recall in another project", recalled(w.Open(t, w.Project(t)).Say(tabsQuestion)), "")
	mustEqual(t, "the status of a capture", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Status, 202)
	// The Server's own threshold passes this prompt over, and no release may save a text twice.
	u.chat.Use("pc_remember", object{"kind": "decision", "text": tabsDecision, "when": "whitespace, reformat, lint"})
	const chatty = "Before I reformat these twelve files tonight, remind me about indentation rules for makefile recipes"
	mustHave(t, "recall for a longer prompt", w.Pcgen(t, u.otherClone, "recall", chatty).OK(t).Stdout, tabsDecision)
	u.mustGive("pc_search", object{"query": chatty}, tabsDecision)
	mustEqual(t, "entries", strings.Count(sandbox.JSON(u.use("pc_memory_list", object{})), tabsDecision), 1)
	briefing := func() string {
		w.Home.Env[w.Prefix+"BRIEF_BYTES"] = ""
		defer func() { w.Home.Env[w.Prefix+"BRIEF_BYTES"] = "0" }()
		return w.Pcgen(t, u.otherClone, "recall", "--brief").OK(t).Stdout
	}
	mustHave(t, "the briefing", briefing(), "- [decision] "+tabsDecision)
	u.mustGive("pc_prepare_context", object{"query": tabsQuestion}, tabsDecision)

	args := u.address()
	current := only(w, "pc_memory_get", args)
	delete(current, "revision")
	got := u.result("pc_memory_get", current)
	mustHave(t, "the entry", sandbox.JSON(got), tabsDecision)
	args["etag"], args["kind"], args["text"] = got["etag"], "decision", revisedDecision
	revised := sandbox.JSON(u.use("pc_memory_revise", only(w, "pc_memory_revise", args)))
	mustHave(t, "the revised entry", revised, `"when":"whitespace, reformat, lint"`)
	mustLack(t, "the results", revised+sandbox.JSON(got), "pcgen1_")
	mustHave(t, "recall after the revision", recall(), revisedDecision)

	u.use("pc_memory_retire", only(w, "pc_memory_retire", u.address()))
	mustEqual(t, "recall after the retirement", recall(), "")
	if w.Model.Requests()[0].Offers("pc_memory_state") {
		u.mustGive("pc_memory_state", only(w, "pc_memory_state", args), "forgotten")
	}
	u.otherTools()
	mustHave(t, "the briefing", briefing(), "- [handoff ", "Objective: ")
	mustLack(t, "the notices", strings.Join(w.Host().Notices(), "\n"), "pcgen doctor")
	t.Logf("%d tools work", len(u.used))
}

// checkCommands expects each command to work, or else to say that the release lacks it.
func checkCommands(t *testing.T, s *server.Server) {
	w := world.New(t, host.ClaudeCode, world.Options{Server: s, Settings: world.Briefed, Setup: []string{"--from-server"}})
	p := person{t, w.Home, w.Proxy, w.Project(t)}
	p.checkEntries()
	id := p.add(tabsDecision)
	for _, args := range [][]string{{"pin", id}, {"forget", id}, {"restore", id}, {"prompts"}, {"handoffs"}, {"export"}} {
		if ran := p.run(append([]string{"memory"}, args...)...); ran.Code != 0 {
			mustHave(t, args[0], ran.Stderr, "under this policy, cannot ")
			t.Logf("this release lacks %s", args[0])
		}
	}
	old := p.add(oldWatcher)
	mustHave(t, "a replacement", p.memory("add", newWatcher, "--replaces", old), "Forgot")
	mustLack(t, "the entries after it", p.entries(), oldWatcher)
	p.run("status").OK(t)
	p.checkCandidates(s)
	if w.Open(t, p.dir).Say("Hello.").Last().Offers("pc_handoff") {
		checkBranches(t, w)
	}
}

// checkDrift meets an older Server with the plugin for the newest: memory goes on, and the user is told once.
func checkDrift(t *testing.T, s *server.Server) {
	w := world.New(t, host.OpenCode2, world.Options{Server: s})
	chat := w.Open(t, projectThatKnows(t, w, tabsDecision))
	list := model.Call("pc_review_list", object{})
	mustHave(t, "a moved tool's result", chat.Say("Go on.", list, list).Result(), "unknown_route")
	mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
	mustEqual(t, "the status of a capture", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Status, 202)
	sandbox.Until(t, "the notice of recall", func() bool { return strings.Contains(strings.Join(w.Host().Notices(), "\n"), tabsDecision) })
	mustEqual(t, "notices that name the doctor", strings.Count(strings.Join(w.Host().Notices(), "\n"), "pcgen doctor"), 1)
	dir := w.Project(t)
	w.Pcgen(t, dir, "memory", "add", tabsDecision).OK(t)
	world.SeedLessons(t, w.Home, dir, object{"id": "a1", "text": newWatcher})
	mustHave(t, "a review without the Candidates' route", w.Pcgen(t, dir, "review").OK(t).Stderr, "list Candidates", "--from-server")
	mustHave(t, "a lesson that is kept there", w.Pcgen(t, dir, "review", "--keep", "all").OK(t).Stdout, "Kept for the project")
}

// address searches for the entry, and returns all that a release might want to name it by.
func (u toolUser) address() object {
	u.t.Helper()
	hit := sandbox.Get(u.use("pc_search", object{"query": "indentation"}), "hits", 0)
	if citation := sandbox.Get(hit, "citation"); citation != nil {
		return object{"citation": citation}
	}
	memory := sandbox.Get(hit, "memory")
	return object{
		"artifact":      sandbox.Get(memory, "artifact"),
		"artifact_id":   sandbox.Get(memory, "artifact", "artifact_id"),
		"revision":      sandbox.Get(memory, "artifact", "revision"),
		"state_version": sandbox.Get(memory, "state_version"),
	}
}

// only keeps the arguments that a tool's schema shows, as a model would.
func only(w *world.World, name string, args object) object {
	tools := w.Model.Requests()[0].Tools
	var schema object
	if at := slices.IndexFunc(tools, func(tool model.Tool) bool { return tool.Name == name }); at >= 0 {
		_ = json.Unmarshal(tools[at].Schema, &schema) // The model has decoded it once already.
	}
	kept := maps.Clone(args)
	maps.DeleteFunc(kept, func(arg string, _ any) bool { return sandbox.Get(schema, "properties", arg) == nil })
	return kept
}
