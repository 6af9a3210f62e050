package claudecode

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/system/problem"
)

const noUpdate = "DISABLE_AUTOUPDATER=1"

// handshake makes Claude Code start its plugins. It holds no prompt, so it cannot reach a model.
const handshake = `{"type":"control_request","request_id":"doctor","request":{"subtype":"initialize"}}` + "\n"

// Load implements doctor.Prober.
func (ClaudeCode) Load(ctx context.Context, s doctor.Subject) (*doctor.PluginStatus, error) {
	dir, err := doctor.TempDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	log := filepath.Join(dir, "log")
	args := []string{
		"--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json",
		"--no-session-persistence", "--strict-mcp-config", "--debug-file=" + log,
	}
	if untrustedSettings(ctx, s) {
		args = append(args, "--setting-sources=user")
	}
	var output doctor.Output
	plugin, err := doctor.StatusFrom(func(variable string) (err error) {
		output, err = s.Feed(ctx, handshake, []string{noUpdate, variable}, args...)
		return err
	})
	if plugin != nil || err != nil {
		return plugin, err
	}
	if output.ExitCode != 0 {
		return nil, problem.Errorf("the claude command does not start in this folder (exit %d)", output.ExitCode).WithRemedy("Run 'claude' to see why")
	}
	text, _ := os.ReadFile(log) // without it, the cause is unknown
	return nil, notLoaded(ctx, s, text)
}

var (
	loadFailure = regexp.MustCompile(`pcgen: hooks module did not load: (.*)`)
	badOption   = regexp.MustCompile(`^options do not fit`)
)

// notLoaded quotes Claude Code's log only where it is about our own module.
func notLoaded(ctx context.Context, s doctor.Subject, log []byte) error {
	match := loadFailure.FindSubmatch(log)
	if match == nil {
		return problem.Errorf("the plugin was not started by Claude Code").
			WithRemedy("Mend any other check that fails. If none does, start 'claude --debug' and look for pcgen in its log")
	}
	cause := fmt.Sprintf("%.300s", s.Redact(ctx, string(match[1])))
	if badOption.MatchString(cause) {
		return problem.Errorf("an option stops the plugin: %s", cause).WithRemedy("Correct that option of %s in %s", PluginID, settingsPath(s))
	}
	return problem.Errorf("the module is broken: %s", cause).WithRemedy("Run '%s' to install it afresh", s.Setup())
}

func settingsPath(s doctor.Subject) string { return filepath.Join(s.Config, settingsFile) }

// Inspect implements doctor.Prober.
func (ClaudeCode) Inspect(ctx context.Context, s doctor.Subject, plugin *doctor.PluginStatus) []doctor.Check {
	checks := []doctor.Check{settingsFiles(ctx, s)}
	if s.Found.Version == nil {
		return checks
	}
	return append(append(checks, hooks(ctx, s), advisor(s, plugin)), plugins(ctx, s)...)
}
