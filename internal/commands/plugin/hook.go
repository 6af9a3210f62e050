// Package plugin is pcgen as a host starts it: "pcgen mcp" for a session, and "pcgen hook" for one event.
package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/commands/plugin/relay"
	"pcgen/internal/commands/project"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/owner"
)

const (
	// maxEventBytes keeps a prompt with large files in it within the engine's memory.
	maxEventBytes = 8 << 20
	// socketFolder is in the state folder.
	socketFolder = "sockets"
)

var hookCommand = installed.Command[map[string]any, json.RawMessage]("hook")

// Hook reads one of the host's events, and gives the answer in the host's form.
func Hook(ctx context.Context, site installed.Site, input io.Reader) (answer json.RawMessage, err error) {
	var event map[string]any
	if err := json.NewDecoder(io.LimitReader(input, maxEventBytes)).Decode(&event); err != nil {
		return nil, fmt.Errorf("standard input must be one event of at most %d MiB: %w", maxEventBytes>>20, err)
	}
	// These hold whole files, and the core reads neither.
	delete(event, "tool_response")
	delete(event, "prompt_response")
	if h, ok := site.Host.(host.Relayer); ok && h.HasStartedHook() {
		return passOn(site, event)
	}
	named, _ := event["cwd"].(string)
	dir, err := folder(named)
	if err != nil {
		return nil, err
	}
	core, err := site.PluginCore()
	if err == nil {
		err = hookCommand.Run(ctx, core.WithTools().In(dir).WithLoadedVariables(ctx), event, &answer)
	}
	return answer, err
}

// passOn leaves the event to the host's "pcgen mcp", which has its engine running, and all of the user's variables.
func passOn(site installed.Site, event map[string]any) (json.RawMessage, error) {
	dir, err := project.WorkingDir()
	if err != nil {
		return nil, err
	}
	sockets := filepath.Join(site.Shared, socketFolder)
	answer, err := relay.Ask(sockets, dir, event)
	if !errors.Is(err, relay.ErrNobody) {
		return answer, err
	}
	if event["hook_event_name"] != "BeforeAgent" || !isFirstNotice(sockets, fmt.Sprint(event["session_id"])) {
		return json.RawMessage("{}"), nil
	}
	title := site.Host.Program().Title
	return json.Marshal(map[string]string{"systemMessage": fmt.Sprintf(
		"Memory is off, as %s is not running pcgen's MCP server. Restart %[1]s. If this lasts, run `pcgen doctor`.", title)})
}

// isFirstNotice keeps the ids of the conversations that were told last, in a file beside the sockets.
func isFirstNotice(sockets, session string) bool {
	const maxKept = 20
	path := filepath.Join(sockets, "told")
	text, _ := os.ReadFile(path) // then none was
	told := strings.Fields(string(text))
	if slices.Contains(told, session) {
		return false
	}
	told = append(told[max(0, len(told)-maxKept):], session)
	if owner.MkdirAll(sockets, 0o700) == nil {
		_ = atomicfile.Write(path, []byte(strings.Join(told, "\n")), 0o600) // then it is told again
	}
	return true
}

// listen is the other end of passOn. A host may keep XDG_STATE_HOME from its hooks, so it also listens in the usual folder.
func listen(site installed.Site, dir string) (listeners []*relay.Listener, err error) {
	if usual, err := site.Env.With(map[string]string{"XDG_STATE_HOME": ""}).StateDir(); err == nil && usual != site.Shared {
		if listener, err := relay.Listen(filepath.Join(usual, socketFolder), dir); err == nil {
			listeners = append(listeners, listener)
		}
	}
	listener, err := relay.Listen(filepath.Join(site.Shared, socketFolder), dir)
	if err != nil {
		return listeners, err
	}
	return append(listeners, listener), nil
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
