package opencode

import (
	"errors"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/install"
	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/jsonc"
)

// configNames are the files that OpenCode reads, the one that overrides the others first.
var configNames = []string{"opencode.jsonc", "opencode.json", "config.json"}

// config is one of the user's config files.
type config struct {
	path string
	keys map[string]any
}

// readConfigs returns the readable config files of a folder, the one that overrides the others first.
func readConfigs(dir string) (configs []config, problems error) {
	for _, name := range configNames {
		c := config{path: filepath.Join(dir, name)}
		data, err := jsonc.ReadFile(c.path)
		if err == nil {
			if err = jsonedit.Decode(data, &c.keys); err != nil {
				err = install.InvalidConfig(c.path, err)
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
			return filepath.Base(c.path)
		}
	}
	if len(configs) > 0 && filepath.Base(configs[0].path) != "config.json" { // which 2.x does not read
		return filepath.Base(configs[0].path)
	}
	return "opencode.json"
}

// entry is an item of a config file's plugin list.
type entry struct {
	// config is the path of the file that holds it.
	config string
	// name is an npm package, a path or a file URL. A leading minus turns the plugin of that id off.
	name    string
	options map[string]any
}

// entriesIn lists the plugins that the folders' config files name. A file that OpenCode cannot read names none.
func entriesIn(dirs ...string) (entries []entry) {
	for _, dir := range dirs {
		configs, _ := readConfigs(dir)
		for _, c := range configs {
			for _, key := range []string{"plugins", "plugin"} {
				items, _ := c.keys[key].([]any)
				for _, item := range items {
					if e := parseEntry(c.path, item); e.name != "" {
						entries = append(entries, e)
					}
				}
			}
		}
	}
	return entries
}

// parseEntry reads "name", ["name", options] or {"package": "name", "options": options}.
func parseEntry(config string, item any) entry {
	var options any
	switch form := item.(type) {
	case map[string]any:
		item, options = form["package"], form["options"]
	case []any:
		padded := slices.Concat(form, []any{nil, nil})
		item, options = padded[0], padded[1]
	}
	e := entry{config: config}
	e.name, _ = item.(string)
	e.options, _ = options.(map[string]any)
	return e
}

// path is where the plugin lies, or "" for an npm package.
func (e entry) path() string {
	if u, err := url.Parse(e.name); err == nil && u.Scheme == "file" {
		return filepath.Clean(filepath.FromSlash(u.Path))
	}
	switch {
	case filepath.IsAbs(e.name):
		return filepath.Clean(e.name)
	case strings.HasPrefix(e.name, "."):
		return filepath.Join(filepath.Dir(e.config), e.name)
	}
	return ""
}

// isOurs tells whether the entry names the folder that setup --listed fills, in any spelling.
func (e entry) isOurs() bool {
	return strings.HasSuffix("/"+filepath.ToSlash(e.path()), "/"+ListedDir)
}

// ourEntry is the one that counts in a config folder. Without one it is empty.
func ourEntry(dir string) entry {
	entries := entriesIn(dir)
	if i := slices.IndexFunc(entries, entry.isOurs); i >= 0 {
		return entries[i]
	}
	return entry{}
}
