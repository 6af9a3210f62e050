// Package geminicli is all that pcgen knows of Gemini CLI, whose extension starts "pcgen hook" and "pcgen mcp".
package geminicli

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/manifest"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

const (
	// policyDir is the user's own, since Gemini CLI lets no extension allow its tools.
	policyDir  = "policies"
	allowReads = "allow-reads"

	extensionDir  = "extensions/pcgen"
	extensionFile = "gemini-extension.json"
)

// GeminiCLI implements host.Host and doctor.Prober.
type GeminiCLI struct{}

// Name implements host.Host.
func (GeminiCLI) Name() string { return "gemini-cli" }

// Program implements host.Host.
func (GeminiCLI) Program() host.Program {
	const install = "npm install -g @google/gemini-cli"
	return host.Program{Title: "Gemini CLI", Command: "gemini", Oldest: []string{"0.72.0"}, Install: install, Upgrade: install + "@latest"}
}

// Variable implements host.Host.
func (GeminiCLI) Variable(setting string) string { return "POWERCONTEXT_GEMINI_" + setting }

// ConfigDir implements host.Host.
func (GeminiCLI) ConfigDir(env platform.Env) (string, error) {
	return env.XDG("GEMINI_CLI_HOME", "", ".gemini")
}

// Flags implements host.Host.
func (GeminiCLI) Flags() []host.Flag {
	return []host.Flag{{Name: allowReads, Usage: "on Gemini CLI, add a policy file that lets the model read Memory unasked", Dir: policyDir}}
}

// Layout implements host.Host.
func (GeminiCLI) Layout() install.Layout {
	return install.Layout{Dirs: []string{extensionDir, policyDir}}
}

// hookCommand is for bash or PowerShell. The host replaces $NAME in it first, so a quote follows each dollar sign.
func hookCommand(goos, program string) string {
	if goos == "windows" {
		return "& '" + strings.ReplaceAll(program, "'", "''") + "' hook gemini-cli; exit 0"
	}
	return "'" + strings.NewReplacer("'", `'\''`, "$", "$''").Replace(program) + "' hook gemini-cli || exit 1"
}

// Arrange implements host.Host.
func (GeminiCLI) Arrange(request host.Request) (install.Wanted, error) {
	units := host.WithCommand(request.Units, extensionFile, "pcgen", request.Program)
	units = host.WithCommand(units, "hooks/hooks.json", "pcgen hook gemini-cli || exit 1", hookCommand(request.Env.GOOS, request.Program))
	units = slices.DeleteFunc(units, func(unit manifest.Unit) bool { return unit.Dir == policyDir && !request.Flags[allowReads] })
	return install.Wanted{Units: units}, nil
}

// Notices implements host.Host.
func (GeminiCLI) Notices(request host.Request) []string {
	if request.Flags[allowReads] {
		return nil
	}
	return []string{"Gemini CLI asks before each pc_* call, even one that only reads. Recall and the briefing need no approval.\n" +
		"'pcgen setup gemini-cli --allow-reads' adds a policy file that lets the reads run unasked."}
}

var untrusted = regexp.MustCompile(`(?i)untrusted|not trusted`)

// Load implements doctor.Prober. Listing the servers starts them, and makes no model request.
func (GeminiCLI) Load(ctx context.Context, s doctor.Subject) (*doctor.PluginStatus, error) {
	var output doctor.Output
	list := func(env ...string) (*doctor.PluginStatus, error) {
		return doctor.StatusFrom(func(variable string) (err error) {
			output, err = s.Run(ctx, append(env, variable), "mcp", "list")
			return err
		})
	}
	plugin, err := list()
	if plugin == nil && err == nil && untrusted.Match(append(output.Stdout, output.Stderr...)) {
		// It starts nothing in such a folder, whose own servers doctor must not have it start either.
		// It keeps a record of each folder that it runs in, so this is always the same one.
		s.Dir = filepath.Dir(s.Program())
		if _, missing := os.Stat(s.Dir); missing == nil {
			plugin, err = list("GEMINI_CLI_TRUST_WORKSPACE=true")
		}
	}
	if plugin == nil && err == nil {
		err = keptOut(readSettings(s.Config, s.Dir, systemSettings()...))
	}
	if plugin == nil && err == nil {
		err = problem.Errorf("Gemini CLI did not start pcgen's server").
			WithRemedy("Run 'gemini extensions enable pcgen' and 'gemini mcp enable pcgen'. 'gemini mcp list' shows whether it connects")
	}
	return plugin, err
}

// Inspect implements doctor.Prober. No command of the host lists its hooks, so its settings are read.
func (g GeminiCLI) Inspect(ctx context.Context, s doctor.Subject, plugin *doctor.PluginStatus) []doctor.Check {
	const id = "hooks"
	if plugin != nil {
		if plugin.HookProblem != "" {
			return []doctor.Check{doctor.Fail(id, "the hooks cannot reach pcgen's MCP server, so nothing is recalled or captured: "+plugin.HookProblem,
				"Make pcgen's state folder writable. If its file system takes no sockets, set XDG_STATE_HOME to a folder on a local disk, and run 'pcgen setup'.")}
		}
		if name, remedy := g.garbled(ctx, s, plugin); name != "" {
			return []doctor.Check{doctor.Fail(id, "Gemini CLI garbles the $ in "+name, remedy)}
		}
	}
	check := doctor.Pass(id, "no setting turns the hook off").Quiet()
	for _, settings := range readSettings(s.Config, s.Dir) {
		if hooks := settings.HooksConfig; hooks.Enabled != nil && !*hooks.Enabled || slices.Contains(hooks.Disabled, "pcgen") {
			return []doctor.Check{doctor.Fail(id, "pcgen's hook is turned off, so nothing is recalled or captured", `Correct "hooksConfig" in `+settings.Path+".")}
		} else if len(settings.Hooks.BeforeAgent) > 0 {
			check = doctor.Pass(id, doctor.BesideAnotherHook)
		}
	}
	return append([]doctor.Check{check}, plugin.AdviseChecks()...)
}
