package opencode

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/system/problem"
)

// offline keeps a probe from waiting for a network. Without the first, 1.x waits for npm.
var offline = []string{"npm_config_offline=true", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1"}

func isVersion1(s doctor.Subject) bool { return s.Found.Version != nil && s.Found.Version.Major() == 1 }

// Load implements doctor.Prober.
func (OpenCode) Load(ctx context.Context, s doctor.Subject) (*doctor.PluginStatus, error) {
	if isVersion1(s) {
		return loadVersion1(ctx, s)
	}
	return loadVersion2(ctx, s)
}

// Inspect implements doctor.Prober.
func (OpenCode) Inspect(_ context.Context, s doctor.Subject, plugin *doctor.PluginStatus) []doctor.Check {
	dirs := configDirs(s)
	checks := []doctor.Check{singlePlugin(s, dirs), singleSkill(s, dirs), advisor(s, plugin), ocAdvisorCheck(dirs)}
	switch {
	case isVersion1(s):
		checks = append(checks, npmWait(s, dirs), ownAddress(s))
	case plugin != nil:
		checks = append(checks, service(plugin), sharedScope(s, plugin))
	}
	return checks
}

// loadVersion1 has 'debug config' run the plugin's config hook, which writes the status to a file.
func loadVersion1(ctx context.Context, s doctor.Subject) (*doctor.PluginStatus, error) {
	dir, err := doctor.TempDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "status")
	// A run that ends early leaves a lock in its state folder, for which the next start there waits a minute.
	env := []string{"PCGEN_STATUS_FILE=" + file, "XDG_STATE_HOME=" + dir}
	output, err := s.Run(ctx, append(env, offline...), "debug", "config", "--print-logs", "--log-level", "WARN")
	if err != nil {
		return nil, err
	}
	if output.ExitCode != 0 {
		return nil, problem.Errorf("OpenCode does not start in this folder (exit %d)", output.ExitCode).
			WithRemedy("Run 'opencode debug config' to see why. Do not share its output, which can hold your keys")
	}
	lines, err := os.ReadFile(file)
	var plugin doctor.PluginStatus
	// A later line adds the advisor's status.
	for line := range bytes.Lines(lines) {
		_ = json.Unmarshal(line, &plugin) // a damaged line adds nothing
	}
	if err != nil || plugin.Build == "" {
		return nil, notLoaded(ctx, s, output)
	}
	return &plugin, nil
}

// loadVersion2 asks a private server for the status, and then the background service if one is running.
// It never starts that service.
func loadVersion2(ctx context.Context, s doctor.Subject) (*doctor.PluginStatus, error) {
	running, env, err := serviceState(ctx, s)
	if err != nil {
		return nil, err
	}
	plugin, output, err := askStatus(ctx, s, env, "--standalone", "--print-logs")
	switch {
	case err != nil:
		return nil, err
	case plugin == nil && !bytes.Contains(append(output.Stdout, output.Stderr...), []byte("rpc.unavailable")):
		return nil, problem.Errorf("OpenCode does not start in this folder").WithRemedy("Run 'opencode --standalone' to see why")
	case plugin == nil:
		return nil, notLoaded(ctx, s, output)
	case running:
		// A service that does not answer is a finding about the service: the plugin has been seen to load.
		inService, _, _ := askStatus(ctx, s, nil)
		plugin.Service = &doctor.Service{Plugin: inService, Restart: restart}
	}
	return plugin, nil
}

// askStatus returns no plugin and no error when OpenCode ran but gave no status.
func askStatus(ctx context.Context, s doctor.Subject, env []string, flags ...string) (*doctor.PluginStatus, doctor.Output, error) {
	path := "/api/rpc/powercontext/status?" + url.Values{"location[directory]": {s.Dir}}.Encode()
	output, err := s.Run(ctx, append(env, offline...), append([]string{"api", "POST", path, "--data", `{"input":{}}`}, flags...)...)
	var reply struct{ Output *doctor.PluginStatus }
	if json.Unmarshal(output.Stdout, &reply) != nil {
		return nil, output, err
	}
	return reply.Output, output, err
}

