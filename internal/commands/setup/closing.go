package setup

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/server"
)

// pluginReport says what the installed plugin will do.
type pluginReport struct {
	HostVersion     string   `json:"host_version,omitempty"`
	ContractVersion string   `json:"contract_version"`
	ServerURL       string   `json:"server_url,omitempty"`
	ServerURLFrom   string   `json:"server_url_from,omitempty"`
	Tools           []string `json:"tools"`
	ToolsLeftOut    []string `json:"tools_left_out,omitempty"`
	CapturePrompts  bool     `json:"capture_prompts"`
	Learn           bool     `json:"learn"`
	Advisor         bool     `json:"advisor"`
	AdvisorModels   []string `json:"advisor_models,omitempty"`

	site       installed.Site
	server     server.Endpoint
	isPersonal bool
	// mayLearn is the policy's word, and isUnasked tells that the person has given none.
	mayLearn, isUnasked bool
}

var rowLabels = []string{"Server", "Tools", "Recall", "Capture", "Learning", "Writes", "Advisor"}

// rows say what the plugin sends and writes. prefix starts the names of its variables.
func (p *pluginReport) rows(prefix string) map[string]string {
	rows := map[string]string{
		"Tools":    p.toolsRow(),
		"Recall":   "Each prompt, with secrets removed, is sent to the Server to look up this project's Memory.",
		"Capture":  "Off: prompts are not stored.",
		"Learning": p.learningRow(prefix),
		"Writes":   "Without asking, the plugin only registers each project on the Server.",
		"Advisor":  "Off. --advisor lets the agent send its transcript to a stronger model for advice, at your cost.",
	}
	if p.isPersonal {
		rows["Server"] = fmt.Sprintf("%s (from %s). It is yours alone, and the plugin finds its token.", p.ServerURL, p.ServerURLFrom)
	} else if p.ServerURL != "" {
		rows["Server"] = fmt.Sprintf("%s (from %s). A token goes in %sAUTHORIZATION.", p.ServerURL, p.ServerURLFrom, prefix)
	}
	if p.CapturePrompts {
		rows["Capture"] = "Prompts that you type are stored on the Server, except those that seem to hold a secret.\n" +
			prefix + "CAPTURE_PROMPTS=false stops that.\nThey become Memory through lessons that you keep in 'pcgen review', or if the Server has a model."
		rows["Writes"] = "Without asking, the plugin captures prompts, and registers each project on the Server."
	}
	const sends = "On. A consultation sends the transcript, at your cost, to "
	switch {
	case len(p.AdvisorModels) > 1:
		rows["Advisor"] = sends + "the first connected model of:\n" + strings.Join(p.AdvisorModels, ", ")
	case p.Advisor:
		rows["Advisor"] = sends + strings.Join(p.AdvisorModels, "") + "."
	}
	return rows
}

// closing gives the rows of all plugins, and each that they share once.
func closing(plugins []*pluginReport) string {
	const shared = "POWERCONTEXT_"
	var text strings.Builder
	row := func(label, words string) {
		if words != "" {
			fmt.Fprintf(&text, "%-9s%s\n", label, strings.ReplaceAll(words, "\n", "\n         "))
		}
	}
	prefix, names := plugins[0].site.Host.Variable(""), []string{}
	if len(plugins) > 1 {
		prefix = shared + "<HOST>_"
	}
	for _, label := range rowLabels {
		first := plugins[0].rows(prefix)[label]
		if !slices.ContainsFunc(plugins, func(p *pluginReport) bool { return p.rows(prefix)[label] != first }) {
			row(label, first)
			continue
		}
		// Hosts that say the same share a line.
		var texts, lines []string
		titles := map[string][]string{}
		for _, p := range plugins {
			words := cmp.Or(p.rows(prefix)[label], "None.")
			if titles[words] == nil {
				texts = append(texts, words)
			}
			titles[words] = append(titles[words], p.site.Host.Program().Title)
		}
		for _, words := range texts {
			lines = append(lines, cli.List(titles[words], "and")+": "+words)
		}
		row(label, strings.Join(lines, "\n"))
	}
	for _, p := range plugins {
		names = append(names, strings.Trim(strings.TrimPrefix(p.site.Host.Variable(""), shared), "_"))
	}
	if len(plugins) > 1 {
		row("<HOST>", "is "+cli.List(names, "or")+".")
	}
	return text.String()
}

// nextStep ends a setup. isChecked tells that doctor has run, and isStarted that the Server was started.
func nextStep(plugins []*pluginReport, isChecked, isChanged, isStarted bool) string {
	var titles []string
	start := ""
	for _, p := range plugins {
		titles = append(titles, p.site.Host.Program().Title)
		if p.server.IsLoopback && !isStarted {
			start = "if no Server runs yet, start one with '" + p.server.StartCommand() + "'. Then "
		}
	}
	if !isChecked && !isChanged {
		return "'pcgen doctor' checks that it works."
	} else if !isChecked {
		return "Next: " + start + "restart " + cli.List(titles, "and") + ", and run 'pcgen doctor'."
	}
	text := "Next: restart " + cli.List(titles, "and") + ". In a project, ask the agent to remember a decision, or run its command pc-init."
	if anyLearns(plugins) {
		text += "\nWhen you correct an agent, a lesson is drawn from that, and 'pcgen review' keeps it."
	}
	if _, err := exec.LookPath("pcgen"); err != nil {
		text += "\npcgen is not on your PATH. Move it to a folder that is, or run 'go install ./cmd/pcgen' in a clone."
	}
	return text
}

func anyLearns(plugins []*pluginReport) bool {
	return slices.ContainsFunc(plugins, func(p *pluginReport) bool { return p.Learn })
}

// historyOffer follows the next step.
func historyOffer(plugins []*pluginReport) string {
	if !anyLearns(plugins) {
		return ""
	}
	return "In a project, 'pcgen learn --history' learns from your past conversations there. It asks first.\n"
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
