package doctor

import "strings"

// Check repeats the loaded plugin's verdict. connect is the host's way to a model that is not connected.
func (a *Advisor) Check(connect string) Check {
	const id = "advisor"
	if len(a.Warnings) > 0 {
		var messages []string
		for _, warning := range a.Warnings {
			messages = append(messages, warning.Message)
		}
		return Fail(id, strings.Join(messages, "\n"), "Correct or remove each of these settings.")
	}
	switch a.Fault.Type {
	case "":
		return Pass(id, "transcripts go to "+a.Model)
	case "invalid_effort":
		return Fail(id, "consultations fail: "+a.Fault.Message,
			"Set OCADVISOR_VARIANT, the plugin option variant or the policy's model to an effort that it has, or to none.")
	}
	return Warn(id, a.Fault.Message+"\nUntil one is, the agent is not offered the tool", connect)
}

// AdviseChecks is for a host that starts pcgen. Whether the provider has the model shows only at a consultation.
func (p *PluginStatus) AdviseChecks() []Check {
	if p == nil || p.Advise == nil {
		return nil
	}
	return []Check{Pass("advisor", "advise asks "+p.Advise.Model+", with "+p.Advise.Effort+" effort")}
}
