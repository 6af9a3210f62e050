package process

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A Git hook has these set. They name one repository, whatever the folder.
var repositoryVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}

// Git is a Command that acts on the repository that dir lies in.
func Git(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := Command(ctx, "git", append([]string{"-C", dir}, args...)...)
	cmd.Env = EnvWithout(repositoryVariables)
	return cmd
}

// EnvWithout is this process's environment, less some variables.
func EnvWithout(names []string) []string {
	return slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(names, name)
	})
}
