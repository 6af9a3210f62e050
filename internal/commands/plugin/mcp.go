package plugin

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"pcgen/internal/commands/plugin/relay"
	"pcgen/internal/engine"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
)

// hookTool is how Codex calls its hooks. It is in no list, so the model never sees it.
const hookTool = "pcgen_hook"

// The core works on one thing at a time, so a larger text would make every call wait, and the turn with them.
const (
	// maxArgumentBytes leaves room for the longest Source that the Server can read, however it is escaped.
	maxArgumentBytes = 256 << 10
	// maxHookBytes is for an event of Codex's. A larger one is passed over, so its prompt gets no recall and is not stored.
	maxHookBytes = 1 << 20
)

// Options say whom "pcgen mcp" serves.
type Options struct {
	// IsStartedByHost is false for a client that pcgen does not know.
	IsStartedByHost bool
	// Dir is the project's folder, if the user has named it.
	Dir string
}

type server struct {
	Options
	core    installed.Core
	service *engine.Service
	// dir is the project's folder, unless the client's roots name another.
	dir string
	// session stands for a conversation whose client names none.
	session string
	// hadRoots tells that the client's last list of roots had some.
	hadRoots atomic.Bool
}

type description struct {
	Tools []struct {
		Name, Description string
		Shown             json.RawMessage
		Asks              bool
	}
	Guidance string
	Status   map[string]any
}

// Serve answers an MCP client on standard input and output, until it hangs up.
func Serve(ctx context.Context, core installed.Core, options Options) error {
	dir, err := folder(options.Dir)
	if err != nil {
		return problem.BadInput(err)
	}
	if core = core.In(dir); options.IsStartedByHost {
		core = core.WithLoadedVariables(ctx)
	}
	var listeners []*relay.Listener
	var hookProblem error
	if _, relays := core.Host.(host.Relayer); relays && options.IsStartedByHost {
		listeners, hookProblem = listen(core.Site, dir)
	}
	starter, isStarter := core.Host.(host.Starter)
	isProbe := os.Getenv("PCGEN_STATUS_FILE") != ""
	hasPerson := options.IsStartedByHost && isStarter && !isProbe && starter.HasPerson(host.FindParent())
	s := &server{Options: options, core: core, service: core.Serve(options.IsStartedByHost, hasPerson), dir: dir, session: rand.Text()}
	defer s.service.Close()
	for _, listener := range listeners {
		defer listener.Close()
		go listener.Serve(func(event json.RawMessage) (json.RawMessage, error) { return s.hook(ctx, dir, event) })
	}
	var plugin description
	if err := s.service.Ask(ctx, map[string]any{"kind": "describe", "directory": dir}, &plugin); err != nil {
		return err
	}
	manifest, _ := core.PluginManifest()
	plugin.Status["build"] = manifest.Build
	if hookProblem != nil {
		plugin.Status["hookProblem"] = hookProblem.Error()
	}
	reportStatus(plugin.Status)

	offered := &mcp.ServerOptions{Instructions: plugin.Guidance}
	if s.servesCodex() {
		offered.Capabilities = &mcp.ServerCapabilities{Experimental: map[string]any{codexState: struct{}{}}}
	}
	served := mcp.NewServer(&mcp.Implementation{Name: "pcgen", Version: cmp.Or(manifest.Build, "default")}, offered)
	for _, tool := range plugin.Tools {
		// Clients run a tool unasked that only reads, or that destroys nothing. The Server cannot take a write back.
		hints := &mcp.ToolAnnotations{ReadOnlyHint: !tool.Asks, DestructiveHint: &tool.Asks}
		served.AddTool(&mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Shown, Annotations: hints}, s.call)
	}
	served.AddReceivingMiddleware(s.withHook)
	if err := served.Run(ctx, stdio()); ctx.Err() == nil {
		return err
	}
	return nil
}

// reportStatus is the proof for doctor that the host has started this. It never replaces a file, as a project can set the variable.
func reportStatus(status any) {
	if file, err := os.OpenFile(os.Getenv("PCGEN_STATUS_FILE"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		defer file.Close()
		_ = json.NewEncoder(file).Encode(status) // doctor then finds none
	}
}

func textResult(text string, err error) *mcp.CallToolResult {
	if err != nil {
		text = err.Error()
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}
}

func (s *server) call(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if len(request.Params.Arguments) > maxArgumentBytes {
		return textResult("", fmt.Errorf("nothing was sent, as the arguments are over %d KiB. Send less", maxArgumentBytes>>10)), nil
	}
	dir, asking, err := s.projectDir(ctx, request)
	if asking != nil {
		return asking, nil
	}
	var result struct {
		OK   bool
		Text string
		// Unseen is a write that was not sent, in parts that the person has yet to approve.
		Unseen []string
	}
	if err == nil {
		thread, _ := request.Params.Meta["threadId"].(string)
		call := map[string]any{"kind": "tool", "directory": dir, "name": request.Params.Name, "args": request.Params.Arguments, "session": cmp.Or(thread, s.session)}
		if err = s.service.Ask(ctx, call, &result); err == nil && len(result.Unseen) > 0 {
			if asking, err = askAbout(request, result.Unseen); asking != nil {
				return asking, nil
			} else if err == nil {
				call["isApproved"] = true
				err = s.service.Ask(ctx, call, &result)
			}
		}
	}
	if err == nil && !result.OK {
		err = errors.New(result.Text)
	}
	return textResult(result.Text, err), nil
}

// askAbout gives the result that asks about each part. The client then repeats the call with the answers, which must all be yes.
func askAbout(request *mcp.CallToolRequest, parts []string) (*mcp.CallToolResult, error) {
	questions := mcp.InputRequestMap{}
	for i, part := range parts {
		key := fmt.Sprintf("part%04d", i)
		if answer, _ := request.Params.InputResponses[key].(*mcp.ElicitResult); answer == nil {
			questions[key] = &mcp.ElicitParams{
				Message:         fmt.Sprintf("Save this with %s? Part %d of %d\n%s", request.Params.Name, i+1, len(parts), part),
				RequestedSchema: map[string]any{"type": "object", "properties": map[string]any{}},
			}
		} else if answer.Action != "accept" {
			return nil, errors.New("nothing was saved, as the user did not approve all of it, or could not be asked. A shorter text needs no second question")
		}
	}
	if len(questions) == 0 {
		return nil, nil //nolint:nilnil // nothing is left to ask
	}
	return &mcp.CallToolResult{InputRequests: questions}, nil
}

func (s *server) hook(ctx context.Context, dir string, event any) (answer json.RawMessage, err error) {
	err = s.service.Ask(ctx, map[string]any{"kind": "hook", "directory": dir, "event": event}, &answer)
	return answer, err
}

func (s *server) withHook(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		call, isCall := request.(*mcp.CallToolRequest)
		if !isCall || call.Params.Name != hookTool || !s.IsStartedByHost {
			return next(ctx, method, request)
		}
		if len(call.Params.Arguments) > maxHookBytes {
			return textResult("{}", nil), nil
		}
		var event map[string]any
		if err := json.Unmarshal(call.Params.Arguments, &event); err != nil || event == nil {
			return nil, fmt.Errorf("%s takes an event", hookTool)
		}
		event["threadId"] = call.Params.Meta["threadId"]
		named, _ := event["cwd"].(string)
		var answer json.RawMessage
		dir, err := folder(named)
		if err == nil {
			answer, err = s.hook(ctx, dir, event)
		}
		return textResult(string(answer), err), nil
	}
}
