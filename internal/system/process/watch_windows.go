package process

import (
	"os"
	"os/exec"
)

// Watch only removes the folder here, and not after pcgen is killed. A Command's context still ends its children.
func Watch(folder string) (follow func(*exec.Cmd), end func(), err error) {
	return func(*exec.Cmd) {}, func() { _ = os.RemoveAll(folder) }, nil
}
