package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestStatuses(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(h *home)
		want    Status
	}{
		"as wanted":             {func(h *home) { h.must(setup(1)) }, Current},
		"checked out with CRLF": {func(h *home) { h.must(setup(1)); h.write(skill, "skill 1\r\nend\r\n") }, Current},
		"an older release":      {func(h *home) { h.must(setup(3)) }, Outdated},
		"older, with CRLF":      {func(h *home) { h.must(setup(3)); h.write(skill, "skill 3\r\nend\r\n") }, Outdated},
		"edited":                {func(h *home) { h.must(setup(1)); h.write(skill, "mine") }, Edited},
		"deleted":               {func(h *home) { h.must(setup(1)); h.check(os.Remove(h.path(skill))) }, Missing},
		"new in this release": {func(h *home) {
			older := release(1)
			delete(older.Units[1].Files, "SKILL.md")
			h.must(func(d Destination) (*ChangeSet, error) { return d.PlanChanges(older) })
		}, Outdated},
		"never installed":   {func(*home) {}, Missing},
		"the user's":        {func(h *home) { h.write(skill, "mine") }, Foreign},
		"a copy of ours":    {func(h *home) { h.write(skill, "skill 1\nend\n") }, Foreign},
		"a folder":          {func(h *home) { h.write(skill+"/x", "mine") }, Foreign},
		"upstream's":        {func(h *home) { h.write(skill, "x"); h.write("skills/pc/.theirs.json", theirMarker) }, FromUpstream},
		"another program's": {func(h *home) { h.write(skill, "x"); h.write("skills/pc/.theirs.json", `{"schema":1,"owner":"other"}`) }, Foreign},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			c.prepare(h)
			before := scan(t, h.root)
			plan, err := h.PlanChanges(release(1))
			h.check(err)
			if got := plan.find(skill).Status; got != c.want {
				t.Errorf("status %s, want %s", got, c.want)
			}
			if len(scan(t, h.root)) != len(before) {
				t.Error("planning made files")
			}
		})
	}
}

func TestSecondSetupWritesNothing(t *testing.T) {
	h := newHome(t)
	h.installUpstream("")
	h.must(setup(2))
	h.disk.intercept = func(operation string, _ func() error) error {
		t.Errorf("unexpected %s", operation)
		return nil
	}
	h.must(setup(2))
}

func TestBadManifestGivesNoRight(t *testing.T) {
	listing := func(name string) string { return `{"version":1,"owner":"pcgen","files":{"` + name + `":"x"}}` }
	for text, cause := range map[string]string{
		"":                              "damaged",
		`{"version":1,"owner":"pcgen",`: "damaged",
		`{"version":1,"owner":"other"}`: "not a pcgen manifest",
		`{"version":2,"owner":"pcgen","files":[]}`: "newer pcgen",
		listing("../../" + settings):               "not a file inside its folder",
		listing("/etc/hosts"):                      "not a file inside its folder",
	} {
		h := newHome(t)
		h.write(settings, userConfig)
		h.must(setup(1), setup(3))
		h.write("skills/pc/.pcgen.json", text)
		h.refuses(setup(5), cause)
		h.refuses(uninstall, cause)
		h.refuses(rollback, ".pcgen.json")
	}
}

func TestManifestCannotReachThroughALink(t *testing.T) {
	h := newHome(t)
	h.must(setup(1))
	own := filepath.Join(h.link("skills/pc/notes"), "1.md")
	h.check(os.WriteFile(own, []byte("mine"), 0o644))
	h.refuses(setup(3), "which pcgen did not write")
	h.must(uninstall)
	h.want("skills/pc/notes/1.md", "mine")
}

func TestEditsAndAddedFilesSurvive(t *testing.T) {
	for name, c := range map[string]command{"setup": setup(5), "uninstall": uninstall, "rollback": rollback} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.must(setup(1), setup(3))
			h.write(skill, "my wording")
			h.write("skills/pc/mine.md", "my file")
			h.wantKept(h.must(c), skill, "my wording")
			h.want("skills/pc/mine.md", "my file")
		})
	}
}

func TestUninstallLeavesTheHomeAsItWas(t *testing.T) {
	for name, prepare := range map[string]func(h *home){
		"empty":         func(*home) {},
		"empty folders": func(h *home) { h.check(os.MkdirAll(h.path("plugins"), 0o755)) },
		"lived in":      func(h *home) { h.write(settings, userConfig); h.write("plugins/mine.js", "mine") },
		"upstream":      func(h *home) { h.installUpstream(""); h.check(os.Chmod(h.path(theirSkill), 0o640)) },
		"upstream in our folder": func(h *home) {
			h.write(skill, "theirs")
			h.write("skills/pc/.theirs.json", theirMarker)
		},
		"upstream linked": func(h *home) { h.installUpstream(""); h.link(theirPlugin); h.link("skills/theirs") },
		"linked folder":   func(h *home) { h.write(settings, userConfig); h.link(".") },
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			prepare(h)
			before := h.tree()
			h.must(setup(2))
			h.want(theirPlugin, "")
			h.want(theirSkill, "")
			h.must(rollback)
			h.wantTree(before)

			for n := range KeptBackups + 2 { // what was taken over outlives the backups
				h.must(setup(n))
			}
			installed := h.tree()
			h.must(uninstall)
			h.wantTree(before)
			h.must(rollback)
			h.wantTree(installed)
		})
	}
}

