package opencode

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/platform"
)

func TestFoldersOnEverySystem(t *testing.T) {
	for _, c := range []struct {
		goos          string
		env           map[string]string
		config, state string
	}{
		{"linux", map[string]string{"HOME": "/home/a b/", "XDG_CONFIG_HOME": ""}, "/home/a b/.config/opencode", "/home/a b/.local/state/pcgen"},
		{"linux", map[string]string{"XDG_CONFIG_HOME": "/c", "XDG_STATE_HOME": "/s"}, "/c/opencode", "/s/pcgen"},
		{"linux", map[string]string{"HOME": "/h", "XDG_CONFIG_HOME": "/c", "OPENCODE_CONFIG_DIR": "/o/"}, "/o", "/h/.local/state/pcgen"},
		{"darwin", map[string]string{"HOME": "/Users/a"}, "/Users/a/.config/opencode", "/Users/a/.local/state/pcgen"},
		{
			"windows",
			map[string]string{"USERPROFILE": `C:\Users\a`, "HOME": "/c/other", "APPDATA": `C:\Users\a\AppData\Roaming`},
			`C:\Users\a\.config\opencode`, `C:\Users\a\.local\state\pcgen`,
		},
		{"windows", map[string]string{"XDG_CONFIG_HOME": "D:/cfg/", "XDG_STATE_HOME": `\\nas\a`}, `D:\cfg\opencode`, `\\nas\a\pcgen`},
		{"linux", map[string]string{"XDG_CONFIG_HOME": "~/c"}, `XDG_CONFIG_HOME is "~/c", which is not an absolute path`, "HOME is not set"},
		{"windows", map[string]string{"OPENCODE_CONFIG_DIR": `C:cfg`, "HOME": "/h"}, `OPENCODE_CONFIG_DIR is "C:cfg", which is not an absolute path`, "USERPROFILE is not set"},
	} {
		env := platform.Env{GOOS: c.goos, Getenv: func(name string) string { return c.env[name] }}
		for want, locate := range map[string]func(platform.Env) (string, error){c.config: OpenCode{}.ConfigDir, c.state: platform.Env.StateDir} {
			got, err := locate(env)
			if err != nil {
				got, _, _ = strings.Cut(err.Error(), ";")
			}
			if got != want {
				t.Errorf("%s %v: got %s, want %s", c.goos, c.env, got, want)
			}
		}
	}
}

func TestVersions(t *testing.T) {
	for output, want := range map[string]string{
		"1.18.21\n": "ok", "1.19.5": "ok", "opencode v2.2.5\r\n": "ok", "opencode v2.2.5-beta.1": "ok", "3.0.0": "ok",
		"1.18.20": "1.18.21", "1.9.99": "1.18.21", "0.15.0": "1.18.21", "opencode v2.2.4": "2.2.5",
		"local": "unknown", "0.0.0-dev-202601": "unknown",
	} {
		got := "ok"
		if _, err := (OpenCode{}).Program().Check(output); errors.Is(err, host.ErrTooOld) {
			_, got, _ = strings.Cut(strings.TrimSuffix(err.Error(), " or newer"), "needs ")
		} else if err != nil {
			got = "unknown"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", output, got, want)
		}
	}
}

func TestCheckBundle(t *testing.T) {
	for code, want := range map[string]string{
		`import fs from "node:fs"; export default {fs}`: "",
		``:                                      "must export only a default",
		`export const n = 1; export default {}`: `exports ["default" "n"]`,
		`import z from "zod"; export default z`: `imports "zod"`,
		`export default () => import("./a.js")`: `imports "./a.js"`,
		`export default {`:                      "end of file",
	} {
		if err := checkBundle([]byte(code)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", code, err, want)
		}
	}
}

func folderWith(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestWhichConfigGetsTheEntry(t *testing.T) {
	const list = `{"plugin": []}`
	for _, c := range []struct {
		files map[string]string
		want  string
	}{
		{nil, "opencode.json"},
		{map[string]string{"opencode.jsonc": "", "opencode.json": "{}"}, "opencode.jsonc"},
		{map[string]string{"opencode.jsonc": "{}", "opencode.json": list}, "opencode.json"},
		{map[string]string{"opencode.jsonc": list, "opencode.json": list}, "opencode.jsonc"},
		{map[string]string{"opencode.json": "{}", "config.json": list}, "config.json"},
		{map[string]string{"config.json": "{}"}, "opencode.json"},
	} {
		configs, err := readConfigs(folderWith(t, c.files))
		if got := listIn(configs); err != nil || got != c.want {
			t.Errorf("%v: got %s (%v), want %s", c.files, got, err, c.want)
		}
	}
}

func TestOcAdvisorNotice(t *testing.T) {
	const carried, plain = `["./plugins/powercontext",{"variant":"high"}]`, "run 'pcgen setup opencode --advisor'."
	for _, c := range []struct{ name, text, want string }{
		{"opencode.json", `{"plugins": [{"package": "@x/ocadvisor", "options": {"variant": "high", "key": "k"}}]}`, carried},
		{"opencode.jsonc", `{"plugin": [[], 3, ["/src/ocAdvisor", {"variant": "high"}],]} // c`, carried},
		{"opencode.json", `{"plugins": ["oc-advisor@1"]}`, plain},
		{"plugin/ocAdvisor.ts", "", plain},
		{"plugin/ocAdvisor.ts.bak", "", ""},
		{"opencode.json", `{"plugins": ["-ocadvisor", "other"], /* "plugin": ["ocadvisor"] */}`, ""},
	} {
		got := ""
		if rival := ocAdvisorRival(folderWith(t, map[string]string{c.name: c.text})); rival != nil {
			got = rival.Remedy
		}
		if !strings.HasSuffix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s %s: got %q", c.name, c.text, got)
		}
	}
}
