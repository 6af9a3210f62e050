//go:build e2e

package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestAnyMCPClientGetsTheTools(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{NoSetup: true, Server: world.DefaultServer(t)})
	w.Home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = w.Proxy.URL
	editor := func(dir string, roots []string, calls ...object) (seen any) {
		t.Helper()
		script := filepath.Join(sandbox.Root(), "e2e", "testdata", "mcp-client.ts")
		ran := w.Home.Run(t, dir, sandbox.Pinned(t, "node_modules/.bin/bun"), script, sandbox.Pinned(t, "."), sandbox.JSON(roots), sandbox.JSON(calls))
		sandbox.Must(t, json.Unmarshal([]byte(ran.OK(t).Stdout), &seen))
		return seen
	}
	result := func(seen any, at int) string { return sandbox.JSON(sandbox.Get(seen, "results", at)) }
	search := object{"name": "pc_search", "arguments": object{"query": tabsQuestion, "limit": "5"}}
	dir, other := w.Home.Folder(t, "my café #1"), w.Project(t)

	seen := editor(dir, nil, object{"name": "pc_remember", "arguments": tabsMemory},
		object{"name": "pc_remember", "arguments": object{"kind": "decision", "text": "DB_PASSWORD=p4Vt92nLw"}}, object{"name": "pcgen_hook"})
	mustHave(t, "the guidance", sandbox.Text(seen, "guidance"), "pc_remember", "Nothing is recalled unasked")
	mustEqual(t, "tools", len(sandbox.List(seen, "tools")), toolCount)
	for _, tool := range sandbox.List(seen, "tools") {
		name := sandbox.Text(tool, "name")
		mustEqual(t, name+" only reads", sandbox.Get(tool, "annotations", "readOnlyHint") == true, !slices.Contains(writes, name))
	}
	mustHave(t, "Memory", w.Pcgen(t, dir, "memory", "list").OK(t).Stdout, tabsDecision)
	mustHave(t, "a secret", result(seen, 1), "secret_detected", `"isError":true`)
	mustHave(t, "a call of the hosts' hook", result(seen, 2), "unknown tool")

	mustHave(t, "a search in the one root", result(editor(w.Home.Dir, []string{dir}, search), 0), tabsDecision)
	elsewhere := result(editor(other, []string{dir, other}, search), 0)
	mustHave(t, "a search in another root", elsewhere, `\"ok\":true`)
	mustLack(t, "a search in another root", elsewhere, tabsDecision)
	mustHave(t, "a search in a root that is a bare path", result(editor(other, []string{"as is:" + dir}, search), 0), tabsDecision)
	for _, how := range []string{"fails", "never answers"} {
		mustHave(t, "a search when the list of roots "+how, result(editor(dir, []string{how}, search), 0), tabsDecision)
	}
	mustHave(t, "a search in another machine's root", result(editor(dir, []string{"vscode-remote://ssh-remote+build/srv/shop"}, search), 0), "--dir")
	seen = editor(other, []string{"answers once", dir}, search, search)
	mustHave(t, "a search while the root is named", result(seen, 0), tabsDecision)
	mustHave(t, "a search once it no longer is", result(seen, 1), "--dir")
	for _, roots := range [][]string{nil, {"fails"}, {dir, other}} {
		mustHave(t, "a search from the home folder", result(editor(w.Home.Dir, roots, search), 0), "--dir")
	}
}
