package codex

// Codex gives an MCP server only the variables that it lists. The Codex that pcgen starts for a request needs those
// that the user's providers take their keys from.

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/install/tomledit"
)

// awsVariables are listed only for a user of Bedrock, as others have them for other work.
var awsVariables = []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"}

// providerVariables reads the user's config and each profile.
func providerVariables(configDir string) (names []string) {
	files, _ := os.ReadDir(configDir)
	for _, file := range files {
		if !strings.HasSuffix("."+file.Name(), "."+configFile) {
			continue
		}
		var c struct {
			Provider  string `toml:"model_provider"`
			Providers map[string]struct {
				Key     string            `toml:"env_key"`
				Headers map[string]string `toml:"env_http_headers"`
			} `toml:"model_providers"`
		}
		data, _ := os.ReadFile(filepath.Join(configDir, file.Name()))
		_ = tomledit.Decode(data, &c) // Codex does not start on such a file
		for _, provider := range c.Providers {
			names = slices.AppendSeq(append(names, provider.Key), maps.Values(provider.Headers))
		}
		if strings.HasPrefix(c.Provider, "amazon-bedrock") {
			names = append(names, awsVariables...)
		}
	}
	slices.Sort(names)
	return names
}

// withVariables adds names to the list in the plugin's file of servers.
func withVariables(servers []byte, names []string) []byte {
	last := []byte(`"PCGEN_STATUS_FILE"`)
	for _, name := range names {
		if item := cli.Marshal(name); name != "" && !bytes.Contains(servers, item) {
			servers = bytes.Replace(servers, last, slices.Concat(item, []byte(",\n        "), last), 1)
		}
	}
	return servers
}
