package opencode

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"pcgen/internal/host"
)

// advisorOverride names the settings that send transcripts to another model than the policy's. Without any it is "".
func advisorOverride(request host.Request, options map[string]any) string {
	var found []string
	for _, name := range []string{"model", "provider"} {
		variable := "OCADVISOR_" + strings.ToUpper(name)
		if value, _ := options[name].(string); strings.TrimSpace(value) != "" {
			found = append(found, fmt.Sprintf("the plugin option %s is %q", name, value))
		} else if value := request.Env.Getenv(variable); strings.TrimSpace(value) != "" {
			found = append(found, fmt.Sprintf("%s is %q", variable, value))
		}
	}
	if !request.Advisor || found == nil {
		return ""
	}
	return "The policy's list does not decide which model receives transcripts, as " + strings.Join(found, " and ") + ".\n" +
		"'pcgen doctor opencode' names the model in use."
}

// listedOptions are those of pcgen's entry in the user's config, with the file that holds it.
func listedOptions(configs []config) (file string, options map[string]any) {
	for _, c := range configs {
		entries, _ := c.keys["plugin"].([]any)
		for _, entry := range entries {
			if name, options := pluginEntry(entry); strings.HasSuffix(path.Clean(filepath.ToSlash(name)), ListedDir) {
				return c.name, options
			}
		}
	}
	return "", nil
}
