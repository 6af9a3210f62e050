package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"pcgen": main})
}

// scriptCommands are what scripts can use beside testscript's own. A test file adds its commands in init.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){"exits": exits}

func TestScripts(t *testing.T) { testscript.Run(t, scriptsIn(t, "script")) }

// scriptsIn describes a folder of testdata. Each script has an empty home in $WORK/home, and a PATH without any real host:
// $WORK/bin, pcgen, and links to the few system programs below.
func scriptsIn(t *testing.T, folder string) testscript.Params {
	tools := t.TempDir()
	for _, name := range []string{"sh", "git", "cat", "sleep"} {
		if path, err := exec.LookPath(name); err == nil {
			if err := os.Symlink(path, filepath.Join(tools, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return testscript.Params{
		Dir:                 filepath.Join("testdata", folder),
		Cmds:                scriptCommands,
		Condition:           condition,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			home, separator := filepath.Join(env.WorkDir, "home"), string(os.PathListSeparator)
			own := filepath.SplitList(env.Getenv("PATH"))[0]
			env.Setenv("HOME", home)
			env.Setenv("USERPROFILE", home)
			env.Setenv("PCGEN_NO_PROBE", "1") // or setup would ask whatever listens at the default address
			env.Setenv("PATH", filepath.Join(env.WorkDir, "bin")+separator+own+separator+tools)
			return os.MkdirAll(home, 0o755)
		},
	}
}

// exits runs a program and checks its exit code: exits 2 pcgen setup vim
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// condition adds [root] to what a script's line can ask.
func condition(name string) (bool, error) {
	if name != "root" {
		return false, errors.New("unknown condition " + name)
	}
	return os.Geteuid() == 0, nil
}
