// Package plugin is pcgen as a host starts it: "pcgen hook" for one event, and "pcgen mcp" for a session.
package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"pcgen/internal/commands/project"
	"pcgen/internal/engine"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
)

// maxEventBytes keeps a prompt with large files in it within the engine's memory.
const maxEventBytes = 8 << 20

var hookCommand = installed.Command[map[string]any, json.RawMessage]("hook")

// Hook reads one of the host's events, and gives the answer in the host's form.
func Hook(ctx context.Context, site installed.Site, input io.Reader) (answer json.RawMessage, err error) {
	engine.KeepGarbage()
	var event map[string]any
	if err := json.NewDecoder(io.LimitReader(input, maxEventBytes)).Decode(&event); err != nil {
		return nil, fmt.Errorf("standard input must be one event of at most %d MiB: %w", maxEventBytes>>20, err)
	}
	named, _ := event["cwd"].(string)
	dir, err := folder(named)
	if err != nil {
		return nil, err
	}
	var veto *host.Veto
	if h, ok := site.Host.(host.Withholder); ok {
		veto = h.RestoreForHook()
		if site, err = installed.Locate(site.Host, site.Env); err != nil { // the state folder may be another now
			return nil, err
		}
	}
	core, err := site.PluginCore()
	if event["hook_event_name"] == "BeforeTool" {
		core = core.WithTools()
	}
	if err == nil {
		err = hookCommand.Run(ctx, core.In(dir).WithLoadedVariables(ctx).WithVeto(veto), event, &answer)
	}
	return answer, err
}

// folder resolves the links of the named one, or of the working folder.
func folder(named string) (string, error) {
	if named == "" {
		return project.WorkingDir()
	}
	dir, err := filepath.Abs(named)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
