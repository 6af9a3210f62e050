//go:build e2e && personal && dist

package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestReleaseArchive(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server") // TestPersonalServerOnAFreshMachine installs one from PyPI
	downloads, name := o.home.Folder(t, "downloads"), "pcgen_"+changelogVersion(t)
	dist := filepath.Join(sandbox.Root(), "dist")
	sums := fileText(t, filepath.Join(dist, "SHA256SUMS"))
	for _, target := range []string{"linux_amd64.tar.gz", "linux_arm64.tar.gz", "darwin_amd64.tar.gz", "darwin_arm64.tar.gz", "windows_amd64.zip"} {
		file := name + "_" + target
		archive := fileText(t, filepath.Join(dist, file))
		mustHave(t, "the checksums", sums, fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(archive)), file))
		sandbox.Write(t, filepath.Join(downloads, file), archive)
	}

	sandbox.Must(t, os.Remove(o.home.Program("pcgen")))
	hideGo(t, o.home)
	target := runtime.GOOS + "_" + runtime.GOARCH
	script := strings.ReplaceAll(quickStart(t), "linux_amd64", target) + `ln -s "$(command -v pcgen)" "$0"`
	output := o.home.Run(t, downloads, "/bin/sh", "-ec", script, o.home.Program("pcgen")).OK(t).Stdout
	mustHave(t, "the quick start", output, "Started the Server at "+o.api.URL, "0 failures")
	remember(t, o.world, o.dir, tabsDecision)
	mustHave(t, "a new conversation", recalled(o.world.Open(t, o.dir).Say(tabsQuestion)), tabsDecision)
	checkProgram(t, o.home, o.home.Program("pcgen"))

	unpacked := filepath.Join(downloads, name+"_"+target)
	mustHave(t, "the completions", sandbox.ReadAll(t, filepath.Join(unpacked, "completions")),
		"bash completion", "#compdef pcgen", "fish completion", "Register-ArgumentCompleter")
	mustHave(t, "the licences", fileText(t, filepath.Join(unpacked, "LICENSE-THIRD-PARTY")), "==== Go:", "==== github.com/spf13/cobra:", "==== github.com/go-ole/go-ole:")
	for _, file := range []string{"LICENSE", "NOTICE", "README.md", "CHANGELOG.md", "docs/reference/commands.md", "out/reference.md", "policy/schema.json"} {
		mustEqual(t, file, fileText(t, filepath.Join(unpacked, file)), fileText(t, filepath.Join(sandbox.Root(), file)))
	}
}

// quickStart is the README's first block of commands that sets pcgen up.
func quickStart(t *testing.T) string {
	block := regexp.MustCompile("```sh\n([^`]*pcgen setup[^`]*)```").FindStringSubmatch(fileText(t, filepath.Join(sandbox.Root(), "README.md")))
	if block == nil {
		t.Fatal("README.md has no sh block that runs pcgen setup")
	}
	return block[1]
}

func changelogVersion(t *testing.T) string {
	return regexp.MustCompile(`(?m)^## (\S+)`).FindStringSubmatch(fileText(t, filepath.Join(sandbox.Root(), "CHANGELOG.md")))[1]
}

// hideGo leaves all other programs of the system on the PATH. A distribution's Go lies among them.
func hideGo(t *testing.T, home *sandbox.Home) {
	path := filepath.SplitList(home.Env["PATH"])
	for _, dir := range path[1:] {
		programs, err := os.ReadDir(dir)
		sandbox.Must(t, err)
		for _, program := range programs {
			if _, err := os.Lstat(home.Program(program.Name())); err != nil && program.Name() != "go" && program.Name() != "pcgen" {
				home.Link(t, program.Name(), filepath.Join(dir, program.Name()))
			}
		}
	}
	home.Env["PATH"] = path[0]
	mustEqual(t, "go on the PATH", home.Run(t, home.Dir, "/bin/sh", "-c", "command -v go").Stdout, "")
}

func TestReleaseFromAClone(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.OpenCode2, world.Options{NoSetup: true})
	// The origin holds what a commit of the working tree would, so a change is tried before it is committed.
	origin, clone := w.Home.Folder(t, "origin"), w.Home.Folder(t, "pcgen")
	w.Home.Git(t, origin, "init", "-q")
	w.Home.Git(t, sandbox.Root(), "--git-dir", filepath.Join(origin, ".git"), "--work-tree", ".", "add", "--all")
	w.Home.Git(t, origin, "commit", "-q", "-m", "Release")
	w.Home.Git(t, clone, "clone", "-q", "file://"+filepath.ToSlash(origin), ".")
	install := exec.CommandContext(t.Context(), "go", "install", "./cmd/pcgen")
	install.Dir, install.Env = clone, append(os.Environ(), "GOBIN="+w.Home.Path("bin"))
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	sandbox.Must(t, os.RemoveAll(clone))
	program, dir := w.Home.Path("bin", "pcgen"), w.Project(t)
	checkProgram(t, w.Home, program)
	w.Home.Run(t, dir, program, "setup", "opencode", "--server-url", w.Proxy.URL).OK(t)
	w.Home.Run(t, dir, program, "doctor", "opencode").OK(t)
	// An installed plugin outlives the program that installed it.
	sandbox.Must(t, os.Remove(program))
	remember(t, w, dir, tabsDecision)
	mustHave(t, "recall", recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
}

// checkProgram holds a built pcgen to this checkout's version and output.
func checkProgram(t *testing.T, home *sandbox.Home, program string) {
	dir := home.Folder(t, "generated")
	mustEqual(t, "the version", home.Run(t, dir, program, "--version").OK(t).Stdout, "pcgen version "+changelogVersion(t)+"\n")
	home.Run(t, dir, program, "generate").OK(t)
	home.Run(t, dir, program, "generate", "--check", "--out", filepath.Join(sandbox.Root(), "out")).OK(t)
}
