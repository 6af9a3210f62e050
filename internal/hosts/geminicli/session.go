package geminicli

// In an editor, Gemini CLI's transcript does not show what was typed apart from what the model was sent. No commands
// run there, so the two are the same, unless a hook has sent its reason for a retry. The hook's adapter is told which holds.

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/shirou/gopsutil/v4/process"

	"pcgen/internal/system/platform"
)

// sessionVariable is read by templates/runtime/hosts/gemini-cli/adapter.ts.
const sessionVariable = "PCGEN_GEMINI_SESSION"

// servesAnEditor is for the process that the host has started as its MCP server.
func servesAnEditor() bool {
	args, _ := (&process.Process{Pid: int32(os.Getppid())}).CmdlineSlice() // in doubt it serves a terminal
	return slices.Contains(args, "--acp") || slices.Contains(args, "--experimental-acp")
}

// hasOtherEndHooks tells whether a hook besides pcgen's may run at the end of a turn, in the working folder.
func (g GeminiCLI) hasOtherEndHooks() bool {
	config, _ := g.ConfigDir(platform.Current())
	files := []string{
		filepath.Join(".gemini", "settings.json"), filepath.Join(config, "settings.json"), os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"),
		"/etc/gemini-cli/settings.json", "/Library/Application Support/GeminiCli/settings.json", `C:\ProgramData\gemini-cli\settings.json`,
	}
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

func (g GeminiCLI) sessionKind(isEditor bool) string {
	switch {
	case !isEditor:
		return "terminal"
	case g.hasOtherEndHooks():
		return "editor with retries"
	}
	return "editor"
}
