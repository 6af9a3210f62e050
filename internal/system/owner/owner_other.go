//go:build !unix

package owner

import (
	"io/fs"
	"os/exec"
)

// On Windows a new file takes its access rights from its folder.
func copyOwner(string, fs.FileInfo) {}

// RunAsHomeOwner does nothing, for the same reason.
func RunAsHomeOwner(*exec.Cmd) {}
