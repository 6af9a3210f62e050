package plugin

import (
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var errNoProject = errors.New("nothing was sent, as pcgen cannot tell which project is meant. For the user: start 'pcgen mcp' with --dir FOLDER")

// projectDir gives the folder that a call is about, or else the result that asks the client for its roots.
//
//nolint:staticcheck // roots are deprecated, and editors still name their project by them
func (s *server) projectDir(request *mcp.CallToolRequest) (dir string, asking *mcp.CallToolResult, err error) {
	if s.IsStartedByHost || s.Dir != "" {
		return s.dir, nil, nil
	}
	listed, _ := request.Params.InputResponses["roots"].(*mcp.ListRootsResult)
	if can := request.ClientCapabilities(); listed == nil && can != nil && can.RootsV2 != nil {
		return "", &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"roots": &mcp.ListRootsParams{}}}, nil
	}
	var roots []string
	if listed != nil {
		for _, root := range listed.Roots {
			if address, err := url.Parse(root.URI); err == nil && address.Scheme == "file" {
				roots = append(roots, localPath(address.Path))
			}
		}
	}
	dir, err = s.choose(roots)
	return dir, nil, err
}

// localPath drops the slash that a URL has before a Windows drive.
func localPath(path string) string {
	if bare := strings.TrimPrefix(path, "/"); filepath.VolumeName(bare) != "" {
		return filepath.FromSlash(bare)
	}
	return path
}

// choose takes the only root, or the one that the process was started in. An editor starts it in any folder that it
// likes, and all its projects would share the Memory of a home folder.
func (s *server) choose(roots []string) (string, error) {
	for _, root := range roots {
		dir, err := folder(root)
		if below, _ := filepath.Rel(dir, s.dir); len(roots) == 1 || err == nil && filepath.IsLocal(below) {
			return dir, err
		}
	}
	home, _ := s.core.Env.Home()
	if home, _ = filepath.EvalSymlinks(home); len(roots) > 0 || s.dir == home || s.dir == filepath.Dir(s.dir) {
		return "", errNoProject
	}
	return s.dir, nil
}
