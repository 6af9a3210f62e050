package claudecode

import (
	"bytes"
	"encoding/json"
	"path/filepath"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/jsonc"

	"pcgen/internal/system/bom"
)

// Settings is what pcgen reads of one of Claude Code's settings files.
type Settings struct {
	Path string `json:"-"`
	// Ignored is set when the file is not strict JSON. Claude Code then uses none of it.
	Ignored bool `json:"-"`

	DisableAllHooks bool
	Env             map[string]any
	EnabledPlugins  map[string]any
	PluginConfigs   map[string]struct{ Options map[string]any }
}

// userSettings reads the settings in a config folder.
func userSettings(configDir string) Settings {
	return readSettings(filepath.Join(configDir, settingsFile))
}

// readSettings returns as much of a file as can be read.
func readSettings(path string) Settings {
	data, _ := jsonc.ReadFile(path)
	return parseSettings(path, data)
}

func parseSettings(path string, data []byte) Settings {
	_, text := bom.Cut(data)
	s := Settings{Path: path, Ignored: len(bytes.TrimSpace(text)) > 0 && !json.Valid(text)}
	_ = jsonedit.Decode(data, &s) // a value of another type leaves only its own field empty
	return s
}

// Option is a plugin's option, or nil.
func (s Settings) Option(plugin, name string) any { return s.PluginConfigs[plugin].Options[name] }
