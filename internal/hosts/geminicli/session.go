package geminicli

// In an editor, Gemini CLI's transcript does not show what was typed apart from what the model was sent. No commands
// run there, so the two are the same, unless a hook has sent its reason for a retry. The hook's adapter is told which holds.

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/platform"
)

// These are read by templates/runtime/hosts/gemini-cli/adapter.ts.
const (
	sessionVariable = "PCGEN_GEMINI_SESSION"
	processVariable = "PCGEN_GEMINI_PROCESS"
)

// foldersVariable has a line for each of editorsFolders.
const foldersVariable = "PCGEN_GEMINI_FOLDERS"

// oneShot matches the flag of a one-shot run, and the command that lists MCP servers, which starts them too.
var oneShot = regexp.MustCompile(`^(-[a-z]*p|--prompt|mcp)($|=)`)

// servesAnEditor is false in doubt.
func servesAnEditor(parent host.Parent) bool {
	return slices.Contains(parent.Args, "--acp") || slices.Contains(parent.Args, "--experimental-acp")
}

// HasPerson implements host.Starter.
func (GeminiCLI) HasPerson(parent host.Parent) bool {
	return servesAnEditor(parent) || len(parent.Args) > 0 && !parent.IsPiped && !slices.ContainsFunc(parent.Args, oneShot.MatchString)
}

// HasStartedHook implements host.Relayer.
func (GeminiCLI) HasStartedHook() bool { return os.Getenv("GEMINI_SESSION_ID") != "" }

// hasOtherEndHooks tells whether a hook besides pcgen's may run at the end of a turn, in the working folder.
func (g GeminiCLI) hasOtherEndHooks() bool {
	config, _ := g.ConfigDir(platform.Current())
	files := append(systemSettings(), filepath.Join(".gemini", "settings.json"), filepath.Join(config, "settings.json"))
	extensions, _ := os.ReadDir(filepath.Join(config, filepath.Dir(extensionDir)))
	for _, extension := range extensions {
		if !extension.IsDir() || extension.Name() == filepath.Base(extensionDir) {
			continue
		}
		dir := filepath.Join(config, filepath.Dir(extensionDir), extension.Name())
		if _, err := os.Stat(filepath.Join(dir, extensionFile)); err != nil {
			return true // it is a link to files elsewhere
		}
		files = append(files, filepath.Join(dir, "hooks", "hooks.json"))
	}
	return slices.ContainsFunc(files, func(path string) bool {
		data, _ := os.ReadFile(path) // the host runs no hook of a file that cannot be read
		return bytes.Contains(data, []byte(`"AfterAgent"`))
	})
}

// noteSession sets the variables above. Containers can share a home, and repeat the ids of processes.
func (g GeminiCLI) noteSession() {
	kind, folders := "terminal", ""
	if servesAnEditor(host.FindParent()) {
		kind, folders = "editor", strings.Join(editorsFolders(), "\n")
		if g.hasOtherEndHooks() {
			kind = "editor with retries"
		}
	}
	machine, _ := os.Hostname()
	_ = os.Setenv(processVariable, fmt.Sprint(machine, "@", os.Getppid())) // no value has a NUL
	_ = os.Setenv(sessionVariable, kind)
	_ = os.Setenv(foldersVariable, folders)
}

// editorsFolders are those whose .env the host may have read before: its own, and those in which it runs other conversations' servers.
func editorsFolders() (folders []string) {
	parent := &process.Process{Pid: int32(os.Getppid())}
	children, _ := parent.Children()
	for _, one := range append(children, parent) {
		if folder, err := one.Cwd(); err == nil {
			folders = append(folders, folder)
		}
	}
	return folders
}
