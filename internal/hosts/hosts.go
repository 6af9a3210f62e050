// Package hosts lists the coding agents that pcgen serves. Each has a folder below this one.
package hosts

import (
	"strings"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/hosts/claudecode"
	"pcgen/internal/hosts/codex"
	"pcgen/internal/hosts/geminicli"
	"pcgen/internal/hosts/host"
	"pcgen/internal/hosts/opencode"
	"pcgen/internal/hosts/pi"
	"pcgen/internal/installed"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

var list = []interface {
	host.Host
	doctor.Prober
}{
	opencode.OpenCode{},
	claudecode.ClaudeCode{},
	pi.Pi{},
	codex.Codex{},
	geminicli.GeminiCLI{},
}

// All returns every host.
func All() (all []host.Host) {
	for _, h := range list {
		all = append(all, h)
	}
	return all
}

// Names returns the words that name a host on the command line.
func Names() (names []string) {
	for _, h := range list {
		names = append(names, h.Name())
	}
	return names
}

// Find takes a host's name, or the command that starts it.
func Find(name string) (host.Host, error) {
	for _, h := range list {
		if strings.EqualFold(name, h.Name()) || strings.EqualFold(name, h.Program().Command) {
			return h, nil
		}
	}
	return nil, problem.BadInput(problem.Errorf("unknown host %q; choose from: %s", name, strings.Join(Names(), ", ")))
}

// Select gives the named host or, for no name, all of them.
func Select(name string) ([]host.Host, error) {
	if name == "" {
		return All(), nil
	}
	h, err := Find(name)
	return []host.Host{h}, err
}

// Locate finds the named host's site in this process's environment.
func Locate(name string) (installed.Site, error) {
	h, err := Find(name)
	if err != nil {
		return installed.Site{}, err
	}
	return installed.Locate(h, platform.Current())
}
