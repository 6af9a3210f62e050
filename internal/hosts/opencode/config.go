package opencode

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"pcgen/internal/install"
	"pcgen/internal/install/jsonedit"
)

// configNames are the files that OpenCode reads, the one that overrides the others first.
var configNames = []string{"opencode.jsonc", "opencode.json", "config.json"}

// config is one of the user's config files.
type config struct {
	name string
	keys map[string]any
}

// readConfigs returns the readable config files of a folder, the one that overrides the others first.
func readConfigs(dir string) (configs []config, problems error) {
	for _, name := range configNames {
		c, path := config{name: name}, filepath.Join(dir, name)
		data, err := os.ReadFile(path)
		if err == nil {
			if err = jsonedit.Decode(data, &c.keys); err != nil {
				err = install.InvalidConfig(path, err)
			}
		}
		if err == nil {
			configs = append(configs, c)
		} else if !errors.Is(err, fs.ErrNotExist) {
			problems = errors.Join(problems, err)
		}
	}
	return configs, problems
}

// listIn chooses the file for our entry. On 1.x a second "plugin" list would hide the user's, or be hidden by it.
func listIn(configs []config) string {
	for _, c := range configs {
		if _, has := c.keys["plugin"]; has {
			return c.name
		}
	}
	if len(configs) > 0 && configs[0].name != "config.json" { // which 2.x does not read
		return configs[0].name
	}
	return "opencode.json"
}
