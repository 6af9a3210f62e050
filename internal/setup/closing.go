package setup

import (
	"fmt"
	"strings"

	"pcgen/internal/host"
)

// pluginReport says what the installed plugin will do.
type pluginReport struct {
	HostVersion     string   `json:"host_version,omitempty"`
	ContractVersion string   `json:"contract_version"`
	ServerURL       string   `json:"server_url,omitempty"`
	ServerURLFrom   string   `json:"server_url_from,omitempty"`
	Tools           []string `json:"tools"`
	CapturePrompts  bool     `json:"capture_prompts"`
	Advisor         bool     `json:"advisor"`
	AdvisorModels   []string `json:"advisor_models,omitempty"`
}

// closing is the text that ends a setup: what the plugin sends and writes, and what to do next.
func (p *pluginReport) closing(h host.Host) string {
	var text strings.Builder
	row := func(label string, lines ...string) {
		fmt.Fprintf(&text, "%-9s%s\n", label, strings.Join(lines, "\n         "))
	}
	if p.ServerURL != "" {
		row("Server", fmt.Sprintf("%s (from %s). A token goes in %s.", p.ServerURL, p.ServerURLFrom, h.Variable("AUTHORIZATION")))
	}
	row("Tools", fmt.Sprintf("%d pc_* tools, for API %s. Each write by the model asks you first.", len(p.Tools), p.ContractVersion))
	row("Recall", "Each prompt, with secrets removed, is sent to the Server to look up this project's Memory.")
	if p.CapturePrompts {
		row("Capture", "Prompts that you type are stored on the Server, except those that seem to hold a secret.",
			h.Variable("CAPTURE_PROMPTS")+"=false stops that.",
			"They become Memory only if the Server runs with POWERCONTEXT_SERVER_INFERENCE_GENERATION_MODEL",
			"and POWERCONTEXT_SERVER_RUNTIME_MEMORY_SCHEDULE_SECONDS set.")
		row("Writes", "Without asking, the plugin captures prompts, registers each project's Scope once,",
			"and flushes if "+h.Variable("FLUSH_ON_CAPTURE")+"=true.")
	} else {
		row("Capture", "Off: prompts are not stored.")
		row("Writes", "Without asking, the plugin only registers each project's Scope once.")
	}
	const sends = "On. A consultation sends the transcript, at your cost, to "
	switch {
	case len(p.AdvisorModels) > 1:
		row("Advisor", sends+"the first connected model of:", strings.Join(p.AdvisorModels, ", "))
	case p.Advisor:
		row("Advisor", sends+strings.Join(p.AdvisorModels, "")+".")
	default:
		row("Advisor", "Off. --advisor lets the agent send its transcript to a stronger model for advice, at your cost.")
	}
	fmt.Fprintf(&text, "\nNext: start the Server with 'powercontext server run', restart %s, and run 'pcgen doctor'.\n", h.Program().Title)
	return text.String()
}

// takeoverNotice is for a user who comes from PowerContext's own plugin.
func takeoverNotice(h host.Host) string {
	return fmt.Sprintf(`This replaces the plugin from 'powercontext setup %[1]s'. 'pcgen rollback %[1]s' or 'pcgen uninstall %[1]s' gives it back.
That plugin saved into the Server's Default Scope unless a project was bound, and pcgen gives each project a Scope of its own.
To reach those earlier memories, run 'pcgen scope --bind default' in a project.
A token that it saved is not read: set %[2]s.`, h.Name(), h.Variable("AUTHORIZATION"))
}

// unrecordedNotice is for files that came from another machine.
func unrecordedNotice(h host.Host) string {
	return fmt.Sprintf(`This machine has no record of the setup that made the earlier files. If it had --policy, --advisor or a contract
of its own, run setup again with those. 'pcgen rollback %s' gives the earlier files back.`, h.Name())
}
