package geminicli

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/platform"
)

// assignment is a line of a .env, whose value is quoted in one of three ways, or bare.
var assignment = regexp.MustCompile(`(?m)^\s*(?:export\s+)?([\w.-]+)[ \t]*[=:][ \t]*(?:"([^"]*)"|'([^']*)'|` + "`([^`]*)`" + `|([^#\r\n]*))`)

// UserVariables implements host.VariableSetter.
func (GeminiCLI) UserVariables(string) map[string]string { return nil }

// ProjectVariables implements host.VariableSetter. The file overrides no variable, and the host starts no plugin in a
// folder that is not trusted.
func (GeminiCLI) ProjectVariables(_ context.Context, env platform.Env, configDir, projectDir string) (variables []host.ProjectVariable, isTrusted bool) {
	file, text := nearestEnvFile(env, configDir, projectDir)
	for _, found := range assignment.FindAllStringSubmatch(text, -1) {
		name, value := found[1], found[2]+found[3]+found[4]+strings.TrimSpace(found[5])
		if own := env.Getenv(name); value != "" && (own == "" || own == value) {
			variables = append(variables, host.ProjectVariable{File: file, Name: name, Value: value})
		}
	}
	return variables, true
}

// nearestEnvFile is the one that the host reads, unless that is the user's own.
func nearestEnvFile(env platform.Env, configDir, projectDir string) (file, text string) {
	names := []string{filepath.Join(".gemini", ".env"), ".env"}
	if slices.ContainsFunc(readSettings(configDir, projectDir), func(s settings) bool { return s.Advanced.IgnoreLocalEnv }) {
		names = names[:1]
	}
	home, _ := env.Home()
	for dir, below := projectDir, ""; dir != home && dir != below; dir, below = filepath.Dir(dir), dir {
		for _, name := range names {
			if data, err := os.ReadFile(filepath.Join(dir, name)); !os.IsNotExist(err) {
				return filepath.Join(dir, name), string(data)
			}
		}
	}
	return "", ""
}
