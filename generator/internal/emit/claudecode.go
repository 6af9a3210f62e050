package emit

import (
	"errors"

	"pcgen/internal/host/claudecode"
	"pcgen/internal/manifest"
)

func (e *Emitter) claudeCode() ([]manifest.Unit, error) {
	module, moduleErr := e.bundle("claude-code/index.ts", map[string][]byte{"#claude-env": e.Modules["claude-env.ts"]})
	plugin, pluginErr := e.render("claude-code/plugin.json.tmpl")
	skill, skillErr := e.skill()
	return []manifest.Unit{{Dir: claudecode.PluginDir, Files: map[string][]byte{
		".claude-plugin/plugin.json": plugin,
		"hooks/hooks.json":           []byte(`{ "modules": ["./register.js"] }` + "\n"),
		"hooks/register.js":          module,
		claudecode.SkillFile:         skill,
	}}}, errors.Join(moduleErr, pluginErr, skillErr)
}

// ClaudeCodeVariables names the settings' variables, and those that the core and the port find folders by.
func (v view) ClaudeCodeVariables() (names []string) {
	for _, s := range v.Settings {
		names = append(names, s.Env("claude-code")...)
	}
	return append(names, "HOME", "USERPROFILE", "XDG_STATE_HOME", "POWERCONTEXT_CLIENT_CONFIG_FILE")
}
