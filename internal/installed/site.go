// Package installed knows what a host has installed: its plan, its Server and its choices.
package installed

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
	"pcgen/internal/manifest"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

// Site is a host's config folder on this machine, with pcgen's state for it.
type Site struct {
	Host host.Host
	Env  platform.Env
	install.Destination
}

// Locate finds the site that env selects. It touches no file. Its errors are bad input.
func Locate(h host.Host, env platform.Env) (Site, error) {
	config, err := h.ConfigDir(env)
	if err != nil {
		return Site{}, problem.BadInput(err)
	}
	shared, err := env.StateDir()
	if err != nil {
		return Site{}, problem.BadInput(err)
	}
	return siteAt(h, env, config, shared), nil
}

func siteAt(h host.Host, env platform.Env, config, shared string) Site {
	// Links are not resolved, so the name stays the same when the config folder moves into a dotfile repository.
	digest := sha256.Sum256([]byte(config))
	state := filepath.Join(shared, fmt.Sprintf("%s-%x", h.Name(), digest[:4]))
	return Site{h, env, install.Destination{Config: config, Shared: shared, State: state, Layout: h.Layout()}}
}

// Elsewhere gives the sites that have a plugin in another config folder than this terminal's, as for a second login.
func Elsewhere(hosts []host.Host) (found []Site) {
	for _, here := range Sites(hosts) {
		states, _ := os.ReadDir(here.Shared)
		for _, state := range states {
			other := install.Destination{State: filepath.Join(here.Shared, state.Name())}
			// The state folder has only a digest of the config folder, but that lies above a folder that setup made.
			for dir := other.DeepestFolder(); other.State != here.State && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
				if site := siteAt(here.Host, here.Env, dir, here.Shared); site.State == other.State && len(site.Manifests()) > 0 {
					found = append(found, site)
				}
			}
		}
	}
	return found
}

// PluginManifest is that of the installed plugin, and its folder. Without a plugin, dir is empty.
func (s Site) PluginManifest() (m manifest.Manifest, dir string) {
	manifests := s.Manifests()
	for _, dir := range s.Dirs {
		if len(manifests[dir].Routes) > 0 {
			return manifests[dir], dir
		}
	}
	return manifest.Manifest{}, ""
}

// Request describes a setup of this site.
func (s Site) Request(units []manifest.Unit, choices Choices, advisor bool) host.Request {
	return host.Request{Env: s.Env, ConfigDir: s.Config, Units: units, Flags: choices.Flags, Advisor: advisor, Program: s.Program()}
}

// PlanSetup lists the changes that would install the request and remember the choices.
func (s Site) PlanSetup(request host.Request, choices Choices) (*install.ChangeSet, error) {
	wanted, err := s.Host.Arrange(request)
	if err != nil {
		return nil, err
	}
	wanted.State = choices.files()
	return s.PlanChanges(wanted)
}

// PlanUninstall lists the changes that would remove the installation and forget its choices.
func (s Site) PlanUninstall() (*install.ChangeSet, error) {
	return s.PlanChanges(install.Wanted{State: map[string][]byte{choicesFile: nil, contractFile: nil, policyFile: nil}})
}

// WasSetUp also holds when the files have since been damaged.
func (s Site) WasSetUp() bool {
	removal, err := s.PlanUninstall()
	return err != nil || len(removal.Pending()) > 0
}
