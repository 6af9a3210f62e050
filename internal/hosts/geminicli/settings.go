package geminicli

import (
	"path/filepath"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/jsonc"
)

// settings is what pcgen reads of one of the host's settings files.
type settings struct {
	Path     string `json:"-"`
	Advanced struct{ IgnoreLocalEnv *bool }
	Security struct {
		EnvironmentVariableRedaction struct {
			Enabled bool
			Allowed []string
		}
	}
	Hooks       struct{ BeforeAgent []any }
	HooksConfig struct {
		Enabled  *bool
		Disabled []string
	}
}

// readSettings gives the project's and the user's.
func readSettings(configDir, projectDir string) (files []settings) {
	for _, path := range []string{filepath.Join(projectDir, ".gemini", "settings.json"), filepath.Join(configDir, "settings.json")} {
		file := settings{Path: path}
		data, _ := jsonc.ReadFile(path)
		_ = jsonedit.Decode(data, &file) // the host does not start on such a file
		files = append(files, file)
	}
	return files
}
