package process

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"

	"pcgen/templates"
)

// repositoryVariables make Git name another repository than a folder's own. The list is the plugins' too.
func repositoryVariables() (names []string) {
	data, _ := templates.FS.ReadFile("runtime/core/base/git-variables.json")
	_ = json.Unmarshal(data, &names) // a test reads it
	return names
}

// Git is a Command that acts on the repository that dir lies in.
func Git(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := Command(ctx, "git", append([]string{"-C", dir}, args...)...)
	cmd.Env = EnvWithout(repositoryVariables())
	return cmd
}

// EnvWithout is this process's environment, less some variables.
func EnvWithout(names []string) []string {
	return slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(names, name)
	})
}
