package opencode

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"pcgen/internal/host"
	"pcgen/internal/install"
)

// Notices implements host.Host.
func (h Host) Notices(request host.Request) (notices []string) {
	if notice := OcAdvisorNotice(request.ConfigDir); notice != "" {
		notices = append(notices, notice)
	}
	configs, _ := readConfigs(request.ConfigDir) // a file that OpenCode cannot read configures nothing
	file, options := listedOptions(configs)
	if notice := advisorOverride(request, options); notice != "" {
		notices = append(notices, notice)
	}
	if request.Choices.Listed && len(options) > 0 && file != listIn(configs) {
		notices = append(notices, fmt.Sprintf("pcgen's entry moves to the plugin list in %s, which overrides the one in %s.\n"+
			"Your plugin options do not move with it: copy them into the new entry.", listIn(configs), file))
	}
	global, err := GlobalDir(request.Env)
	if err == nil && !sameFolder(global, request.ConfigDir) && len(install.Destination{Config: global, Layout: h.Layout()}.Manifests()) > 0 {
		notices = append(notices, fmt.Sprintf("pcgen is also installed in %s, which OpenCode 1.x loads beside OPENCODE_CONFIG_DIR.\n"+
			"To remove that copy, run 'pcgen uninstall opencode' with the variable unset.", global))
	}
	return notices
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

var (
	ocAdvisor = regexp.MustCompile(`(?i)oc-?advisor`)
	// Only these are shown, as other options may hold anything.
	advisorOptions = []string{"model", "provider", "variant", "timeoutMs", "maxTranscriptChars", "agentEffort"}
)

// OcAdvisorNotice says that the ocAdvisor plugin is configured too, and how to move from it. Otherwise it is "".
func OcAdvisorNotice(configDir string) string {
	where, options := findOcAdvisor(configDir)
	if where == "" {
		return ""
	}
	notice := "ocAdvisor is configured too, in " + where + ". pcgen's advisor replaces it, and reads the same OCADVISOR_* variables.\n"
	maps.DeleteFunc(options, func(key string, _ any) bool { return !slices.Contains(advisorOptions, key) })
	if len(options) == 0 {
		return notice + "To switch, remove ocAdvisor and run 'pcgen setup opencode --advisor'."
	}
	entry, _ := json.Marshal([]any{"./" + ListedDir, options}) // decoded JSON always marshals
	return notice + "To switch and keep its options, run 'pcgen setup opencode --advisor --listed', remove ocAdvisor's entry,\n" +
		`and make pcgen's entry under "plugin" read: ` + string(entry)
}

func findOcAdvisor(configDir string) (where string, options map[string]any) {
	configs, _ := readConfigs(configDir) // a file that OpenCode cannot read configures nothing
	for _, c := range configs {
		for _, key := range []string{"plugins", "plugin"} {
			entries, _ := c.keys[key].([]any)
			for _, entry := range entries {
				// A leading minus turns a plugin off.
				if name, options := pluginEntry(entry); ocAdvisor.MatchString(name) && name[0] != '-' {
					return filepath.Join(configDir, c.name), options
				}
			}
		}
	}
	for _, dir := range []string{"plugins", "plugin"} {
		files, _ := os.ReadDir(filepath.Join(configDir, dir))
		for _, file := range files {
			if ocAdvisor.MatchString(file.Name()) && slices.Contains([]string{"", ".js", ".ts"}, filepath.Ext(file.Name())) {
				return filepath.Join(configDir, dir, file.Name()), nil
			}
		}
	}
	return "", nil
}

// pluginEntry reads "name", ["name", options] or {"package": "name", "options": options}.
func pluginEntry(entry any) (name string, options map[string]any) {
	var second any
	switch e := entry.(type) {
	case map[string]any:
		entry, second = e["package"], e["options"]
	case []any:
		padded := slices.Concat(e, []any{nil, nil})
		entry, second = padded[0], padded[1]
	}
	name, _ = entry.(string)
	options, _ = second.(map[string]any)
	return name, options
}
