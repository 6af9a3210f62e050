// Package opencode is all that pcgen knows of OpenCode 1.x and 2.x, which share one config folder and one plugin file.
package opencode

import (
	"fmt"
	"maps"
	"slices"

	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/install/jsonedit"
	"pcgen/internal/manifest"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

// Where the installation lies, from the config folder.
const (
	PluginDir  = "plugins"
	PluginFile = "powercontext.js"
	// ListedDir holds the plugin as ListedFile after setup --listed. A file that OpenCode finds by itself gets no options.
	ListedDir   = "plugins/powercontext"
	ListedFile  = "index.js"
	SkillDir    = "skills/project-context"
	CommandsDir = "commands"
	// NoticesDir holds the part that 2.x's terminal interface loads, to show the plugin's notices.
	NoticesDir = "plugins/powercontext-notices"
)

// OpenCode implements host.Host and doctor.Prober.
type OpenCode struct{}

// Name implements host.Host.
func (OpenCode) Name() string { return "opencode" }

// Program implements host.Host.
func (OpenCode) Program() host.Program {
	return host.Program{
		Title:   "OpenCode",
		Command: "opencode",
		Oldest:  []string{"1.18.21", "2.2.5"},
		Install: "npm install -g opencode-ai",
		Upgrade: "opencode upgrade",
	}
}

// Variable implements host.Host.
func (OpenCode) Variable(setting string) string { return "POWERCONTEXT_OPENCODE_" + setting }

const listed = "listed"

// Flags implements host.Host.
func (OpenCode) Flags() []host.Flag {
	return []host.Flag{{Name: listed, Usage: "list the plugin in OpenCode's config, where it can be given options", Dir: ListedDir}}
}

// ConfigDir implements host.Host. OPENCODE_CONFIG_DIR adds a folder on 1.x and replaces the global one on 2.x, so both load from it.
func (OpenCode) ConfigDir(env platform.Env) (string, error) {
	if dir, err := env.Folder("OPENCODE_CONFIG_DIR"); dir != "" || err != nil {
		return dir, err
	}
	return GlobalDir(env)
}

// GlobalDir is the config folder without OPENCODE_CONFIG_DIR. OpenCode follows XDG on macOS and Windows too.
func GlobalDir(env platform.Env) (string, error) {
	return env.XDG("XDG_CONFIG_HOME", ".config", "opencode")
}

// Layout implements host.Host.
func (OpenCode) Layout() install.Layout {
	skill := func(dir string) install.Upstream {
		return install.Upstream{Marker: dir + "/.powercontext.json", Integration: "opencode", Paths: []string{dir + "/SKILL.md", dir + "/references"}}
	}
	edits := map[string][]install.KnownEdit{}
	for _, name := range configNames {
		edits[name] = []install.KnownEdit{{Edit: listedEntry, OnlyWithDir: ListedDir}}
	}
	return install.Layout{
		Edits: edits,
		Dirs:  []string{PluginDir, ListedDir, NoticesDir, SkillDir, CommandsDir},
		Upstream: []install.Upstream{
			{
				Marker: "plugins/.powercontext-opencode.json", Integration: "opencode-plugin",
				Paths: []string{"plugins/powercontext-opencode.js", "plugins/powercontext-opencode-tui.js"},
			},
			skill("skills/powercontext-project-context"),
			skill(SkillDir),
		},
	}
}

// listedEntry has the [name, options] form, the only one that both major versions accept.
var listedEntry = jsonedit.Edit{
	Path: []string{"plugin"}, Value: `["./` + ListedDir + `", {}]`, Element: true,
	Matches: func(item any) bool { return parseEntry("", item).isOurs() },
}

// Arrange implements host.Host.
func (OpenCode) Arrange(request host.Request) (install.Wanted, error) {
	wanted := install.Wanted{Units: slices.Clone(request.Units)}
	i := slices.IndexFunc(wanted.Units, func(u manifest.Unit) bool { return u.Dir == PluginDir })
	if i < 0 {
		return wanted, fmt.Errorf("no plugin was generated for %s", PluginDir)
	}
	plugin := &wanted.Units[i]
	if err := checkBundle(plugin.Files[PluginFile]); err != nil {
		return wanted, problem.Errorf("OpenCode would not load the generated plugin: %w", err).WithRemedy("This is a fault in pcgen; nothing was changed")
	}
	if !request.Flags[listed] {
		return wanted, nil
	}
	plugin.Dir, plugin.Files = ListedDir, maps.Clone(plugin.Files)
	plugin.Files[ListedFile] = plugin.Files[PluginFile]
	delete(plugin.Files, PluginFile)
	configs, err := readConfigs(request.ConfigDir)
	wanted.Edits = map[string][]jsonedit.Edit{listIn(configs): {listedEntry}}
	return wanted, err
}