var loadFailure = regexp.MustCompile(`failed to load plugin.*[=/\\]powercontext(?:\.js|[/\\]index\.js)?"? .*?\b(?:error|cause)=("(?:[^"\\]|\\.)*"|\S+)`)

// notLoaded quotes OpenCode's log only where it is about our own file.
func notLoaded(ctx context.Context, s doctor.Subject, output doctor.Output) error {
	failed := problem.Errorf("OpenCode did not load the plugin")
	if match := loadFailure.FindSubmatch(output.Stderr); match != nil {
		cause, _, _ := strings.Cut(strings.Trim(string(match[1]), `"`), `\n`)
		cause = strings.TrimSuffix(strings.TrimPrefix(cause, "Cause([Die("), ")])")
		failed = problem.Errorf("%w: %.200s", failed, s.Redact(ctx, cause))
	}
	switch off := turnedOff(configDirs(s)); {
	case off != "":
		return failed.WithRemedy("Remove the entry that turns it off from %s", off)
	case isVersion1(s) && s.Env.Getenv("OPENCODE_PURE") != "":
		return failed.WithRemedy("Unset OPENCODE_PURE, which turns all plugins off")
	}
	return failed.WithRemedy("Run '%s' to install it afresh. If that does not help, start OpenCode with --print-logs", s.Setup())
}

// npmWait predicts the install that 1.x makes in every config folder, and waits for once any plugin exists.
func npmWait(s doctor.Subject, dirs []string) doctor.Check {
	const id = "npm"
	if strings.EqualFold(s.Env.Getenv("npm_config_offline")+s.Env.Getenv("NPM_CONFIG_OFFLINE"), "true") {
		return doctor.Pass(id, "npm is set to offline, so OpenCode does not wait for it").Quiet()
	}
	var bare []string
	for _, dir := range dirs {
		_, err := os.Stat(filepath.Join(dir, "node_modules"))
		if lock, _ := os.ReadFile(filepath.Join(dir, "package-lock.json")); err != nil || !bytes.Contains(lock, []byte(`"@opencode-ai/plugin"`)) {
			bare = append(bare, dir)
		}
	}
	if len(bare) == 0 {
		return doctor.Pass(id, "OpenCode has the npm package that it would wait for").Quiet()
	}
	return doctor.Warn(id, "OpenCode 1.x has yet to install its npm package in "+strings.Join(bare, ", ")+
		"\nWith any plugin present it waits for that: over a minute at each start, while there is no network",
		"Start OpenCode once with a network. On a machine that has none, set npm_config_offline=true for OpenCode.")
}

// ownAddress matters when 1.x listens on a port: the plugin's calls to it then go over HTTP, and so to a proxy.
func ownAddress(s doctor.Subject) doctor.Check {
	const id = "proxy"
	exceptions := strings.Split(strings.ReplaceAll(cmp.Or(s.Env.Getenv("no_proxy"), s.Env.Getenv("NO_PROXY")), " ", ""), ",")
	if s.Env.Getenv("http_proxy")+s.Env.Getenv("HTTP_PROXY") == "" || slices.Contains(exceptions, "127.0.0.1") || slices.Contains(exceptions, "*") {
		return doctor.Pass(id, "no proxy stands between the plugin and OpenCode").Quiet()
	}
	return doctor.Warn(id, "HTTP_PROXY applies to 127.0.0.1. Under 'opencode serve' the plugin's calls to OpenCode then go to the proxy, and no prompt is captured",
		"Add localhost,127.0.0.1 to NO_PROXY, and to no_proxy if that is set.")
}

func ocAdvisorCheck(dirs []string) doctor.Check {
	const id = "ocadvisor"
	for _, dir := range dirs {
		if rival := ocAdvisorRival(dir); rival != nil {
			return doctor.Warn(id, rival.Cause.Error(), rival.Remedy)
		}
	}
	return doctor.Pass(id, "ocAdvisor is not configured").Quiet()
}
