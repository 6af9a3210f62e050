package claudecode

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"pcgen/internal/commands/doctor"
)

// listedPlugin is an entry of 'claude plugin list'. Of two plugins with one name, only one is enabled.
type listedPlugin struct {
	ID, Scope, InstallPath string
	Enabled                bool
	Errors                 []string
}

// plugins judges the plugins that Claude Code would load in this folder.
func plugins(ctx context.Context, s doctor.Subject) []doctor.Check {
	var list []listedPlugin
	if output, err := s.Run(ctx, []string{noUpdate}, "plugin", "list", "--json"); err != nil || json.Unmarshal(output.Stdout, &list) != nil {
		return []doctor.Check{doctor.Skip("plugin.single", "Claude Code did not list its plugins")}
	}
	return []doctor.Check{upstream(s, list), single(s, list), enabled(ctx, s, list)}
}

func upstream(s doctor.Subject, list []listedPlugin) doctor.Check {
	const id = "upstream"
	for _, p := range list {
		if !p.Enabled || !strings.HasPrefix(p.ID, "powercontext@") {
			continue
		}
		fix := fmt.Sprintf("Run 'claude plugin disable %s --scope %s'.", p.ID, p.Scope)
		if userSettings(s.Config).EnabledPlugins[p.ID] == true && p.ID == UpstreamID {
			fix = "Run '" + s.Setup() + "'. It disables that plugin, and uninstall enables it again."
		}
		return doctor.Fail(id, "PowerContext's own plugin, "+p.ID+", is enabled and would recall and capture as well", fix)
	}
	return doctor.Pass(id, "PowerContext's own plugin is not enabled").Quiet()
}

func single(s doctor.Subject, list []listedPlugin) doctor.Check {
	const id = "plugin.single"
	name, _, _ := strings.Cut(PluginID, "@")
	for _, p := range list {
		if strings.HasPrefix(p.ID, name+"@") && p.ID != PluginID {
			return doctor.Fail(id, "the installed plugin "+p.ID+" has the same name, and shadows ours",
				"Run 'claude plugin uninstall "+p.ID+"'. Disabling it is not enough.")
		}
		// Which of two folders wins is not defined, so a copy is a fault even while ours does.
		if why := strings.Join(p.Errors, " "); strings.Contains(why, `same plugin name "`+name+`"`) {
			return doctor.Fail(id, "a skills folder holds a second copy of the plugin. Claude Code says: "+why,
				"Keep "+filepath.Join(s.Config, PluginDir)+", and move the other out of its skills folder.")
		}
	}
	return doctor.Pass(id, "no other plugin has its name").Quiet()
}

func enabled(ctx context.Context, s doctor.Subject, list []listedPlugin) doctor.Check {
	const id = "plugin.enabled"
	for _, p := range list {
		if p.ID != PluginID || p.Enabled || p.InstallPath == "" {
			continue
		}
		for _, file := range allSettings(ctx, s) {
			if file.EnabledPlugins[p.ID] == false {
				return doctor.Fail(id, p.ID+" is disabled", `Remove it from "enabledPlugins" in `+file.Path+".")
			}
		}
		return doctor.Fail(id, p.ID+" is disabled", "Run 'claude plugin enable "+p.ID+"'.")
	}
	return doctor.Pass(id, "no setting disables it").Quiet()
}
