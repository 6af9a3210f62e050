package opencode

import (
	"pcgen/internal/commands/doctor"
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
	check := advisorCheck(fresh.Advisor)
	if running := fresh.Service; running != nil && running.Plugin != nil && running.Plugin.Advisor != nil {
		if inService := advisorCheck(running.Plugin.Advisor); inService.Detail != check.Detail {
			return doctor.Warn(id, "in the background service: "+inService.Detail+"\nAfter a restart from here: "+check.Detail, restartFix)
		}
	}
	return check
}

func advisorCheck(status *doctor.Advisor) doctor.Check {
	return status.Check("Connect the provider with 'opencode auth login', or choose from 'opencode models' and set OCADVISOR_MODEL\n" +
		"or the policy's advisor.opencode.models.")
}
