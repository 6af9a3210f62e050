package opencode

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/problem"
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

var (
	ocAdvisor = regexp.MustCompile(`(?i)oc-?advisor`)
	// Only these are shown, as other options may hold anything.
	advisorOptions = []string{"model", "provider", "variant", "timeoutMs", "maxTranscriptChars", "agentEffort"}
)

// ocAdvisorRival says that the ocAdvisor plugin is configured too, and how to move from it. Otherwise it is nil.
func ocAdvisorRival(configDir string) *problem.Error {
	where, options := findOcAdvisor(configDir)
	if where == "" {
		return nil
	}
	rival := problem.Errorf("ocAdvisor is configured too, in %s. pcgen's advisor replaces it, and reads the same OCADVISOR_* variables.", where)
	maps.DeleteFunc(options, func(key string, _ any) bool { return !slices.Contains(advisorOptions, key) })
	if len(options) == 0 {
		return rival.WithRemedy("To switch, remove ocAdvisor and run 'pcgen setup opencode --advisor'.")
	}
	wanted, _ := json.Marshal([]any{"./" + ListedDir, options}) // decoded JSON always marshals
	return rival.WithRemedy("To switch and keep its options, run 'pcgen setup opencode --advisor --listed', remove ocAdvisor's entry,\n"+
		`and make pcgen's entry under "plugin" read: %s`, wanted)
}

func findOcAdvisor(configDir string) (where string, options map[string]any) {
	for _, e := range entriesIn(configDir) {
		if ocAdvisor.MatchString(e.name) && e.name[0] != '-' {
			return e.config, e.options
		}
	}
	for _, dir := range []string{"plugins", "plugin"} {
		for _, path := range children(filepath.Join(configDir, dir)) {
			if ocAdvisor.MatchString(filepath.Base(path)) && slices.Contains([]string{"", ".js", ".ts"}, filepath.Ext(path)) {
				return path, nil
			}
		}
	}
	return "", nil
}
