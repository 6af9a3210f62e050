// Command dist builds the release archives and their checksums in dist/. Run it from the repository's top folder.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

func main() {
	log.SetFlags(0)
	must(os.RemoveAll("dist"))
	stage := filepath.Join("dist", "stage")
	shared := sharedFiles(filepath.Join(stage, "pcgen"))
	version := strings.TrimPrefix(strings.TrimSpace(string(run(nil, filepath.Join(stage, "pcgen"), "--version"))), "pcgen version ")

	var sums bytes.Buffer
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		program, pack, extension := "pcgen", packTar, ".tar.gz"
		if system == "windows" {
			program, pack, extension = "pcgen.exe", packZip, ".zip"
		}
		env, built := []string{"GOOS=" + system, "GOARCH=" + processor}, filepath.Join(stage, target, program)
		build(env, built)
		name := fmt.Sprintf("pcgen_%s_%s_%s", version, system, processor)
		archive := pack(name, append([]file{{program, read(built), 0o755}, {"LICENSE-THIRD-PARTY", licences(env), 0o644}}, shared...))
		must(os.WriteFile(filepath.Join("dist", name+extension), archive, 0o644))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name+extension)
	}
	must(os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums.Bytes(), 0o644))
	must(os.RemoveAll(stage))
	fmt.Print(sums.String())
}

// sharedFiles builds pcgen for this machine, to have it write its completions.
func sharedFiles(program string) (files []file) {
	build(nil, program)
	for shell, name := range map[string]string{"bash": "pcgen.bash", "zsh": "_pcgen", "fish": "pcgen.fish", "powershell": "pcgen.ps1"} {
		files = append(files, file{"completions/" + name, run(nil, program, "completion", shell), 0o644})
	}
	pages, err := filepath.Glob("docs/*.*")
	must(err)
	below, err := filepath.Glob("docs/*/*.md")
	must(err)
	pages = append(pages, below...)
	for _, name := range append(pages, "README.md", "CHANGELOG.md", "LICENSE", "NOTICE", "out/reference.md", "policy/default.yaml", "policy/schema.json") {
		files = append(files, file{filepath.ToSlash(name), read(name), 0o644})
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	return files
}

func build(env []string, program string) {
	run(env, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", program, "./cmd/pcgen")
}

// licences gathers those of the modules that are linked into the program.
func licences(env []string) []byte {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"
	modules := strings.Split(strings.TrimSpace(string(run(env, "go", "list", "-deps", "-f", format, "./cmd/pcgen"))), "\n")
	modules = append(modules, "Go\t"+strings.TrimSpace(string(run(nil, "go", "env", "GOROOT"))))
	slices.Sort(modules)
	var text bytes.Buffer
	for _, module := range slices.Compact(modules) {
		name, dir, _ := strings.Cut(module, "\t")
		entries, err := os.ReadDir(dir)
		must(err)
		for _, entry := range entries {
			if upper := strings.ToUpper(entry.Name()); !entry.IsDir() && (strings.HasPrefix(upper, "LICEN") || strings.HasPrefix(upper, "NOTICE")) {
				fmt.Fprintf(&text, "==== %s: %s\n\n%s\n", name, entry.Name(), read(filepath.Join(dir, entry.Name())))
			}
		}
	}
	return text.Bytes()
}

func run(env []string, program string, args ...string) []byte {
	command := exec.Command(program, args...) //nolint:noctx // an interrupt reaches the whole process group
	command.Env, command.Stderr = slices.Concat(os.Environ(), env, []string{"CGO_ENABLED=0"}), os.Stderr
	output, err := command.Output()
	must(err)
	return output
}

func read(path string) []byte {
	data, err := os.ReadFile(path)
	must(err)
	return data
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
