// Package hosts lists the coding agents that pcgen serves. Each has a folder below this one.
package hosts

import (
	"fmt"
	"strings"

	"pcgen/internal/host"
	"pcgen/internal/hosts/claudecode"
	"pcgen/internal/hosts/opencode"
	"pcgen/internal/platform"
	"pcgen/internal/problem"
)

// All returns every host.
func All() []host.Host {
	return []host.Host{
		opencode.Host{},
		claudecode.Host{},
	}
}

// Names returns the words that name a host on the command line.
func Names() (names []string) {
	for _, h := range All() {
		names = append(names, h.Name())
	}
	return names
}

// Locate finds the named host's site in this process's environment. Its errors are bad input.
func Locate(name string) (host.Site, error) {
	for _, h := range All() {
		if strings.EqualFold(h.Name(), name) {
			site, err := host.Locate(h, platform.Current())
			if err != nil {
				return site, problem.BadInput(err)
			}
			return site, nil
		}
	}
	return host.Site{}, problem.BadInput(fmt.Errorf("unknown host %q; choose from: %s", name, strings.Join(Names(), ", ")))
}
