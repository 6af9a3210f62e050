package claudecode

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"pcgen/internal/commands/doctor"
)

func allSettings(ctx context.Context, s doctor.Subject) []Settings {
	files, _ := projectSettings(ctx, s.Env, s.Config, s.Dir)
	return append(files, userSettings(s.Config))
}

// untrustedSettings reports a project whose settings must not be loaded. Without a terminal Claude Code would
// run their hooks, though the user has not accepted its trust dialog here.
func untrustedSettings(ctx context.Context, s doctor.Subject) bool {
	files, trusted := projectSettings(ctx, s.Env, s.Config, s.Dir)
	return len(files) > 0 && !trusted
}

func settingsFiles(ctx context.Context, s doctor.Subject) doctor.Check {
	const id = "settings.files"
	for _, file := range allSettings(ctx, s) {
		if file.Ignored {
			return doctor.Warn(id, "Claude Code ignores all of "+file.Path+", which is not strict JSON", "Remove its comments and trailing commas, or mend its syntax.")
		}
	}
	if untrustedSettings(ctx, s) {
		return doctor.Warn(id, "the plugin was loaded without this project's settings, since you have not trusted this folder",
			"Start 'claude' here, answer its question about trust, and run doctor again.")
	}
	return doctor.Pass(id, "Claude Code can read them").Quiet()
}

// hooks asks Claude Code whether it runs hooks modules at all. Testing an empty folder says so, and runs nothing.
func hooks(ctx context.Context, s doctor.Subject) doctor.Check {
	const id = "hooks"
	empty, err := doctor.TempDir()
	if err != nil {
		return doctor.Skip(id, err.Error())
	}
	defer os.RemoveAll(empty)
	output, err := s.Run(ctx, []string{noUpdate}, "plugin", "test", empty)
	switch text := slices.Concat(output.Stdout, output.Stderr); {
	case bytes.Contains(text, []byte("no hooks module to load")):
		return doctor.Pass(id, "hooks modules are turned on").Quiet()
	case err != nil || !bytes.Contains(text, []byte("turned off")):
		return doctor.Skip(id, "Claude Code did not say whether it runs hooks modules")
	}
	const off = "hooks modules are turned off"
	for _, file := range allSettings(ctx, s) {
		if file.DisableAllHooks {
			return doctor.Fail(id, off, `Remove "disableAllHooks" from `+file.Path+".")
		}
	}
	for _, name := range []string{"CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"} {
		if isSet(s, name) {
			return doctor.Fail(id, off, "Unset "+name+".")
		}
	}
	return doctor.Fail(id, off+", by your organization's policy or by Anthropic", "Ask your administrator, or try again later.")
}

// isSet reports whether Claude Code finds a switch on, in the environment or in the user's settings.
func isSet(s doctor.Subject, name string) bool {
	value := s.Env.With(ClaudeCode{}.UserVariables(s.Config)).Getenv(name)
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value))
}

func advisor(s doctor.Subject, plugin *doctor.PluginStatus) doctor.Check {
	const id = "advisor"
	switch {
	case plugin == nil:
		return doctor.Skip(id, "only a loaded plugin can say").Quiet()
	case plugin.Advise == nil && s.Advisor:
		return doctor.Warn(id, "setup turned the advisor on, but the plugin's advisor option is not pcgen",
			"Run '"+s.Setup()+"' to turn it on, or '"+s.Setup()+" --advisor=false' to have Claude Code's own back.")
	case plugin.Advise == nil:
		return doctor.Pass(id, "advise is off").Quiet()
	case !isSet(s, NoBuiltinAdvisor):
		return doctor.Warn(id, "advise is on, and Claude Code's own advisor is not turned off", "Run '"+s.Setup()+" --advisor'.")
	}
	if rival := claudettoRival(userSettings(s.Config)); rival != nil {
		return doctor.Warn(id, rival.Cause.Error(), rival.Remedy)
	}
	return doctor.Pass(id, fmt.Sprintf("advise asks %s, with %s effort", plugin.Advise.Model, plugin.Advise.Effort))
}
