package doctor

import (
	"fmt"
	"strings"
)

// PluginStatus is what a loaded plugin reports. It holds no secret.
type PluginStatus struct {
	Build            string
	Tools            []string
	ServerURL        string
	ServerURLFrom    string
	HasAuthorization bool
	TokenMark        int
	HasOwnerToken    bool
	ScopeID          string
	CapturePrompts   bool
	FlushOnCapture   bool
	Warnings         []struct{ Setting, Message string }
	// HookProblem is why "pcgen mcp" cannot hear a host's hook commands.
	HookProblem string
	// Advisor is set while the tool "advisor" is on.
	Advisor *Advisor
	// LastFailure is the kind of the newest failed request, unless one has succeeded since.
	LastFailure string
	// Advise is set while the tool "advise" is on.
	Advise *struct{ Model, Effort string }

	// Service is the same plugin in a background process that serves the user's prompts, if one is running.
	Service *Service `json:"-"`
}

// Advisor is what that tool says of itself.
type Advisor struct {
	// Model is the connected one, with its variant.
	Model string
	// Fault is why a consultation would fail. Without one it is empty.
	Fault    struct{ Type, Message string }
	Warnings []struct{ Setting, Message string }
}

// Service is a host's background process, which has an environment of its own.
type Service struct {
	// Plugin is nil when the service has not loaded it.
	Plugin *PluginStatus
	// Restart is the command that gives the service this terminal's environment.
	Restart string
}

// inUse is the instance that the user's next prompt will meet.
func (p *PluginStatus) inUse() *PluginStatus {
	if p != nil && p.Service != nil && p.Service.Plugin != nil {
		return p.Service.Plugin
	}
	return p
}

// Summary gives the settings that decide where prompts go.
func (p *PluginStatus) Summary() string {
	parts := []string{fmt.Sprintf("Server %s (from %s)", p.ServerURL, p.ServerURLFrom), "no token", "prompts are not captured"}
	if p.ServerURL == "" {
		parts[0] = "no usable Server URL"
	}
	if p.HasOwnerToken {
		parts[1] = "its token"
	} else if p.HasAuthorization {
		parts[1] = "a token"
	}
	if p.CapturePrompts {
		parts[2] = "prompts are captured"
		if p.FlushOnCapture {
			parts[2] += " and flushed"
		}
	}
	if p.ScopeID != "" {
		parts = append(parts, "Scope "+p.ScopeID)
	}
	return strings.Join(parts, ", ")
}
