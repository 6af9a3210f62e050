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
	for _, release := range strings.Fields(*releases) {
		t.Run(release, func(t *testing.T) { checkRelease(t, server.Start(t, server.Options{Release: release})) })
	}
	t.Run("pinned", func(t *testing.T) { checkRelease(t, world.DefaultServer(t)) })
}

func checkRelease(t *testing.T, s *server.Server) {
	w := world.New(t, host.OpenCode2, world.Options{Server: s, Setup: []string{"--from-server"}})
	remote := world.Remote()
	chat := w.Open(t, w.Home.Clone(t, remote))
	other := w.Home.Clone(t, remote)
	recall := func() string { return recalled(w.Open(t, other).Say(tabsQuestion)) }

	succeeded(t, chat.Use("pc_remember", tabsMemory))
	mustHave(t, "recall in another clone", recall(), tabsDecision)
	mustEqual(t, "recall in another project", recalled(w.Open(t, w.Project(t)).Say(tabsQuestion)), "")
	mustEqual(t, "the status of a capture", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Status, 202)
	mustHave(t, "the list", sandbox.JSON(succeeded(t, chat.Use("pc_memory_list", object{}))), tabsDecision)

	args := address(t, chat)
	got := succeeded(t, chat.Use("pc_memory_get", only(w, "pc_memory_get", args)))
	mustHave(t, "the entry", sandbox.JSON(got), tabsDecision)
	args["etag"], args["kind"], args["text"] = got["etag"], "decision", revisedDecision
	succeeded(t, chat.Use("pc_memory_revise", only(w, "pc_memory_revise", args)))
	mustHave(t, "recall after the revision", recall(), revisedDecision)

	succeeded(t, chat.Use("pc_memory_retire", only(w, "pc_memory_retire", address(t, chat))))
	mustEqual(t, "recall after the retirement", recall(), "")
	t.Logf("%d tools", len(ours(w.Model.Requests()[0])))
}

// address searches for the entry, and returns all that a release might want to name it by.
func address(t *testing.T, chat *world.Chat) object {
	t.Helper()
	hit := sandbox.Get(succeeded(t, chat.Use("pc_search", object{"query": "indentation"})), "data", "hits", 0)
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
