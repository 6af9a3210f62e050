package claudecode

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/process"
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

// ProjectVariables implements host.VariableSetter.
func (ClaudeCode) ProjectVariables(ctx context.Context, env platform.Env, configDir, projectDir string) (variables []host.ProjectVariable, isTrusted bool) {
	files, isTrusted := projectSettings(ctx, env, configDir, projectDir)
	for _, file := range files {
		values := file.variables()
		for _, name := range slices.Sorted(maps.Keys(values)) {
			variables = append(variables, host.ProjectVariable{File: ".claude/" + filepath.Base(file.Path), Name: name, Value: values[name]})
		}
	}
	return variables, isTrusted
}

// projectSettings are the files that Claude Code reads when it starts in a folder, each outranking those before it.
// trusted is whether there are any, and the user has accepted the trust dialog for them.
func projectSettings(ctx context.Context, env platform.Env, configDir, projectDir string) (files []Settings, trusted bool) {
	checkout := mainCheckout(ctx, projectDir)
	for _, path := range slices.Compact([]string{
		filepath.Join(projectDir, ".claude", settingsFile),
		filepath.Join(projectDir, ".claude", localSettingsFile),
		filepath.Join(checkout, ".claude", localSettingsFile),
	}) {
		// In the home folder the first is the user's own.
		if _, err := os.Stat(path); err == nil && path != filepath.Join(configDir, settingsFile) {
			files = append(files, readSettings(path))
		}
	}
	return files, len(files) > 0 && isTrusted(env, configDir, projectDir, checkout)
}

// mainCheckout is the top of the repository's first worktree. Outside Git it is dir.
func mainCheckout(ctx context.Context, dir string) string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	output, err := process.Git(ctx, dir, "rev-parse", "--path-format=absolute", "--git-common-dir", "--show-toplevel").Output()
	common, top, found := strings.Cut(strings.TrimSpace(string(output)), "\n")
	if err != nil || !found {
		return dir
	}
	if parent, ok := strings.CutSuffix(common, "/.git"); ok { // not so in a submodule
		top = parent
	}
	return filepath.FromSlash(top)
}

// isTrusted tells whether the user has accepted Claude Code's trust dialog in one of the folders, or above one.
func isTrusted(env platform.Env, configDir string, dirs ...string) bool {
	if env.Getenv("CLAUDE_CONFIG_DIR") == "" {
		configDir = filepath.Dir(configDir)
	}
	var state struct {
		Projects map[string]struct{ HasTrustDialogAccepted bool }
	}
	data, _ := os.ReadFile(filepath.Join(configDir, ".claude.json"))
	_ = json.Unmarshal(data, &state) // a file that cannot be read trusts nothing
	for _, dir := range dirs {
		for below := ""; below != dir; below, dir = dir, filepath.Dir(dir) {
			if state.Projects[filepath.ToSlash(dir)].HasTrustDialogAccepted {
				return true
			}
		}
	}
	return false
}
