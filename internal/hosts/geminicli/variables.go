package geminicli

// Gemini CLI keeps variables from the programs that it starts: nearly all of them in GitHub Actions, and those that look
// secret. An extension can have copies passed to its MCP server. The hooks need none, as that server does their work.

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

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
		if value := os.Getenv(copyPrefix + name); value != "" && os.Getenv(name) == "" {
			_ = os.Setenv(name, value) // it has been a variable before
		}
	}
	g.noteSession()
}
