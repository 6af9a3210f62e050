package opencode

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pcgen/internal/commands/doctor"
)

const (
	restart    = "opencode service restart"
	restartFix = "Run '" + restart + "' in a terminal that has the settings you want."
)

// serviceState tells whether the 2.x background service runs, and gives the variables that
// 'opencode service set env' lays over the environment of whoever starts it.
func serviceState(ctx context.Context, s doctor.Subject) (running bool, env []string, err error) {
	status, err := s.Run(ctx, offline, "service", "status")
	if err != nil {
		return false, nil, err
	}
	saved, err := s.Run(ctx, offline, "service", "get", "env")
	var variables map[string]string
	_ = json.Unmarshal(saved.Stdout, &variables) // a service with no settings has none to add
	for name, value := range variables {
		env = append(env, name+"="+value)
	}
	return bytes.HasPrefix(status.Stdout, []byte("http")), env, err
}

// service compares the running service with fresh, which is what a restart from this terminal would give.
func service(fresh *doctor.PluginStatus) doctor.Check {
	const id, fix = "service", restartFix
	switch running := fresh.Service; {
	case running == nil:
		return doctor.Pass(id, "not running; it will keep the environment of the terminal that starts it")
	case running.Plugin == nil:
		return doctor.Fail(id, "the background service is running, but has not loaded the plugin", fix)
	case running.Plugin.Build != fresh.Build:
		return doctor.Fail(id, "the background service runs another build of the plugin", fix)
	case running.Plugin.Summary() != fresh.Summary() || !slices.Equal(running.Plugin.Warnings, fresh.Warnings):
		parts := []string{"the background service keeps the environment that it started with\nIt has: " + running.Plugin.Summary()}
		for _, warning := range running.Plugin.Warnings {
			parts = append(parts, warning.Message)
		}
		return doctor.Warn(id, strings.Join(parts, "; ")+"\nAfter a restart from here: "+fresh.Summary(), fix)
	case running.Plugin.TokenMark != fresh.TokenMark:
		return doctor.Warn(id, "the background service keeps the token that it started with, and a restart from here would give it another", fix)
	}
	return doctor.Pass(id, "running, with the same settings")
}

// sharedScope warns because one service, with one environment, serves every project.
func sharedScope(s doctor.Subject, plugin *doctor.PluginStatus) doctor.Check {
	const id = "scope-id"
	scope, variable := plugin.ScopeID, s.Host.Variable("SCOPE_ID")
	if plugin.Service != nil && plugin.Service.Plugin != nil && plugin.Service.Plugin.ScopeID != "" {
		scope = plugin.Service.Plugin.ScopeID
	}
	if scope == "" {
		return doctor.Pass(id, variable+" is not set").Quiet()
	}
	return doctor.Warn(id, variable+" applies to every project that the background service serves, so they all share the memory of "+scope,
		strings.Join([]string{
			fmt.Sprintf("Run 'pcgen scope --bind %s' in the project that it is meant for.", scope),
			fmt.Sprintf("Then unset the variable, also with 'opencode service unset env %s', and run '%s'.", variable, restart),
		}, "\n"))
}
