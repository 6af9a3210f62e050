package project_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pcgen/internal/cli"
	"pcgen/internal/commands/project"
	"pcgen/internal/hosts"
	"pcgen/internal/installed"
	"pcgen/internal/system/platform"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var setEnabled = installed.Command[bool, project.Switched]("setEnabled")

// coreIn is a plugin's core in a folder, for a user with this home.
func coreIn(home, dir string) installed.Core {
	env := platform.Env{Getenv: func(name string) string { return map[string]string{"HOME": home}[name] }}
	return must(installed.Locate(hosts.All()[0], env)).DefaultCore().In(must(filepath.EvalSymlinks(dir)))
}

func projectIn(t *testing.T, home, dir string) (p project.Project) {
	t.Helper()
	if err := installed.Command[installed.None, project.Project]("project").Run(t.Context(), coreIn(home, dir), installed.None{}, &p); err != nil {
		t.Fatal(err)
	}
	return p
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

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
			if got := projectIn(t, dir, filepath.Join(dir, folder)).ID; got != want {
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
	home, dirs := t.TempDir(), make([]string, 8)
	var group sync.WaitGroup
	for i := range dirs {
		dirs[i] = t.TempDir()
		group.Go(func() {
			if err := setEnabled.Run(t.Context(), coreIn(home, dirs[i]), false, nil); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for _, dir := range dirs {
		if projectIn(t, home, dir).Enabled {
			t.Errorf("%s is still on", dir)
		}
	}
}

// withChoices makes a home and a project, whose id stands for ID in the text of projects.json.
func withChoices(t *testing.T, text string) (home, dir, path string) {
	t.Helper()
	home, dir = t.TempDir(), t.TempDir()
	path = filepath.Join(home, ".local/state/pcgen/projects.json")
	text = strings.ReplaceAll(text, "ID", projectIn(t, home, dir).ID)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return home, dir, path
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	for text, want := range map[string]string{
		"{\"version\":1, /* a\nb */\n\"projects\" {}}": "projects.json:3:12: not valid JSON",
		"":                            "is empty",
		`{"version":2}`:               "Upgrade pcgen",
		`{"version":1,"projects":[]}`: "Correct the file",
		`{"version":1,"projects":{"ID":{"enabled":"no"}}}`: "Correct the file",
		`{"version":1,"projects":{"ID":false}}`:            "Correct the file",
	} {
		home, dir, path := withChoices(t, text)
		before := string(must(os.ReadFile(path)))
		err := setEnabled.Run(t.Context(), coreIn(home, dir), true, nil)
		if cli.ExitCode(err) != 2 || !strings.Contains(err.Error(), want) || string(must(os.ReadFile(path))) != before {
			t.Errorf("%s gives %v; want %q and the file kept", text, err, want)
		}
	}
}

func TestAFileEditedByHandIsReadAndKeepsOtherProjects(t *testing.T) {
	home, dir, path := withChoices(t, "\ufeff{\r\n// mine\r\n"+`"Version":1,"Projects":{"other":{"enabled":false},"ID":{"Enabled":false,},}}`)
	if projectIn(t, home, dir).Enabled {
		t.Error("memory is on")
	}
	if err := setEnabled.Run(t.Context(), coreIn(home, dir), true, nil); err != nil {
		t.Fatal(err)
	}
	id := projectIn(t, home, dir).ID
	want := fmt.Sprintf(`{"version":1,"projects":{"other":{"enabled":false},%q:{"enabled":true},%q:{"enabled":true,"project":%[1]q}}}`, id, "folder:"+dir)
	if got := strings.Join(strings.Fields(string(must(os.ReadFile(path)))), ""); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
