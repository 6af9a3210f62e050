// Package templates holds the plugins' runtime, and the templates for what varies with the plan.
package templates

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

// FS has the folders below this one.
//
//go:embed runtime *.tmpl plan commands
var FS embed.FS

// Shipped names the files that plugins are made from, which leaves out the tests.
func Shipped() (names []string) {
	_ = fs.WalkDir(FS, ".", func(name string, entry fs.DirEntry, _ error) error { // embedded files can be read
		if !entry.IsDir() && !strings.HasSuffix(name, ".test.ts") && !strings.HasPrefix(name, "runtime/testing/") {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// Digest changes with any of those files.
var Digest = sync.OnceValue(func() string {
	digest := sha256.New()
	for _, name := range Shipped() {
		data, _ := FS.ReadFile(name)
		fmt.Fprintf(digest, "%s %d\n", name, len(data))
		digest.Write(data)
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
})
