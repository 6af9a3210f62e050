package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pcgen/internal/cli"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSharedVectors(t *testing.T) {
	var vectors struct {
		Derived    []struct{ Remote, Root, ID string }
		Configured []struct{ Given, ID string }
	}
	if err := json.Unmarshal(must(os.ReadFile("../../testdata/vectors/scopes.json")), &vectors); err != nil || len(vectors.Derived) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	for _, v := range vectors.Derived {
		if got := deriveID(v.Remote, v.Root); got != v.ID {
			t.Errorf("%q gives %q; want %q", v.Remote, got, v.ID)
		}
	}
	for _, v := range vectors.Configured {
		if got := configuredID(v.Given); got != v.ID {
			t.Errorf("%q gives %q; want %q", v.Given, got, v.ID)
		}
	}
}

func TestEveryWayIntoARepositoryIsOneProject(t *testing.T) {
	dir := must(filepath.EvalSymlinks(t.TempDir()))
	t.Setenv("HOME", dir)
	t.Setenv("GIT_CEILING_DIRECTORIES", dir)
	main := filepath.Join(dir, "main")
	git := func(args ...string) {
		must(exec.CommandContext(t.Context(), "git", append([]string{"-C", main, "-c", "user.name=t", "-c", "user.email=t@git.test"}, args...)...).Output())
	}
	if err := errors.Join(os.MkdirAll(filepath.Join(main, "sub"), 0o700), os.Mkdir(filepath.Join(dir, "notes"), 0o700), os.Symlink(main, filepath.Join(dir, "link"))); err != nil {
		t.Fatal(err)
	}
	git("init")
	git("commit", "--allow-empty", "-m", "first")
	git("worktree", "add", "../linked")
	expect := func(want string, folders ...string) {
		t.Helper()
		for _, folder := range folders {
			if got := must(Identify(t.Context(), filepath.Join(dir, folder))).ID; got != want {
				t.Errorf("%s is %s; want %s", folder, got, want)
			}
		}
	}
	expect("local:"+digest(main), "main", "main/sub", "link/sub", "linked")
	git("remote", "add", "origin", "git@git.test:red/api.git")
	expect("git:git.test/red/api", "main", "main/sub", "link/sub", "linked")
	t.Setenv("GIT_DIR", filepath.Join(main, ".git"))
	expect("local:"+digest(filepath.Join(dir, "notes")), "notes")
}

func TestConcurrentChoicesAreAllKept(t *testing.T) {
	dir, projects := t.TempDir(), make([]Project, 8)
	var group sync.WaitGroup
	for i := range projects {
		projects[i].ID = fmt.Sprint("git:git.test/", i)
		group.Go(func() {
			if err := projects[i].Choose(t.Context(), dir, func(c *Choices) { c.Enabled = new(false) }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for _, p := range projects {
		if must(p.Choices(dir)).On(false) {
			t.Errorf("%s is still on", p)
		}
	}
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	for text, want := range map[string]string{
		"{\"version\":1,\n\"projects\":": "not valid JSON",
		"":                               "is empty",
		`{"version":2}`:                  "Upgrade pcgen",
		`{"version":1,"projects":{"p":{"enabled":"no"}}}`: "Correct the file",
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, fileName)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Project{ID: "p"}.Choose(t.Context(), dir, func(c *Choices) { c.Enabled = new(true) })
		if cli.ExitCode(err) != 2 || !strings.Contains(err.Error(), want) || string(must(os.ReadFile(path))) != text {
			t.Errorf("%s gives %v; want %q and the file kept", text, err, want)
		}
	}
}

func TestKeepEnds(t *testing.T) {
	for text, want := range map[string]string{"ééééé": "ééééé", "aé1234éz": "aé\néz"} {
		if got := keepEnds(text, 5); got != want {
			t.Errorf("keepEnds(%q) = %q; want %q", text, got, want)
		}
	}
}
