// Command licences prints the licences and notices of Go and of the modules that are linked into pcgen on any system.
// Run it from the repository's top folder.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen|notice|copying$)`)

func main() {
	log.SetFlags(0)
	const nameAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"
	modules := []string{"Go\t" + goLines("", "env", "GOROOT")[0]}
	for _, system := range []string{"linux", "darwin", "windows"} {
		modules = append(modules, goLines(system, "list", "-deps", "-f", nameAndFolder, "./cmd/pcgen")...)
	}
	slices.Sort(modules)
	for _, module := range slices.Compact(modules) {
		name, dir, _ := strings.Cut(module, "\t")
		entries, err := os.ReadDir(dir)
		must(err)
		for _, entry := range entries {
			if !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
				text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
				must(err)
				fmt.Printf("==== %s: %s\n\n%s\n", name, entry.Name(), text)
			}
		}
	}
}

func goLines(system string, args ...string) []string {
	command := exec.Command("go", args...) //nolint:noctx // an interrupt reaches the whole process group
	command.Env, command.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), os.Stderr
	output, err := command.Output()
	must(err)
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
