// Package claudecode is all that pcgen knows of Claude Code, which loads a plugin from any folder in its skills folder.
package claudecode

import (
	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/platform"
)

const (
	// PluginDir holds the whole installation, from the config folder.
	PluginDir = "skills/powercontext"
	// settingsFile is the user's settings, from the config folder.
	settingsFile = "settings.json"
	// localSettingsFile lies beside it in a project, and is meant to stay out of Git.
	localSettingsFile = "settings.local.json"
	// PluginID is how Claude Code's settings and commands name our plugin. It is not named after its folder,
	// since an installed plugin of the same name would win over it even when disabled.
	PluginID = "pcgen@skills-dir"
	// UpstreamID is the plugin that 'powercontext setup claude-code' installs.
	UpstreamID = "powercontext@powercontext"
	// NoBuiltinAdvisor is the variable that turns Claude Code's own advisor off.
	NoBuiltinAdvisor = "CLAUDE_CODE_DISABLE_ADVISOR_TOOL"
)

// ClaudeCode implements host.Host and doctor.Prober.
type ClaudeCode struct{}

// Name implements host.Host.
func (ClaudeCode) Name() string { return "claude-code" }

// Program implements host.Host.
func (ClaudeCode) Program() host.Program {
	return host.Program{
		Title:   "Claude Code",
		Command: "claude",
		Oldest:  []string{"2.1.333"},
		Install: "npm install -g @anthropic-ai/claude-code",
		Upgrade: "claude update",
	}
}

// Variable implements host.Host.
func (ClaudeCode) Variable(setting string) string { return "POWERCONTEXT_CLAUDE_" + setting }

// Flags implements host.Host.
func (ClaudeCode) Flags() []host.Flag { return nil }

// ConfigDir implements host.Host.
func (ClaudeCode) ConfigDir(env platform.Env) (string, error) {
	if dir, err := env.Folder("CLAUDE_CONFIG_DIR"); dir != "" || err != nil {
		return dir, err
	}
	return env.Home(".claude")
}

// The edits that setup makes in settingsFile.
var (
	upstreamOff       = jsonedit.Edit{Path: []string{"enabledPlugins", UpstreamID}, Value: "false"}
	ourAdvisorOn      = jsonedit.Edit{Path: []string{"pluginConfigs", PluginID, "options", "advisor"}, Value: `"pcgen"`}
	builtinAdvisorOff = jsonedit.Edit{Path: []string{"env", NoBuiltinAdvisor}, Value: `"1"`}
)

// Layout implements host.Host. Upstream's files are Claude Code's to manage, so they are switched off and not moved.
func (ClaudeCode) Layout() install.Layout {
	return install.Layout{Dirs: []string{PluginDir}, Edits: map[string][]install.KnownEdit{settingsFile: {
		{Edit: upstreamOff, Previous: "true"},
		{Edit: ourAdvisorOn, OnlyWith: &builtinAdvisorOff},
		{Edit: builtinAdvisorOff, OnlyWith: &ourAdvisorOn},
	}}}
}

// Arrange implements host.Host. Without an edit to make, settings that cannot be read do not stop it.
func (ClaudeCode) Arrange(request host.Request) (install.Wanted, error) {
	var edits []jsonedit.Edit
	// Also once it is false, or the next setup would reverse the edit.
	if _, listed := userSettings(request.ConfigDir).EnabledPlugins[UpstreamID]; listed {
		edits = append(edits, upstreamOff)
	}
	if request.Advisor {
		edits = append(edits, ourAdvisorOn, builtinAdvisorOff)
	}
	wanted := install.Wanted{Units: request.Units}
	if edits != nil {
		wanted.Edits = map[string][]jsonedit.Edit{settingsFile: edits}
	}
	return wanted, nil
}
