package install

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// A scenario is a prepared home and the command that will be interrupted in it.
type scenario struct {
	prepare func(h *home)
	command command
}

func takenOver(h *home) {
	h.write(settings, userConfig)
	h.link(settings)
	h.installUpstream("")
	h.link(theirPlugin)
}

var scenarios = map[string]scenario{
	"first setup": {func(*home) {}, setup(2)},
	"takeover":    {takenOver, setup(2)},
	"upgrade":     {func(h *home) { h.write(settings, userConfig); h.must(setup(1)); h.write(skill, "my wording") }, setup(2)},
	"uninstall":   {func(h *home) { takenOver(h); h.must(setup(2)) }, uninstall},
	"rollback":    {func(h *home) { takenOver(h); h.must(setup(2)) }, rollback},
}

// everyStep calls interrupt once for each of a scenario's file operations that only (if any) names, with the operation's
// number from 0. After that and recovery, the home must be as before the command or as after it.
// A home that is as before is used again, so the command must also work after all its earlier failures.
func everyStep(t *testing.T, interrupt func(h *home, name string, step int), only ...string) {
	t.Parallel()
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			s.prepare(h)
			before := h.tree()
			var operations []string
			_, err := run(h.failing(func(_ int, operation string) error { operations = append(operations, operation); return nil }), s.command)
			h.check(err)
			after := h.tree()
			t.Logf("%d file operations", len(operations))
			h = nil
			for step, operation := range operations {
				if len(only) > 0 && !slices.Contains(only, operation) {
					continue
				}
				if h == nil {
					h = newHome(t)
					s.prepare(h)
				}
				interrupt(h, name, step)
				h.wantSoundForHosts(before, after)
				err := h.Recover(h.t.Context(), func(string) {})
				h.check(err)
				if maps.Equal(files(h.tree()), files(after)) { // interrupted while tidying up, so an empty folder may be left
					h = nil
					continue
				}
				h.wantTree(before)
				_ = os.Remove(h.journalPath() + ".tmp") // which the next command would spend steps on
			}
			if h != nil {
				h.must(s.command)
				h.wantTree(after)
			}
		})
	}
}

func files(tree map[string]string) map[string]string {
	tree = maps.Clone(tree)
	maps.DeleteFunc(tree, func(_, what string) bool { return what == "folder" })
	return tree
}

// wantSoundForHosts checks that every file a host could load is whole, and that there is at most one plugin and one Skill.
func (h *home) wantSoundForHosts(before, after map[string]string) {
	h.t.Helper()
	count := map[string]int{}
	for name, what := range files(h.tree()) {
		if what != before[name] && what != after[name] && path.Ext(name) != ".tmp" {
			h.t.Fatalf("%s is neither the old file nor the new: %q", name, what)
		}
		if strings.HasPrefix(name, "/config/") {
			count[path.Base(name)]++
			count[path.Ext(name)]++
		}
	}
	if count["SKILL.md"] > 1 || count[".js"] > 1 {
		h.t.Fatalf("a host would load two copies: %v", count)
	}
}

// failing gives a destination whose operations fail while broken says so.
func (h *home) failing(broken func(step int, operation string) error) Destination {
	d, step := h.Destination, -1
	d.disk.intercept = func(operation string, do func() error) error {
		step++
		if err := broken(step, operation); err != nil {
			return err
		}
		return unsynced(operation, do)
	}
	return d
}

// from fails every operation from a step on. That leaves the disk as a kill would.
func from(first int) func(int, string) error {
	return func(step int, _ string) error {
		if step >= first {
			return syscall.EROFS
		}
		return nil
	}
}

func TestOneFailureAtEveryStep(t *testing.T) {
	everyStep(t, func(h *home, name string, at int) {
		before := h.tree()
		_, err := run(h.failing(func(step int, _ string) error {
			if step == at {
				return syscall.EIO
			}
			return nil
		}), scenarios[name].command)
		if err != nil {
			if !errors.Is(err, syscall.EIO) || !strings.Contains(err.Error(), "Nothing was changed") {
				h.t.Fatalf("step %d: %v", at, err)
			}
			h.wantTree(before)
		}
	})
}

func TestDiskFillsAtEveryStep(t *testing.T) {
	everyStep(t, func(h *home, name string, at int) {
		before := h.tree()
		_, err := run(h.failing(func(step int, operation string) error {
			if step >= at && (operation == "write" || operation == "create" || operation == "link") {
				return syscall.ENOSPC
			}
			return nil
		}), scenarios[name].command)
		if !errors.Is(err, syscall.ENOSPC) {
			h.t.Fatalf("step %d: %v", at, err)
		}
		h.wantTree(before) // undone at once, though the disk is still full
	}, "write")
}

func TestRecoveryIsInterruptedToo(t *testing.T) {
	everyStep(t, func(h *home, name string, at int) {
		_, _ = run(h.failing(from(at)), scenarios[name].command)
		for step := 0; ; step++ {
			if err := h.failing(from(step)).Recover(h.t.Context(), func(string) {}); err == nil {
				return
			} else if !errors.Is(err, syscall.EROFS) {
				h.t.Fatalf("step %d, then %d: %v", at, step, err)
			}
		}
	}, "rename", "remove")
}

// interruptOnce stops a command after it has replaced the named file, and before it ends.
func (h *home) interruptOnce(c command, name string) {
	before := h.read(name)
	_, err := run(h.failing(func(int, string) error {
		if h.read(name) != before {
			return syscall.EROFS
		}
		return nil
	}), c)
	if !strings.Contains(fmt.Sprint(err), "the next pcgen command undoes it") {
		h.t.Fatalf("got error %v", err)
	}
}

func TestEditsMadeAfterAnInterruptionSurviveRecovery(t *testing.T) {
	h := newHome(t)
	h.write(settings, userConfig)
	h.must(setup(1))
	h.write(skill, "first wording")
	h.interruptOnce(setup(2), settings)
	h.write(skill, "second wording")
	h.write(settings, strings.Replace(h.read(settings), "dark", "light", 1))

	message := ""
	err := h.Recover(t.Context(), func(said string) { message = said })
	h.check(err)
	h.want(plugin, "plugin 1\nend\n")
	h.want(skill, "second wording")
	h.want(settings, strings.Replace(userConfig, "dark", "light", 1))
	_, copied, _ := strings.Cut(message, "Your earlier text is in ")
	h.wantKept(Result{Edits: map[string]string{h.path(skill): copied}}, skill, "first wording")
}
