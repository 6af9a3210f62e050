//go:build e2e && dist

package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestReleaseArchive(t *testing.T) {
	t.Parallel()
	dist := filepath.Join(sandbox.Root(), "dist")
	sums := sandbox.ReadAll(t, filepath.Join(dist, "SHA256SUMS"))
	mustHave(t, "the checksums", sums, "_linux_", "_darwin_", "_windows_")
	w := world.New(t, host.OpenCode2, world.Options{NoSetup: true})
	tar, err := exec.LookPath("tar")
	sandbox.Must(t, err)
	for line := range strings.Lines(sums) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		mustEqual(t, "the checksum of "+name, fmt.Sprintf("%x", sha256.Sum256([]byte(sandbox.ReadAll(t, filepath.Join(dist, name))))), sum)
		if folder, ok := strings.CutSuffix(name, runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"); ok {
			w.Home.Run(t, w.Home.Dir, tar, "-xzf", filepath.Join(dist, name), "--strip-components=1").OK(t)
			mustHave(t, "the version", w.Home.Run(t, w.Home.Dir, w.Home.Path("pcgen"), "--version").OK(t).Stdout, strings.Split(folder, "_")[1])
		}
	}
	mustHave(t, "the completions", sandbox.ReadAll(t, w.Home.Path("completions", "*")), "#compdef pcgen", "Register-ArgumentCompleter")
	mustHave(t, "the licences", sandbox.ReadAll(t, w.Home.Path("LICENSE*")), "Apache License", "github.com/evanw/esbuild")
	tryRelease(t, w, w.Home.Path("pcgen"))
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
	tryRelease(t, w, w.Home.Path("bin", "pcgen"))
}

// tryRelease also shows that an installed plugin outlives the program that installed it.
func tryRelease(t *testing.T, w *world.World, program string) {
	dir := w.Project(t)
	w.Home.Run(t, dir, program, "generate").OK(t)
	w.Home.Run(t, dir, program, "generate", "--check", "--out", filepath.Join(sandbox.Root(), "out")).OK(t)
	w.Home.Run(t, dir, program, "setup", "opencode", "--server-url", w.Proxy.URL).OK(t)
	w.Home.Run(t, dir, program, "doctor", "opencode").OK(t)
	sandbox.Must(t, os.Remove(program))
	remember(t, w, dir, tabsDecision)
	mustHave(t, "recall", recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
}
