package geminicli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/jsonc"
	"pcgen/internal/system/problem"
)

// settings is what pcgen reads of one of the host's settings files.
type settings struct {
	Path     string `json:"-"`
	Advanced struct{ IgnoreLocalEnv *bool }
	MCP      struct{ Allowed, Excluded []string }
	Security struct {
		AllowedExtensions            []string
		EnvironmentVariableRedaction struct{ Allowed []string }
	}
	Hooks       struct{ BeforeAgent []any }
	HooksConfig struct {
		Enabled  *bool
		Disabled []string
	}
}

// systemSettings are the places of an administrator's file.
func systemSettings() []string {
	return []string{
		os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"),
		"/etc/gemini-cli/settings.json", "/Library/Application Support/GeminiCli/settings.json", `C:\ProgramData\gemini-cli\settings.json`,
	}
}

// keptOut gives the setting that keeps the host from starting pcgen's server, or nil.
func keptOut(files []settings) error {
	isOurs := func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "pcgen") }
	for _, file := range files {
		switch {
		case len(file.Security.AllowedExtensions) > 0:
			return problem.Errorf(`"security.allowedExtensions" in %s keeps pcgen's extension from loading`, file.Path).
				WithRemedy("Remove that setting, or ask whoever manages the file to. No pattern in it admits an extension that Gemini CLI did not install itself")
		case file.MCP.Allowed != nil && !slices.ContainsFunc(file.MCP.Allowed, isOurs):
			return problem.Errorf(`"mcp.allowed" in %s leaves out pcgen's server`, file.Path).WithRemedy(`Add "pcgen" to that list`)
		case slices.ContainsFunc(file.MCP.Excluded, isOurs):
			return problem.Errorf(`"mcp.excluded" in %s names pcgen's server`, file.Path).WithRemedy(`Remove "pcgen" from that list`)
		}
	}
	return nil
}

// readSettings gives the project's, the user's and any others.
func readSettings(configDir, projectDir string, others ...string) (files []settings) {
	for _, path := range append([]string{filepath.Join(projectDir, ".gemini", "settings.json"), filepath.Join(configDir, "settings.json")}, others...) {
		file := settings{Path: path}
		data, _ := jsonc.ReadFile(path)
		_ = jsonedit.Decode(data, &file) // the host does not start on such a file
		files = append(files, file)
	}
	return files
}
