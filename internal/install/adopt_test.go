package install

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

const pluginManifest = "plugins/.pcgen.json"

func (h *home) loseState() { h.check(os.RemoveAll(h.Shared)) }

// nameEdits replaces the manifest's list of edits. With no text it is a manifest of the first release.
func (h *home) nameEdits(field string) {
	h.write(pluginManifest, regexp.MustCompile(`(?s),\s*"edits": \[.*\]`).ReplaceAllLiteralString(h.read(pluginManifest), field))
}

func TestEditsAreTakenBackWithoutTheRecord(t *testing.T) {
	for name, commands := range map[string][]command{
		"uninstall":             {uninstall},
		"the same setup first":  {setup(2), uninstall},
		"a setup without them":  {setup(1)},
		"a rollback in between": {setup(1), rollback, uninstall},
	} {
		for _, firstRelease := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				h := newHome(t)
				h.write(settings, userConfig)
				h.must(setup(2))
				if h.loseState(); firstRelease {
					h.nameEdits("")
				}
				h.must(commands...)
				h.want(settings, userConfig)
			})
		}
	}
}

func TestEditsThatArriveFromAnotherMachineAreTakenBack(t *testing.T) {
	here, there := newHome(t), newHome(t)
	here.must(setup(1))
	there.write(settings, userConfig)
	there.must(setup(2))
	here.check(os.RemoveAll(here.Config))
	here.check(os.CopyFS(here.Config, os.DirFS(there.Config)))
	here.must(uninstall)
	here.want(settings, userConfig)
}

func TestTheUsersOwnValueIsNotAdopted(t *testing.T) {
	const own = `{"env": {"OFF": "1"}}`
	for name, prepare := range map[string]func(h *home){
		"the manifest does not name it":   func(h *home) { h.must(setup(2)); h.loseState() },
		"the record does not have it":     func(h *home) { h.must(setup(2)); h.nameEdits("") },
		"setup never makes it on its own": func(h *home) { h.must(setup(1)); h.loseState(); h.nameEdits("") },
		"pcgen is not installed":          func(*home) {},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write(settings, own)
			prepare(h)
			h.must(uninstall)
			h.want(settings, own)
		})
	}
}

func TestAManifestNamesOnlyKnownEditsAndNoValues(t *testing.T) {
	h := newHome(t)
	h.write(settings, `{"theme": "dark", "env": {"OFF": "my-key"}}`)
	h.write("other.json", `{"env": {"OFF": "1"}}`)
	h.must(setup(2))
	if strings.Contains(h.read(pluginManifest), "my-key") {
		t.Error("the manifest holds a value of the user's")
	}
	h.loseState()
	h.nameEdits(`, "edits": ["settings.jsonc: theme", "other.json: env.OFF", "settings.jsonc: env.OFF", "settings.jsonc: plugin"]`)
	h.must(uninstall)
	h.want(settings, `{"theme": "dark"}`)
	h.want("other.json", `{"env": {"OFF": "1"}}`)
}
