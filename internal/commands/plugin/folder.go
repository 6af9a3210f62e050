package plugin

import (
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// codexState is a capability of Codex's. A server that has it is told the turn's folder with each call.
	codexState = "codex/sandbox-state-meta"
	// From this protocol on a server makes no request, and asks for the roots in a call's result.
	statelessProtocol = "2026-07-28"
	rootsPatience     = 3 * time.Second
)

var (
	errNoProject = errors.New("nothing was sent, as pcgen cannot tell which project is meant. For the user: start 'pcgen mcp' with --dir FOLDER")
	errNoFolder  = errors.New("nothing was sent, as Codex named no folder on this machine for this turn. For the user: upgrade Codex and pcgen")
)

// projectDir gives the folder that a call is about, or else the result that asks the client for its roots.
//
//nolint:staticcheck // roots are deprecated, and editors still name their project by them
func (s *server) projectDir(ctx context.Context, request *mcp.CallToolRequest) (dir string, asking *mcp.CallToolResult, err error) {
	if s.servesCodex() {
		dir, err = turnFolder(request.Params.Meta)
		return dir, nil, err
	}
	if s.IsStartedByHost || s.Dir != "" {
		return s.dir, nil, nil
	}
	listed, _ := request.Params.InputResponses["roots"].(*mcp.ListRootsResult)
	switch can := request.ClientCapabilities(); {
	case listed != nil || can == nil || can.RootsV2 == nil:
	case request.ProtocolVersion() < statelessProtocol:
		ctx, cancel := context.WithTimeout(ctx, rootsPatience)
		defer cancel()
		listed, _ = request.Session.ListRoots(ctx, nil) // a client that fails has named none
	case request.Params.RequestState == "":
		return "", &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"roots": &mcp.ListRootsParams{}}, RequestState: "roots"}, nil
	}
	var roots []string
	if listed != nil {
		for _, root := range listed.Roots {
			if root != nil {
				roots = append(roots, root.URI)
			}
		}
		s.hadRoots.Store(len(roots) > 0)
	}
	dir, err = s.choose(roots)
	return dir, nil, err
}

func (s *server) servesCodex() bool { return s.IsStartedByHost && s.core.Host.Name() == "codex" }

// turnFolder is the one that Codex also gives its hooks. A thread can move away from the folder that this process started in.
func turnFolder(meta mcp.Meta) (string, error) {
	state, _ := meta[codexState].(map[string]any)
	named, _ := state["sandboxCwd"].(string)
	if path := localPath(named); path != "" {
		return folder(path)
	}
	return "", errNoFolder
}

// localPath takes a file URL or a full path. It is empty for anything that is not on this machine.
func localPath(uri string) string {
	if filepath.IsAbs(uri) {
		return uri
	}
	address, err := url.Parse(uri)
	if err != nil || address.Scheme != "file" || address.Host != "" && address.Host != "localhost" {
		return ""
	}
	// A URL has a slash before a Windows drive.
	if bare := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(bare) != "" {
		return filepath.FromSlash(bare)
	}
	return address.Path
}

// choose takes the only root, or the one that the process was started in. An editor starts it in any folder that it
// likes, and all its projects would share the Memory of a home folder. So the working folder is only for a client that
// names no root, and not for one that has fallen silent after it did.
func (s *server) choose(roots []string) (string, error) {
	for _, root := range roots {
		if path := localPath(root); path != "" {
			dir, err := folder(path)
			if below, _ := filepath.Rel(dir, s.dir); len(roots) == 1 || err == nil && filepath.IsLocal(below) {
				return dir, err
			}
		}
	}
	home, _ := s.core.Env.Home()
	if home, _ = filepath.EvalSymlinks(home); len(roots) > 0 || s.hadRoots.Load() || s.dir == home || s.dir == filepath.Dir(s.dir) {
		return "", errNoProject
	}
	return s.dir, nil
}
