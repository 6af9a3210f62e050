//go:build !unix

package owner

import "io/fs"

// On Windows a new file takes its access rights from its folder.
func copyOwner(string, fs.FileInfo) {}
