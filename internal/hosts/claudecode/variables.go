package claudecode

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"pcgen/internal/platform"
)

// variables are those that a settings file lays over the environment.
func (s Settings) variables() map[string]string {
	variables := map[string]string{}
	for name, value := range s.Env {
		if value != nil && !s.Ignored {
			variables[name] = fmt.Sprint(value)
		}
	}
	return variables
}

// UserVariables implements host.VariableSetter.
func (ClaudeCode) UserVariables(configDir string) map[string]string {
	return userSettings(configDir).variables()
}

// ProjectVariables implements host.VariableSetter. A folder that the user has not trusted gives none.
func (ClaudeCode) ProjectVariables(env platform.Env, configDir, projectDir string) (map[string]string, any) {
	files := projectSettings(configDir, projectDir)
	if len(files) == 0 || !isTrusted(env, configDir, projectDir) {
		return nil, nil
	}
	variables, settings := map[string]string{}, map[string]any{}
	for _, file := range files {
		maps.Copy(variables, file.variables())
		source := map[string]string{settingsFile: "project", localSettingsFile: "local"}[filepath.Base(file.Path)]
		settings[source] = map[string]any{"env": file.variables()}
	}
	return variables, settings
}

// projectSettings are the files of a folder that exist, the one that outranks the other last.
// In the home folder the first is the user's own, and is left out.
func projectSettings(configDir, projectDir string) (files []Settings) {
	for _, name := range []string{settingsFile, localSettingsFile} {
		path := filepath.Join(projectDir, ".claude", name)
		if _, err := os.Stat(path); err == nil && path != filepath.Join(configDir, settingsFile) {
			files = append(files, readSettings(path))
		}
	}
	return files
}

// isTrusted tells whether the user has accepted Claude Code's trust dialog in a folder, whose links are resolved.
func isTrusted(env platform.Env, configDir, projectDir string) bool {
	if env.Getenv("CLAUDE_CONFIG_DIR") == "" {
		configDir = filepath.Dir(configDir)
	}
	var state struct {
		Projects map[string]struct{ HasTrustDialogAccepted bool }
	}
	data, _ := os.ReadFile(filepath.Join(configDir, ".claude.json"))
	return json.Unmarshal(data, &state) == nil && state.Projects[filepath.ToSlash(projectDir)].HasTrustDialogAccepted
}