func TestUninstallDoesNotOverwriteANewerUpstream(t *testing.T) {
	h := newHome(t)
	h.installUpstream("old")
	h.must(setup(1))
	h.installUpstream("new")
	result := h.must(uninstall)
	h.want(theirPlugin, "their plugin new")
	if data, _ := os.ReadFile(result.Edits[h.statePath(takenDir+theirPlugin)]); string(data) != "their plugin old" {
		t.Errorf("kept %q of the older plugin", data)
	}
}

func TestFilesLinkedOneByOneStayLinked(t *testing.T) {
	h := newHome(t)
	h.must(setup(1))
	target := h.link(plugin)
	h.link("plugins/.pcgen.json")
	h.check(os.Chmod(target, 0o664))
	h.write(plugin, "mine")
	h.wantKept(h.must(setup(3)), plugin, "mine")
	linked := h.tree()
	if got := linked["/dots/"+plugin]; got != "-rw-rw-r-- plugin 3\nend\n" {
		t.Errorf("the link's target is %q", got)
	}
	h.must(uninstall)
	if _, err := os.Lstat(h.path(plugin)); !isMissing(err) || h.tree()["/dots/"+plugin] != linked["/dots/"+plugin] {
		t.Errorf("uninstall must remove the link and leave its target: %v", err)
	}
	h.must(rollback)
	h.wantTree(linked)
}

func TestDanglingLinkIsNamed(t *testing.T) {
	h := newHome(t)
	h.write("skills/x", "")
	h.check(os.RemoveAll(h.link("skills")))
	h.refuses(setup(1), "is a link to nothing")
}

func TestLinkLoopIsNamed(t *testing.T) {
	for _, name := range []string{
		"config", "config/host", "config/host/skills", "config/host/" + skill, "config/host/plugins/.pcgen.json",
		"config/host/" + settings, "state", "state/host", "state/host/choices", "state/host/backups",
	} {
		h := newHome(t)
		loop := filepath.Join(h.root, name)
		h.check(os.MkdirAll(filepath.Dir(loop), 0o755))
		h.check(os.Symlink(filepath.Base(loop), loop))
		h.refuses(setup(2), loop)
	}
}

func TestRollbackWalksBackThroughBoundedBackups(t *testing.T) {
	h := newHome(t)
	h.write(settings, userConfig)
	h.must(setup(0))
	h.write(skill, "my wording")
	kept := h.must(setup(1))
	var trees []map[string]string
	var last Result
	for n := range KeptBackups + 3 {
		trees = append(trees, h.tree())
		last = h.must(setup(n + 2))
	}
	if got := len(h.backupNumbers()); got != KeptBackups+1 || len(last.Spared) != 1 || !strings.HasPrefix(kept.Edits[h.path(skill)], last.Spared[0]) {
		t.Fatalf("%d backups, sparing %v; want %d and the one with the edit", got, last.Spared, KeptBackups)
	}
	for i := range KeptBackups {
		h.must(rollback)
		h.wantTree(trees[len(trees)-1-i])
	}
	h.refuses(rollback, ErrNoBackup.Error())
	h.wantKept(kept, skill, "my wording")
}

func TestRollbackKeepsLaterConfigChanges(t *testing.T) {
	h := newHome(t)
	h.write(settings, userConfig)
	h.must(setup(2))
	h.write(settings, strings.Replace(h.read(settings), "dark", "light", 1))
	h.must(rollback)
	h.want(settings, strings.Replace(userConfig, "dark", "light", 1))
}

func TestRollbackRefusesAPlaceThatTheUserTook(t *testing.T) {
	h := newHome(t)
	h.must(setup(1), uninstall)
	h.write(skill, "mine")
	h.refuses(rollback, "pcgen did not write this file")
}

func TestRollbackRefusesAChangedBackup(t *testing.T) {
	h := newHome(t)
	h.must(setup(1), setup(3))
	h.check(os.WriteFile(filepath.Join(h.backupDir(2), "config", plugin), []byte("plug"), 0o600))
	h.refuses(rollback, "has changed since it was backed up")
}

func TestAnEditDuringSetupIsNotOverwritten(t *testing.T) {
	h := newHome(t)
	h.write(settings, userConfig)
	want := h.tree()
	plan, err := h.PlanChanges(release(2))
	h.check(err)
	h.write(settings, "{}")
	if _, err := plan.Apply(); err == nil || !strings.Contains(err.Error(), "changed by another program") {
		t.Fatalf("got error %v", err)
	}
	h.want(settings, "{}")
	h.write(settings, userConfig)
	h.wantTree(want)
}
