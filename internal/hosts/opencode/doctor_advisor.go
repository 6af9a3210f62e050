package opencode

import (
	"strings"

	"pcgen/internal/doctor"
)

// advisor repeats the loaded plugin's verdict, since only the host knows which models are connected.
func advisor(s doctor.Subject, fresh *doctor.PluginStatus) doctor.Check {
	const id = "advisor"
	switch {
	case fresh == nil:
		return doctor.Skip(id, "only a loaded plugin can say").Quiet()
	case fresh.Advisor == nil && s.Advisor:
		return doctor.Warn(id, "setup turned the advisor on, but the loaded plugin does not report it",
			"Remove the plugin option \"advisor\": false if you have it, or run '"+s.Setup()+"'.")
	case fresh.Advisor == nil:
		return doctor.Pass(id, "off; '"+s.Setup()+" --advisor' turns it on").Quiet()
	}
	check := advisorCheck(id, fresh.Advisor)
	if running := fresh.Service; running != nil && running.Plugin != nil && running.Plugin.Advisor != nil {
		if inService := advisorCheck(id, running.Plugin.Advisor); inService.Detail != check.Detail {
			return doctor.Warn(id, "in the background service: "+inService.Detail+"\nAfter a restart from here: "+check.Detail, restartFix)
		}
	}
	return check
}

func advisorCheck(id string, status *doctor.Advisor) doctor.Check {
	if len(status.Warnings) > 0 {
		var messages []string
		for _, warning := range status.Warnings {
			messages = append(messages, warning.Message)
		}
		return doctor.Fail(id, strings.Join(messages, "\n"), "Correct or remove each of these settings.")
	}
	switch status.Fault.Type {
	case "":
		return doctor.Pass(id, "transcripts go to "+status.Model)
	case "invalid_effort":
		return doctor.Fail(id, "consultations fail: "+status.Fault.Message,
			"Set OCADVISOR_VARIANT, the plugin option variant or the policy's model to an effort that it has, or to none.")
	}
	return doctor.Warn(id, status.Fault.Message+"\nUntil one is, the agent is not offered the tool",
		"Connect the provider with 'opencode auth login', or choose from 'opencode models' and set OCADVISOR_MODEL\n"+
			"or the policy's advisor.opencode.models.")
}
