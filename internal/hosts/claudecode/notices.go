package claudecode

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/system/problem"
)

// Notices implements host.Host.
func (h ClaudeCode) Notices(request host.Request) (notices []string) {
	settings := userSettings(request.ConfigDir)
	if settings.Ignored {
		notices = append(notices, "Warning: Claude Code ignores all of "+settings.Path+", which is not strict JSON. It allows no comment or trailing comma.")
	}
	if settings.DisableAllHooks {
		notices = append(notices, `Warning: "disableAllHooks" in `+settings.Path+" keeps the plugin from running.")
	}
	if settings.EnabledPlugins[UpstreamID] == true {
		notices = append(notices, takeoverNotice(settings, h))
	}
	if !request.Advisor {
		return notices
	}
	if model, _ := settings.Option(PluginID, "advisorModel").(string); model != "" {
		notices = append(notices, fmt.Sprintf("Your advisorModel option chooses %q for the advisor, in place of the policy's model.", model))
	}
	if rival := claudettoRival(settings); rival != nil {
		notices = append(notices, rival.Error())
	}
	return notices
}

// AdvisorLeftOn implements host.AdvisorSwitch. The plugin obeys its option, whoever has set it.
func (ClaudeCode) AdvisorLeftOn(request host.Request, changes *install.ChangeSet) (notice string) {
	settings := settingsAfter(request.ConfigDir, changes)
	if !settings.advisorOn() {
		return ""
	}
	return "The advisor is on by the plugin's advisor option in " + settings.Path + ", which pcgen has no record of setting.\n" +
		"To turn it off, set that option to builtin, and remove " + NoBuiltinAdvisor + " if it is there."
}

// Leftovers warns of an uninstall that leaves Claude with no advisor at all.
func (ClaudeCode) Leftovers(configDir string, changes *install.ChangeSet) []string {
	settings := settingsAfter(configDir, changes)
	if !settings.advisorOn() || settings.variables()[NoBuiltinAdvisor] == "" {
		return nil
	}
	return []string{NoBuiltinAdvisor + " stays in " + settings.Path + ", as pcgen has no record of setting it.\n" +
		"Remove it to turn Claude Code's own advisor on again."}
}

func settingsAfter(configDir string, changes *install.ChangeSet) Settings {
	return parseSettings(filepath.Join(configDir, settingsFile), changes.ConfigAfter(settingsFile))
}

func (s Settings) advisorOn() bool {
	option := s.Option(PluginID, "advisor") // Claude Code puts the default in place of any other spelling
	return !s.Ignored && (option == "pcgen" || option == "claudetto")
}

const upstreamDefaultURL = "http://127.0.0.1:8000"

// takeoverNotice names the options of upstream's plugin that do not carry over. The URL may hold a password.
func takeoverNotice(settings Settings, h ClaudeCode) string {
	notice := `This disables the plugin from 'powercontext setup claude-code'. 'pcgen rollback claude-code' or 'pcgen uninstall claude-code' enables it again.
That plugin saved into the Server's Default Scope unless a project was bound, and pcgen gives each project a Scope of its own.
To reach those earlier memories, run 'pcgen scope --bind default' in a project.`
	if url := settings.Option(UpstreamID, "server_url"); url != nil && url != upstreamDefaultURL {
		notice += "\nIts server_url option is not read: give the address to 'pcgen setup claude-code --server-url URL'."
	}
	if fmt.Sprint(settings.Option(UpstreamID, "capture_prompts")) == "false" {
		notice += "\nIts capture_prompts option is not read: to keep capture off, set " + h.Variable("CAPTURE_PROMPTS") + "=false."
	}
	return notice
}

// claudettoRival says that claudetto's advisor is on as well, and how to move from it. Otherwise it is nil.
func claudettoRival(settings Settings) *problem.Error {
	for _, id := range slices.Sorted(maps.Keys(settings.EnabledPlugins)) {
		if strings.HasPrefix(id, "claudetto@") && settings.EnabledPlugins[id] == true && settings.Option(id, "advisor") == "claudetto" {
			return problem.Errorf("The advisor of %s is on too, so Claude sees two.", id).
				WithRemedy("Set its advisor option to builtin with /config, and give pcgen's plugin the same advisorModel and advisorEffort there.")
		}
	}
	return nil
}
