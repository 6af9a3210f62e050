package emit

import (
	"errors"

	"pcgen/internal/host/opencode"
	"pcgen/internal/manifest"
)

func (e *Emitter) openCode() ([]manifest.Unit, error) {
	plugin, pluginErr := e.bundle("opencode/index.ts", nil)
	notices, noticesErr := e.bundle("opencode/tui.ts", nil)
	skill, skillErr := e.skill()
	return []manifest.Unit{
		{Dir: opencode.PluginDir, Files: map[string][]byte{opencode.PluginFile: plugin}},
		{Dir: opencode.NoticesDir, Files: map[string][]byte{"tui.js": notices}},
		{Dir: opencode.SkillDir, Files: map[string][]byte{"SKILL.md": skill}},
	}, errors.Join(pluginErr, noticesErr, skillErr)
}
