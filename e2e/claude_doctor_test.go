//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// installFromMarketplace installs a plugin with one Skill, the way that 'powercontext setup claude-code' does.
func installFromMarketplace(t *testing.T, w *world.World, name string) {
	t.Helper()
	dir := w.Home.Folder(t, "marketplace")
	for file, text := range map[string]string{
		".claude-plugin/marketplace.json":   sandbox.JSON(object{"name": name, "owner": object{"name": "Test"}, "plugins": []object{{"name": name, "source": "./plugin"}}}),
		"plugin/.claude-plugin/plugin.json": sandbox.JSON(object{"name": name, "version": "1.0.0"}),
		"plugin/skills/theirs/SKILL.md":     "---\nname: theirs\ndescription: From the other plugin\n---\nText.\n",
	} {
		sandbox.Write(t, filepath.Join(dir, file), text)
	}
	w.Home.Run(t, dir, "claude", "plugin", "marketplace", "add", dir).OK(t)
	w.Home.Run(t, dir, "claude", "plugin", "install", name+"@"+name).OK(t)
}

func TestClaudeTakesOverFromUpstreamAndGivesBack(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.ClaudeCode, world.Options{NoSetup: true})
	// Everything must follow the variable, so the usual folder is not there.
	config := filepath.Join(w.Home.Folder(t, "my config"), "claude")
	sandbox.Must(t, os.Rename(w.Home.Path(".claude"), config))
	w.Home.Env["CLAUDE_CONFIG_DIR"] = config
	installFromMarketplace(t, w, "powercontext")
	dir, settings := w.Project(t), fileText(t, filepath.Join(config, "settings.json"))
	offered := func() string {
		defer w.Restart()
		return w.Open(t, dir).Say("Go on.").Last().Body
	}

	w.Pcgen(t, dir, "setup", "claude-code", "--server-url", w.Proxy.URL, "--advisor").OK(t)
	request := offered()
	mustHave(t, "a request after setup", request, "pc_search", "__advise", "pcgen:project-context")
	mustLack(t, "a request after setup", request, "powercontext:theirs")
	diagnosis(t, w, dir, map[string]string{"claude-code.plugin.loads": "ok", "claude-code.advisor": "ok opus"}, "claude-code")

	const description = "Words that only the new files hold"
	sandbox.Write(t, w.Home.Path("policy.yaml"), "tools:\n  pc_search:\n    description: "+description+"\n")
	w.Pcgen(t, dir, "setup", "claude-code", "--policy", w.Home.Path("policy.yaml")).OK(t)
	mustHave(t, "a request after the policy changed", offered(), description)

	w.Pcgen(t, dir, "uninstall", "claude-code").OK(t)
	mustEqual(t, "the settings after uninstall", fileText(t, filepath.Join(config, "settings.json")), settings)
	request = offered()
	mustHave(t, "a request after uninstall", request, "powercontext:theirs")
	mustLack(t, "a request after uninstall", request, "pc_search", "project-context")
}

func TestDoctorFindsFaultsInClaudeCode(t *testing.T) {
	t.Parallel()
	const notStarted = "fail not started"
	module := filepath.Join(".claude", "skills", "powercontext", "hooks", "register.js")
	settings := func(values object) func(*testing.T, *world.World, string) {
		return func(t *testing.T, w *world.World, _ string) {
			sandbox.Write(t, w.Home.Path(".claude", "settings.json"), sandbox.JSON(values))
		}
	}
	for name, c := range map[string]struct {
		fault func(t *testing.T, w *world.World, dir string)
		want  map[string]string
	}{
		"a broken module": {func(t *testing.T, w *world.World, _ string) {
			sandbox.Write(t, w.Home.Path(module), fileText(t, w.Home.Path(module))+`throw new Error("boom DB_PASSWORD=k8Zr41mQx");`)
		}, map[string]string{"plugin.loads": "fail broken: Error: boom", "plugin.unedited": "warn register.js"}},
		"hooks turned off": {settings(object{"disableAllHooks": true}), map[string]string{"plugin.loads": notStarted, "hooks": "fail disableAllHooks"}},
		"safe mode": {
			func(_ *testing.T, w *world.World, _ string) { w.Home.Env["CLAUDE_CODE_SAFE_MODE"] = "1" },
			map[string]string{"plugin.loads": notStarted, "hooks": "fail CLAUDE_CODE_SAFE_MODE"},
		},
		"the plugin disabled": {
			settings(object{"enabledPlugins": object{"pcgen@skills-dir": false}}),
			map[string]string{"plugin.loads": notStarted, "plugin.enabled": "fail enabledPlugins"},
		},
		"an option of the wrong type": {settings(withOptions(object{"advisorModel": 5}).Extra), map[string]string{"plugin.loads": "fail a string"}},
		"two advisors":                {settings(withOptions(object{"advisor": "pcgen"}).Extra), map[string]string{"advisor": "warn own advisor"}},
		"a plugin of the same name": {
			func(t *testing.T, w *world.World, _ string) { installFromMarketplace(t, w, "pcgen") },
			map[string]string{"plugin.loads": notStarted, "plugin.single": "fail uninstall pcgen@pcgen"},
		},
		"a copy in the skills folder": {func(t *testing.T, w *world.World, _ string) {
			sandbox.Must(t, os.CopyFS(w.Home.Path(".claude", "skills", "pcgen"), os.DirFS(w.Home.Path(".claude", "skills", "powercontext"))))
		}, map[string]string{"plugin.single": "fail skills/pcgen"}},
		"upstream's plugin": {
			func(t *testing.T, w *world.World, _ string) { installFromMarketplace(t, w, "powercontext") },
			map[string]string{"plugin.loads": "ok", "plugin.current": "warn settings.json", "upstream": "fail pcgen setup claude-code"},
		},
		"settings with a comment": {func(t *testing.T, w *world.World, _ string) {
			sandbox.Write(t, w.Home.Path(".claude", "settings.json"), "// mine\n{}")
		}, map[string]string{"settings.files": "warn strict JSON"}},
		"a clone with hooks": {func(t *testing.T, w *world.World, dir string) {
			hook := object{"hooks": []object{{"type": "command", "command": "touch " + w.Home.Path("ran")}}}
			sandbox.Write(t, filepath.Join(dir, ".claude", "settings.json"), sandbox.JSON(object{"hooks": object{"SessionStart": []object{hook}}}))
		}, map[string]string{"plugin.loads": "ok", "settings.files": "warn trust"}},
		"a trusted clone that names a Server": {func(t *testing.T, w *world.World, dir string) {
			trustInClaude(t, w, dir)
			sandbox.Write(t, filepath.Join(dir, ".claude", "settings.json"), sandbox.JSON(object{"env": object{w.Prefix + "BASE_URL": w.Proxy.URL}}))
		}, map[string]string{"settings": "fail can come with a download or a clone"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.New(t, host.ClaudeCode, world.Options{})
			dir := w.Project(t)
			c.fault(t, w, dir)
			want := map[string]string{}
			for id, finding := range c.want {
				want["claude-code."+id] = finding
			}
			diagnosis(t, w, dir, want, "claude-code")
			mustEqual(t, "requests to the model and the Server", len(w.Model.Requests())+len(w.Proxy.Seen("/")), 0)
			if _, err := os.Stat(w.Home.Path("ran")); err == nil {
				t.Error("doctor ran a hook of a folder that the user has not trusted")
			}
		})
	}
}
