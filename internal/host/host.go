// Package host is what the commands need to know of a coding agent: where it keeps its files, and what goes there.
package host

import (
	"cmp"

	"pcgen/internal/install"
	"pcgen/internal/manifest"
	"pcgen/internal/platform"
	"pcgen/internal/state"
)

// Host locates one coding agent. To add one, implement this and list it in package registry.
type Host interface {
	// Name is the word on the command line, and the generator's name for the host.
	Name() string
	// Program describes the executable.
	Program() Program
	// ConfigDir is the folder that the host loads the user's plugins and Skills from.
	ConfigDir(env platform.Env) (string, error)
	// Layout names every folder that Arrange can use, and what upstream's installer leaves.
	Layout() install.Layout
	// Arrange places the generated units, and gives the edits that the user's config needs. It only reads.
	Arrange(request Request) (install.Wanted, error)
	// Notices is what setup should tell the user about this host's present configuration.
	Notices(request Request) []string
}

// Request is a setup, as a host sees it.
type Request struct {
	Env       platform.Env
	ConfigDir string
	Units     []manifest.Unit
	Choices   state.Choices
	// Advisor is whether the advisor is on, by choice or by policy.
	Advisor bool
}

// Site is a host's config folder on this machine, with pcgen's state for it.
type Site struct {
	Host Host
	Env  platform.Env
	install.Destination
}

// Locate finds the site that env selects. It touches no file.
func Locate(h Host, env platform.Env) (Site, error) {
	config, err := h.ConfigDir(env)
	if err != nil {
		return Site{}, err
	}
	shared, err := state.Dir(env)
	if err != nil {
		return Site{}, err
	}
	own := state.Installation(shared, h.Name(), config)
	return Site{h, env, install.Destination{Config: config, Shared: shared, State: own, Layout: h.Layout()}}, nil
}

// Choices returns what the last setup chose, or the defaults. Files that came without pcgen's state, as dotfiles
// do, give the choices that they show.
func (s Site) Choices() (state.Choices, error) {
	choices, err := state.LoadChoices(s.State)
	if err == nil && choices.Contract == nil {
		manifests := s.Manifests()
		for _, dir := range s.Dirs {
			choices.ServerURL = cmp.Or(choices.ServerURL, manifests[dir].ServerURL)
		}
		_, choices.Listed = manifests[s.Listed]
	}
	return choices, err
}

// Unrecorded tells whether the site has pcgen's files, and this machine no record of the setup that made them.
func (s Site) Unrecorded() bool {
	choices, err := state.LoadChoices(s.State)
	return err == nil && choices.Contract == nil && len(s.Manifests()) > 0
}

// Request describes a setup of this site.
func (s Site) Request(units []manifest.Unit, choices state.Choices, advisor bool) Request {
	return Request{Env: s.Env, ConfigDir: s.Config, Units: units, Choices: choices, Advisor: advisor}
}

// PlanSetup lists the changes that would install the request and remember its choices.
func (s Site) PlanSetup(request Request) (*install.ChangeSet, error) {
	wanted, err := s.Host.Arrange(request)
	if err != nil {
		return nil, err
	}
	wanted.State = request.Choices.Files()
	return s.PlanChanges(wanted)
}

// PlanUninstall lists the changes that would remove the installation and forget its choices.
func (s Site) PlanUninstall() (*install.ChangeSet, error) {
	return s.PlanChanges(install.Wanted{State: state.Forgotten()})
}
