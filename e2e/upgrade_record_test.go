//go:build e2e

package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
	"pcgen/internal/releasetest"
)

var releaseCheckout = flag.String("record-release", "", "a release's checkout, named after it, with the program built in it")

// usersFiles are in the home before the release's first setup. PowerContext's own files are stand-ins.
var usersFiles = map[string]string{
	"policy.yaml":                     "version: 1\nheaders: {X-Team: red}\nadvisor:\n  opencode:\n    models: [mock/big#max]\n",
	".config/opencode/opencode.jsonc": "{\n  // My own settings.\n  \"username\": \"kim\",\n}\n",
	".claude/settings.json": `{
  "model": "sonnet",
  "permissions": { "defaultMode": "default" },
  "enabledPlugins": { "powercontext@powercontext": true }
}
`,
	".config/opencode/plugins/powercontext-opencode.js":    "export default {}\n",
	".config/opencode/plugins/.powercontext-opencode.json": `{"schema": 1, "owner": "powercontext", "integration": "opencode-plugin"}` + "\n",
}

// TestRecordRelease is what testdata/released/record.sh runs. It has a release make a home, and notes what it offers.
func TestRecordRelease(t *testing.T) {
	if *releaseCheckout == "" {
		t.Skip("testdata/released/record.sh runs this")
	}
	release, program := releasetest.Release(filepath.Base(*releaseCheckout)), filepath.Join(*releaseCheckout, "pcgen")
	recordHome(t, release, program)
	release.Save(t, "commands", release.Commands(t, program))
	release.Save(t, "go-api", releasetest.GoAPI(t, *releaseCheckout))
	release.Save(t, "ids", releasetest.DocumentedIDs(t, *releaseCheckout))
	for _, kind := range []host.Kind{host.OpenCode1, host.OpenCode2, host.ClaudeCode} {
		t.Run(kind.Name, func(t *testing.T) {
			w, _ := releasedWorld(t, kind, release)
			release.Save(t, kind.Name, liveFacts(t, w, program))
		})
	}
}

func recordHome(t *testing.T, release releasetest.Release, program string) {
	w := world.New(t, host.OpenCode2, world.Options{NoSetup: true})
	home := w.Home
	host.ClaudeCode.Prepare(t, home, w.Model.URL, host.Config{})
	home.Env[host.ClaudeCode.Prefix+"AUTHORIZATION"] = w.Server.Authorization
	home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = w.Proxy.URL
	for name, text := range usersFiles {
		sandbox.Write(t, home.Path(name), text)
	}
	run := func(dir string, args ...string) { home.Run(t, home.Path(dir), program, args...).OK(t) }

	// The second setup leaves a backup of the first, with an edit of the user's in it.
	run("", "setup", "opencode", "--server-url", releasetest.SavedServer)
	run("", "setup", "claude-code", "--server-url", releasetest.SavedServer)
	skill := home.Path(".config", "opencode", "skills", "project-context", "SKILL.md")
	sandbox.Write(t, skill, sandbox.ReadAll(t, skill)+"A line of my own.\n")
	run("", "setup", "opencode", "--policy", "policy.yaml", "--advisor", "--listed")
	run("", "setup", "claude-code", "--policy", "policy.yaml", "--advisor")

	for _, project := range []string{releasetest.BoundProject, releasetest.DisabledProject} {
		home.Git(t, home.Dir, "init", "-q", "--template=", project)
		home.Git(t, home.Path(project), "remote", "add", "origin", "git@git.test:acme/"+filepath.Base(project)+".git")
	}
	sandbox.Must(t, os.Mkdir(home.Path(releasetest.DisabledFolder), 0o755))
	scope := w.Server.NewScope(t)
	run(releasetest.BoundProject, "scope", "--bind", scope)
	run(releasetest.DisabledProject, "disable")
	run(releasetest.DisabledFolder, "disable")

	// Each host consults the advisor once, and makes enough tool calls for the session to be recorded too.
	dir := home.Path(releasetest.BoundProject)
	work := func(advisor string) []model.Step {
		steps := []model.Step{model.Call(advisor, object{"question": "How?"})}
		for i := range 10 {
			steps = append(steps, model.Call("pc_search", object{"query": strings.Repeat("x", i+1)}))
		}
		return steps
	}
	w.Model.Side(model.Say("Take the lock first."))
	w.Open(t, dir).Say("Ask first.", work("advisor")...)
	w.Model.Script(work("advise")...)
	host.ClaudeCode.Run(t, home, dir, "Ask first.").OK(t)
	sandbox.Until(t, "both sessions are recorded", func() bool {
		return strings.Count(sandbox.ReadAll(t, home.Path(".local", "state", "pcgen", "advisor", "*")), `"record":"session"`) == 2
	})
	w.Restart()

	release.Pack(t, home.Dir, []string{
		"policy.yaml", "work", ".claude/settings.json", ".claude/skills",
		".config/opencode/opencode.jsonc", ".config/opencode/plugins", ".config/opencode/skills",
		".local/state/pcgen", ".local/share/opencode/ocAdvisor-metrics.jsonl",
	}, w.Proxy.URL, releasetest.BoundServer, scope, releasetest.BoundScope)
}
