package claudecode

import (
	"strings"
	"testing"

	"pcgen/internal/system/platform"
)

func TestConfigFolderOnEverySystem(t *testing.T) {
	for _, c := range []struct {
		goos string
		env  map[string]string
		want string
	}{
		{"linux", map[string]string{"HOME": "/home/a b/", "XDG_CONFIG_HOME": "/c", "CLAUDE_CONFIG_DIR": ""}, "/home/a b/.claude"},
		{"linux", map[string]string{"CLAUDE_CONFIG_DIR": "/srv/claude/"}, "/srv/claude"},
		{"darwin", map[string]string{"HOME": "/Users/a"}, "/Users/a/.claude"},
		{"windows", map[string]string{"USERPROFILE": `C:\Users\a`, "HOME": "/c/other"}, `C:\Users\a\.claude`},
		{"windows", map[string]string{"CLAUDE_CONFIG_DIR": "D:/cfg"}, `D:\cfg`},
		{"linux", map[string]string{"HOME": "/h", "CLAUDE_CONFIG_DIR": "~/c"}, `CLAUDE_CONFIG_DIR is "~/c", which is not an absolute path`},
	} {
		got, err := ClaudeCode{}.ConfigDir(platform.Env{GOOS: c.goos, Getenv: func(name string) string { return c.env[name] }})
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ";")
		}
		if got != c.want {
			t.Errorf("%s %v: got %s, want %s", c.goos, c.env, got, c.want)
		}
	}
}
