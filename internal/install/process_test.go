//go:build unix

package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const childVariable = "PCGEN_TEST_CHILD"

// TestMain lets the test binary act as an installer process: HOME SCENARIO STEP_TO_DIE_AT, or HOME RELEASE -1.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	d, c := destinationAt(os.Args[1]), scenarios[os.Args[2]].command
	if n, err := strconv.Atoi(os.Args[2]); err == nil {
		c = setup(n)
	}
	if left, _ := strconv.Atoi(os.Args[3]); left >= 0 {
		d.disk.intercept = func(operation string, do func() error) error {
			if left--; left < 0 {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				select {}
			}
			return unsynced(operation, do)
		}
	}
	if _, err := run(d, c); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (h *home) child(what string, dieAt int) *exec.Cmd {
	self, err := os.Executable()
	h.check(err)
	cmd := exec.CommandContext(h.t.Context(), self, h.root, what, strconv.Itoa(dieAt))
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"=1"), new(bytes.Buffer)
	return cmd
}

func TestKilledAtEveryStep(t *testing.T) {
	everyStep(t, func(h *home, name string, step int) {
		err := h.child(name, step).Run()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
			h.t.Fatalf("step %d: the process ended with %v", step, err)
		}
	})
}

func TestSetupsAtOnceTakeTurns(t *testing.T) {
	h := newHome(t)
	h.write(settings, userConfig)
	before := h.tree()
	var children []*exec.Cmd
	for n := range KeptBackups {
		children = append(children, h.child(strconv.Itoa(n), -1))
		h.check(children[n].Start())
	}
	for _, child := range children {
		if err := child.Wait(); err != nil {
			t.Errorf("%v: %s", err, child.Stderr)
		}
	}
	for range children { // each made one whole change on top of another's
		h.want(skill, strings.Replace(h.read(plugin), "plugin", "skill", 1))
		h.must(rollback)
	}
	h.wantTree(before)
}

// unprivileged runs a setup as a user who is not root, in a home that this user owns.
func (h *home) unprivileged(n int) (stderr string) {
	cmd := h.child(strconv.Itoa(n), -1)
	if os.Getuid() == 0 {
		const nobody = 65534
		program, err := os.ReadFile(cmd.Path)
		h.check(err)
		cmd.Path = filepath.Join(filepath.Dir(h.root), "installer")
		h.check(os.WriteFile(cmd.Path, program, 0o755))
		h.check(filepath.WalkDir(filepath.Dir(h.root), func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
		cmd.Dir, cmd.SysProcAttr = h.root, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	if err := cmd.Run(); err != nil {
		return fmt.Sprint(err, ": ", cmd.Stderr)
	}
	return ""
}

func TestReadOnlyFolderOfAnOrdinaryUser(t *testing.T) {
	parent, err := os.MkdirTemp("", "pcgen") //nolint:usetesting // another user cannot enter t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(parent)
	h := homeAt(t, filepath.Join(parent, "home"))
	h.write(settings, userConfig)
	if stderr := h.unprivileged(1); stderr != "" {
		t.Fatal(stderr)
	}
	before := h.tree()
	h.check(os.Chmod(h.path("skills/pc"), 0o555))
	if stderr := h.unprivileged(2); !strings.Contains(stderr, "cannot update "+h.path(skill)+": permission denied") {
		t.Errorf("got %q", stderr)
	}
	h.wantTree(before)
	h.check(os.Chmod(h.path("skills/pc"), 0o755))
	if stderr := h.unprivileged(2); stderr != "" {
		t.Fatal(stderr)
	}
	h.want(skill, "skill 2\nend\n")
}

func TestRootLeavesTheOwnersAsTheyWere(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can write in another user's home")
	}
	const user, colleague = 1000, 2000
	h := newHome(t)
	h.write(settings, userConfig)
	h.installUpstream("first")
	each := func(visit func(path string)) {
		h.check(filepath.WalkDir(h.root, func(path string, _ fs.DirEntry, err error) error { visit(path); return err }))
	}
	each(func(path string) { h.check(os.Lchown(path, user, user)) })
	h.check(os.Chown(h.path(settings), colleague, colleague))
	for i, c := range []command{setup(2), setup(3), rollback, uninstall, rollback} {
		h.must(c)
		each(func(path string) {
			var stat syscall.Stat_t
			h.check(syscall.Lstat(path, &stat))
			want := uint32(user)
			if path == h.path(settings) {
				want = colleague
			}
			if stat.Uid != want || stat.Gid != want {
				t.Fatalf("after command %d, %s belongs to %d:%d", i, path, stat.Uid, stat.Gid)
			}
		})
	}
}
