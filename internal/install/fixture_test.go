package install

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/manifest"
)

const (
	plugin      = "plugins/pc.js"
	skill       = "skills/pc/SKILL.md"
	settings    = "settings.jsonc"
	theirPlugin = "plugins/theirs.js"
	theirSkill  = "skills/theirs/SKILL.md"
	theirMarker = `{"schema":1,"owner":"powercontext","integration":"test"}`
	userConfig  = "{\n\t// mine\n\t\"theme\": \"dark\",\n}\n"
)

var layout = Layout{
	Dirs: []string{"plugins", "skills/pc"},
	Upstream: []Upstream{
		{Marker: "plugins/.theirs.json", Integration: "test", Paths: []string{theirPlugin}},
		{Marker: "skills/theirs/.theirs.json", Integration: "test", Paths: []string{theirSkill, "skills/theirs/references"}},
		{Marker: "skills/pc/.theirs.json", Integration: "test", Paths: []string{skill}},
	},
	Edits: map[string][]KnownEdit{settings: {{Edit: listed}, {Edit: off, OnlyWith: &listed}}},
}

var (
	listed = jsonedit.Edit{
		Path: []string{"plugin"}, Value: `["./pc", {}]`, Element: true,
		Matches: func(element any) bool { return strings.Contains(fmt.Sprint(element), "./pc") },
	}
	off = jsonedit.Edit{Path: []string{"env", "OFF"}, Value: `"1"`}
)

// release is an installation whose files, file list and config edits all depend on n.
func release(n int) Wanted {
	text := func(what string) []byte { return fmt.Appendf(nil, "%s %d\nend\n", what, n) }
	w := Wanted{
		Units: []manifest.Unit{
			{Dir: "plugins", Files: map[string][]byte{"pc.js": text("plugin")}},
			{Dir: "skills/pc", Files: map[string][]byte{"SKILL.md": text("skill"), fmt.Sprintf("notes/%d.md", n%2): text("note")}},
		},
		State: map[string][]byte{"choices": text("choices")},
	}
	if n%2 == 0 {
		w.Edits = map[string][]jsonedit.Edit{settings: {listed, off}}
	}
	return w
}

// A command makes one plan.
type command func(Destination) (*ChangeSet, error)

func setup(n int) command {
	return func(d Destination) (*ChangeSet, error) { return d.PlanChanges(release(n)) }
}

func uninstall(d Destination) (*ChangeSet, error) {
	return d.PlanChanges(Wanted{State: map[string][]byte{"choices": nil}})
}

var rollback command = Destination.PlanRollback

// home is a throwaway home with one destination.
type home struct {
	t    *testing.T
	root string
	Destination
}

func newHome(t *testing.T) *home { return homeAt(t, t.TempDir()) }

func homeAt(t *testing.T, root string) *home {
	h := &home{t: t, root: root, Destination: destinationAt(root)}
	h.disk.intercept = unsynced
	return h
}

func destinationAt(root string) Destination {
	shared := filepath.Join(root, "state")
	return Destination{Config: filepath.Join(root, "config", "host"), Shared: shared, State: filepath.Join(shared, "host"), Layout: layout}
}

// unsynced skips the flushes, which only a power cut would show.
func unsynced(operation string, do func() error) error {
	if operation == "sync" {
		return nil
	}
	return do()
}

func run(d Destination, c command) (Result, error) {
	unlock, err := d.Lock(context.Background(), func(string) {})
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	plan, err := c(d)
	if err != nil {
		return Result{}, err
	}
	return plan.Apply()
}

func (h *home) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *home) must(commands ...command) (result Result) {
	h.t.Helper()
	for _, c := range commands {
		var err error
		result, err = run(h.Destination, c)
		h.check(err)
	}
	return result
}

// refuses checks that the command fails with the text, and changes nothing.
func (h *home) refuses(c command, text string) {
	h.t.Helper()
	before := h.tree()
	if _, err := run(h.Destination, c); err == nil || !strings.Contains(err.Error(), text) {
		h.t.Fatalf("got error %v, want one with %q", err, text)
	}
	h.wantTree(before)
}

func (h *home) write(name, text string) {
	h.t.Helper()
	h.check(os.MkdirAll(filepath.Dir(h.path(name)), 0o755))
	h.check(os.WriteFile(h.path(name), []byte(text), 0o644))
}

func (h *home) read(name string) string {
	data, _ := os.ReadFile(h.path(name))
	return string(data)
}

func (h *home) want(name, text string) {
	h.t.Helper()
	if got := h.read(name); got != text {
		h.t.Fatalf("%s holds %q, want %q", name, got, text)
	}
}

func (h *home) wantKept(result Result, name, text string) {
	h.t.Helper()
	if data, err := os.ReadFile(result.Edits[h.path(name)]); err != nil || !strings.Contains(string(data), text) {
		h.t.Fatalf("the kept copy of %s holds %q (%v), want %q in it", name, data, err, text)
	}
}

// link moves a file or folder to the dotfile repository, and leaves a link in its place.
func (h *home) link(name string) (target string) {
	h.t.Helper()
	target = filepath.Join(h.root, "dots", name)
	h.check(os.MkdirAll(filepath.Dir(target), 0o755))
	h.check(os.Rename(h.path(name), target))
	h.check(os.Symlink(target, h.path(name)))
	return target
}

func (h *home) installUpstream(text string) {
	h.write("plugins/.theirs.json", theirMarker)
	h.write(theirPlugin, "their plugin "+text)
	h.write("skills/theirs/.theirs.json", theirMarker)
	h.write(theirSkill, "their skill "+text)
	h.write("skills/theirs/references/a.md", "their reference "+text)
}

// scan describes every file, link and folder below root.
func scan(t *testing.T, root string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		name := filepath.ToSlash(strings.TrimPrefix(path, root))
		if err != nil || entry.IsDir() {
			found[name] = "folder"
			return err
		}
		c, err := read(path)
		if err == nil {
			found[name] = fmt.Sprintf("%v %s", c.mode, strings.ReplaceAll(string(c.data), root, ""))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// tree is the home without pcgen's state, except for the remembered choices.
func (h *home) tree() map[string]string {
	found := scan(h.t, h.root)
	maps.DeleteFunc(found, func(name, _ string) bool { return strings.HasPrefix(name, "/state") && name != "/state/host/choices" })
	return found
}

func (h *home) wantTree(want map[string]string) {
	h.t.Helper()
	got := h.tree()
	for _, name := range sortedKeys(got, want) {
		if got[name] != want[name] {
			h.t.Errorf("%s is %q, want %q", name, got[name], want[name])
		}
	}
	if h.t.Failed() {
		h.t.FailNow()
	}
}
