package geminicli

// Gemini CLI keeps variables from the programs that it starts: nearly all of them in GitHub Actions, and those that look
// secret. An extension can have copies passed to its MCP server. The hooks need none, as that server does their work.

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/system/jsonc"
	"pcgen/internal/system/platform"
)

// copyPrefix is before the names of the extension's copies. A copy is used only for a lost variable, as the host garbles a "$" in it.
const copyPrefix = "PCGEN_COPY_OF_"

// copiedNames come from the extension and not from the environment, to which a project's .env can add any name.
func (g GeminiCLI) copiedNames() (names []string) {
	var extension struct {
		McpServers struct {
			Pcgen struct{ Env map[string]string }
		}
	}
	config, _ := g.ConfigDir(platform.Current())
	data, _ := jsonc.ReadFile(filepath.Join(config, extensionDir, extensionFile))
	_ = json.Unmarshal(data, &extension) // the host starts nothing from such a file
	for key := range extension.McpServers.Pcgen.Env {
		if name, isCopy := strings.CutPrefix(key, copyPrefix); isCopy {
			names = append(names, name)
		}
	}
	return names
}

// CompleteEnvironment implements host.Relayer.
func (g GeminiCLI) CompleteEnvironment() {
	for _, name := range g.copiedNames() {
		// All have been variables before. A copy stays only if it is used.
		if value := os.Getenv(copyPrefix + name); value != "" && os.Getenv(name) == "" {
			_ = os.Setenv(name, value)
		} else {
			_ = os.Unsetenv(copyPrefix + name)
		}
	}
	g.noteSession()
}

// garbled finds a variable of this terminal's that reaches the plugin only as a copy, and not intact.
func (g GeminiCLI) garbled(ctx context.Context, s doctor.Subject, plugin *doctor.PluginStatus) (name, remedy string) {
	name = g.Variable("AUTHORIZATION")
	// The command by which doctor has the plugin started ignores this setting.
	allows := func(file settings) bool {
		return slices.Contains(file.Security.EnvironmentVariableRedaction.Allowed, name)
	}
	if strings.Contains(s.Env.Getenv(name), "$") && !slices.ContainsFunc(readSettings(s.Config, s.Dir, systemSettings()...), allows) {
		if core, err := s.DefaultCore().In(s.Dir).WithServer(ctx); err == nil && core.Server.TokenMark != plugin.TokenMark {
			return name, `Add its name to "security.environmentVariableRedaction.allowed" in Gemini CLI's settings.`
		}
	}
	for _, name := range []string{"HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy"} {
		if login, _, has := strings.Cut(s.Env.Getenv(name), "@"); has && strings.Contains(login, "$") {
			return name, "Write each $ in the proxy's login as %24."
		}
	}
	return "", ""
}
