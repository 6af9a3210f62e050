package opencode

import (
	"strings"
	"testing"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/platform"
)

func TestAdvisorOverride(t *testing.T) {
	const listed = `{"plugin": [["other", {"model": "x"}], ["./plugins/powercontext/", {"model": "p/wise"}]]}`
	for _, c := range []struct {
		config, model, want string
		on                  bool
	}{
		{"{}", "", "", true},
		{listed, "q/sage", "", false},
		{"{}", "q/sage", `as OCADVISOR_MODEL is "q/sage".`, true},
		{listed, "q/sage", `as the plugin option model is "p/wise".`, true},
	} {
		env := platform.Env{Getenv: func(name string) string { return map[string]string{"OCADVISOR_MODEL": c.model}[name] }}
		request := host.Request{Env: env, ConfigDir: folderWith(t, map[string]string{"opencode.json": c.config}), Advisor: c.on}
		got := strings.Join(OpenCode{}.Notices(request), "\n")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
