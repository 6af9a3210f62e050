// Package codex is all that pcgen knows of Codex, whose plugin is only the files that start "pcgen mcp".
package codex

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/install/jsonedit"
	"pcgen/internal/install/tomledit"
	"pcgen/internal/system/platform"
)

const (
	// marketDir has the manifest and the plan. They change with each build, and Codex asks for trust again when a file of
	// the plugin's own folder does, which lies below.
	marketDir   = "plugins/cache/pcgen"
	configFile  = "config.toml"
	serversFile = "pcgen/local/.mcp.json"
	// pluginID has another name than upstream's, since of two servers with one name Codex starts only one.
	pluginID = "pcgen@pcgen"
)

// Codex implements host.Host and doctor.Prober.
type Codex struct{}

// Name implements host.Host.
func (Codex) Name() string { return "codex" }

// Program implements host.Host.
func (Codex) Program() host.Program {
	const install = "npm install -g @openai/codex"
	return host.Program{Title: "Codex", Command: "codex", Oldest: []string{"0.177.3"}, Install: install, Upgrade: install + "@latest"}
}

// Variable implements host.Host.
func (Codex) Variable(setting string) string { return "POWERCONTEXT_CODEX_" + setting }

// ConfigDir implements host.Host.
func (Codex) ConfigDir(env platform.Env) (string, error) {
	return env.XDG("CODEX_HOME", ".codex", "")
}

// Flags implements host.Host.
func (Codex) Flags() []host.Flag { return nil }

// HasPerson implements host.Starter.
func (Codex) HasPerson(parent host.Parent) bool {
	isOneShot := func(arg string) bool { return arg == "exec" || arg == "e" || arg == "review" }
	return len(parent.Args) > 0 && !slices.ContainsFunc(parent.Args, isOneShot)
}

func enable(id, value string) jsonedit.Edit {
	return jsonedit.Edit{Path: []string{"plugins", id, "enabled"}, Value: value}
}

// Layout implements host.Host.
func (Codex) Layout() install.Layout {
	return install.Layout{Dirs: []string{marketDir, "skills"}, Edits: map[string][]install.KnownEdit{configFile: {
		{Edit: enable(pluginID, "true")},
		{Edit: enable("powercontext@powercontext", "false"), Previous: "true"},
		{Edit: enable("powercontext@powercontext-local", "false"), Previous: "true"},
	}}}
}

// config is the part of the user's that concerns the plugin.
type config struct {
	Plugins map[string]struct{ Enabled any }
	Hooks   struct{ State map[string]any }
}

// parseConfig gives an empty one for a file that does not parse. Setup then names the fault.
func parseConfig(data []byte) (c config) {
	_ = tomledit.Decode(data, &c)
	return c
}

func readConfig(configDir string) config {
	data, _ := os.ReadFile(filepath.Join(configDir, configFile))
	return parseConfig(data)
}

// upstreams lists PowerContext's own plugins, and tells whether one is on.
func (c config) upstreams() (ids []string, isOn bool) {
	for _, id := range slices.Sorted(maps.Keys(c.Plugins)) {
		if enabled := c.Plugins[id].Enabled; strings.HasPrefix(id, "powercontext@") {
			ids, isOn = append(ids, id), isOn || enabled != false
		}
	}
	return ids, isOn
}

// hasTrusted looks for the newest of the hooks, since Codex asks again for all once one is added.
func (c config) hasTrusted() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c.Hooks.State)), func(key string) bool {
		return strings.HasPrefix(key, pluginID) && strings.Contains(key, "pre_tool_use")
	})
}

// Arrange implements host.Host.
func (Codex) Arrange(request host.Request) (install.Wanted, error) {
	edits := []jsonedit.Edit{enable(pluginID, "true")}
	upstreams, _ := readConfig(request.ConfigDir).upstreams()
	for _, id := range upstreams { // also once it is false, or the next setup would reverse the edit
		edits = append(edits, enable(id, "false"))
	}
	units := host.WithCommand(request.Units, serversFile, "pcgen", request.Program)
	units[0].Files[serversFile] = withVariables(units[0].Files[serversFile], providerVariables(request.ConfigDir))
	return install.Wanted{Units: units, Edits: map[string][]jsonedit.Edit{configFile: edits}}, nil
}

// Notices implements host.Host.
func (Codex) Notices(request host.Request) (notices []string) {
	c := readConfig(request.ConfigDir)
	if !c.hasTrusted() {
		notices = append(notices, `At its next start Codex will say "Hooks need review", and list five of pcgen's: for a prompt, a compaction, a tool's
call, its result and the end of a turn. Nothing is recalled or captured until you trust them. The tools work without that.`)
	}
	if _, isOn := c.upstreams(); isOn {
		notices = append(notices, `This disables the plugin from 'powercontext setup codex'. 'pcgen rollback codex' or 'pcgen uninstall codex' enables it again.
That plugin saved into the Server's Default Scope unless a project was bound. 'pcgen scope --bind default' reaches that in a project.`)
	}
	return notices
}

// Leftovers names what Codex itself has written for the plugin.
func (Codex) Leftovers(configDir string, changes *install.ChangeSet) []string {
	if !parseConfig(changes.ConfigAfter(configFile)).hasTrusted() {
		return nil
	}
	return []string{"Your trust in the hooks stays under [hooks.state] in " + filepath.Join(configDir, configFile) + ". It has no effect without the plugin."}
}
