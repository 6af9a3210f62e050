// Package pi is all that pcgen knows of Pi, which loads any folder in its extensions folder.
package pi

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/jsonc"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

// Pi implements host.Host and doctor.Prober.
type Pi struct{}

// Name implements host.Host.
func (Pi) Name() string { return "pi" }

// Program implements host.Host.
func (Pi) Program() host.Program {
	const install = "npm install -g @earendil-works/pi-coding-agent"
	return host.Program{Title: "Pi", Command: "pi", Oldest: []string{"1.3.0"}, Install: install, Upgrade: install + "@latest"}
}

// Variable implements host.Host.
func (Pi) Variable(setting string) string { return "POWERCONTEXT_PI_" + setting }

// ConfigDir implements host.Host.
func (Pi) ConfigDir(env platform.Env) (string, error) {
	return env.XDG("PI_CODING_AGENT_DIR", ".pi/agent", "")
}

// Flags implements host.Host.
func (Pi) Flags() []host.Flag { return nil }

// Layout implements host.Host.
func (Pi) Layout() install.Layout {
	return install.Layout{Dirs: []string{"extensions/pcgen", "skills/project-context", "prompts"}}
}

// Arrange implements host.Host.
func (Pi) Arrange(request host.Request) (install.Wanted, error) {
	if source := upstreamPackage(request.ConfigDir); source != "" {
		return install.Wanted{}, problem.Errorf("PowerContext's own package is installed in Pi, and has the same tools").
			WithRemedy("Nothing was changed. Run: pi remove '%s'\nThen run setup again. What that package saved is kept, and "+
				"'pcgen scope --bind default' reaches it in a project that it had not bound", strings.ReplaceAll(source, "'", `'\''`))
	}
	return install.Wanted{Units: request.Units}, nil
}

// Notices implements host.Host.
func (Pi) Notices(host.Request) []string { return nil }

var upstreamSource = regexp.MustCompile(`(?i)powercontext-pi\b|powercontext.*[/\\]pi\b`)

// upstreamPackage is how "pi remove" names PowerContext's package, if the user's settings list it.
func upstreamPackage(configDir string) string {
	var settings struct{ Packages []any }
	data, _ := jsonc.ReadFile(filepath.Join(configDir, "settings.json"))
	_ = jsonedit.Decode(data, &settings) // Pi reads no package from such a file either
	for _, listed := range settings.Packages {
		if entry, isObject := listed.(map[string]any); isObject {
			listed = entry["source"]
		}
		source := fmt.Sprint(listed)
		if !strings.Contains(source, ":") && !filepath.IsAbs(source) && !strings.HasPrefix(source, "~") {
			source = filepath.Join(configDir, source)
		}
		var manifest struct{ Name string }
		data, _ := jsonc.ReadFile(filepath.Join(source, "package.json"))
		if _ = jsonedit.Decode(data, &manifest); manifest.Name == "powercontext-pi" || manifest.Name == "" && upstreamSource.MatchString(source) {
			return source
		}
	}
	return ""
}

// Load implements doctor.Prober. The request holds no prompt, so it cannot reach a model.
func (Pi) Load(ctx context.Context, s doctor.Subject) (*doctor.PluginStatus, error) {
	var output doctor.Output
	plugin, err := doctor.StatusFrom(func(variable string) (err error) {
		output, err = s.Feed(ctx, `{"type":"get_commands"}`+"\n", []string{variable, "PI_OFFLINE=1"}, "--mode", "rpc", "--no-session")
		return err
	})
	switch {
	case plugin != nil || err != nil:
		return plugin, err
	case output.ExitCode != 0:
		return nil, problem.Errorf("Pi does not start in this folder (exit %d)", output.ExitCode).
			WithRemedy("Run 'pi' to see why. If it names pcgen's extension, run '%s'", s.Setup())
	}
	return nil, problem.Errorf("Pi did not load the extension").WithRemedy("Turn it on with 'pi config'")
}

// Inspect implements doctor.Prober.
func (Pi) Inspect(_ context.Context, s doctor.Subject, plugin *doctor.PluginStatus) (checks []doctor.Check) {
	if source := upstreamPackage(s.Config); source != "" {
		checks = append(checks, doctor.Fail("upstream", "PowerContext's own package is installed too, so pcgen's is off", "Run 'pi remove "+source+"'."))
	}
	if plugin != nil && plugin.Advisor != nil {
		checks = append(checks, plugin.Advisor.Check("Connect the provider with /login, or choose from 'pi --list-models' and set OCADVISOR_MODEL\n"+
			"or the policy's advisor.pi.models."))
	}
	return checks
}
