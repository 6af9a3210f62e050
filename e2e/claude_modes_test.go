//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestClaudeAsksAPersonInAutoMode(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{Config: host.Config{Extra: object{"permissions": object{"defaultMode": "auto"}}}})
	// The mode's safety check then goes to the scripted model, which finds the call harmless.
	w.Home.Env["CLAUDE_CODE_AUTO_MODE_SERVER"] = "0"
	w.Model.Side(model.Say("<severity>0</severity>"))
	chat := w.Open(t, w.Project(t))
	chat.Decision = host.Reject
	turn := chat.Use("pc_remember", tabsMemory)
	isCheck := func(r model.Request) bool { return strings.Contains(r.Body, "severity") }
	mustEqual(t, "the mode checked the call", slices.ContainsFunc(w.Model.Requests(), isCheck), true)
	mustEqual(t, "prompts", len(turn.Asks), 1)
	mustEqual(t, "requests", len(toolRequests(w)), 0)
}

// The manual names this as an exception: the user has switched all approvals off.
func TestClaudeWritesUnaskedWhenPermissionsAreBypassed(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{})
	dir := w.Project(t)
	command := []string{w.Home.Program("claude"), "-p", "--permission-mode", "bypassPermissions"}
	if os.Getuid() == 0 { // Claude Code offers the mode to ordinary users only.
		root := filepath.Dir(w.Home.Dir)
		sandbox.Must(t, os.Chmod(filepath.Dir(root), 0o711))
		sandbox.Must(t, os.Remove(command[0]))
		w.Home.Run(t, dir, "/bin/cp", sandbox.Pinned(t, "node_modules/.bin/claude"), command[0]).OK(t)
		w.Home.Run(t, dir, "/bin/chown", "-RhP", "65534:65534", root).OK(t)
		command = append([]string{"/usr/bin/setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, command...)
	}
	w.Model.Script(model.Call("pc_remember", tabsMemory))
	w.Home.Feed(t, "Go on.", dir, command[0], command[1:]...).OK(t)
	w.Proxy.Await(t, "/v1/memory/remember", tabsDecision)
}
