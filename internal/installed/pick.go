package installed

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pcgen/internal/hosts/host"
	"pcgen/internal/localserver"
	"pcgen/internal/server"
	"pcgen/internal/source"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/safetext"
)

// Sites locates each host. Without a home folder a site has only its host and the environment, which can still name a Server.
func Sites(hosts []host.Host) (sites []Site) {
	for _, h := range hosts {
		site, err := Locate(h, platform.Current())
		if err != nil {
			site = Site{Host: h, Env: platform.Current()}
		}
		sites = append(sites, site)
	}
	return sites
}

// Cores gives the core, with its Server, of each host that is set up or, when none is, of all. They work in a project's
// folder unless dir is empty. The first is the one for a command that names no host: the first with a URL or a token of
// its own. A host with bad settings is left out with a note, unless no better one comes before it.
func Cores(ctx context.Context, hosts []host.Host, dir string) (cores []Core, notes []string, err error) {
	sites := Sites(hosts)
	setUp := slices.DeleteFunc(slices.Clone(sites), func(s Site) bool { return len(s.Manifests()) == 0 })
	if len(setUp) > 0 {
		sites = setUp
	}
	picked := false
	for _, site := range sites {
		core, err := site.Core()
		if err == nil && dir != "" {
			core = core.In(dir).WithProjectSettings(ctx)
		}
		if err == nil {
			core, err = core.WithServer(ctx)
		}
		if err == nil && len(setUp) == 0 && core.Server.IsDefault {
			core, err = core.withLocalServer(ctx)
		}
		if err == nil && dir != "" && site.IsFirstRelease() {
			err = site.UpgradeHome(ctx) // or a command would not find the Memory that this release stored
		}
		switch {
		case err != nil && !picked && (len(cores) == 0 || len(setUp) == 0):
			return nil, nil, err
		case err != nil:
			notes = append(notes, fmt.Sprintf("Warning: %s is left out: %v", site.Host.Program().Title, err))
		case !picked && (core.Server.IsForThisHost || core.Server.Authorization != ""):
			cores, picked = slices.Insert(cores, 0, core), true
		default:
			cores = append(cores, core)
		}
	}
	return cores, notes, nil
}

// withLocalServer has the Server that "pcgen server" runs, if there is one, as a new setup would.
func (c Core) withLocalServer(ctx context.Context) (Core, error) {
	local, err := localserver.Locate(c.Env, nil)
	known := local.Known()
	if err != nil || known == nil {
		return c, nil //nolint:nilerr // without a state folder there is none
	}
	c, err = c.WithSavedServer(Choices{ServerURL: known.URL}).WithServer(ctx)
	c.Server.From, c.Server.IsForThisHost = "pcgen server", false
	return c, err
}

// Differences says, for each host that is set up and would act otherwise than the first core, how to ask about it.
func Differences(cores []Core) (notes []string) {
	first := cores[0]
	firstPlugin, _ := first.PluginManifest()
	scopeOf := func(c Core) string { return strings.TrimSpace(c.Env.Getenv(c.Host.Variable("SCOPE_ID"))) }
	for _, other := range cores[1:] {
		plugin, dir := other.PluginManifest()
		how := ""
		switch {
		case dir == "":
		case other.Server.URL != first.Server.URL:
			how = "uses the Server at " + other.Server.URL
		case scopeOf(other) != "" && scopeOf(other) != scopeOf(first):
			how = "takes its Scope from " + other.Host.Variable("SCOPE_ID")
		case other.StateDir() != first.StateDir():
			how = "reads its switch and its binding in " + safetext.Line(other.StateDir())
		case plugin.ContractHash != firstPlugin.ContractHash || plugin.PolicyHash != firstPlugin.PolicyHash:
			how = "was set up from another contract or policy"
		}
		if how != "" {
			notes = append(notes, fmt.Sprintf("%s %s: add --host %s.", other.Host.Program().Title, how, other.Host.Name()))
		}
	}
	if notes != nil {
		notes[0] = "This is as " + first.Host.Program().Title + " sees it. " + notes[0]
	}
	return notes
}

// ServerOf finds the Server as Cores does, apart from any project.
func ServerOf(hosts []host.Host) source.ServerFinder {
	return func(ctx context.Context) (server.Endpoint, error) {
		cores, _, err := Cores(ctx, hosts, "")
		if err != nil {
			return server.Endpoint{}, err
		}
		return cores[0].Server, nil
	}
}
