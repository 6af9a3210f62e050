package installed

import (
	"context"
	"fmt"
	"slices"

	"pcgen/internal/host"
	"pcgen/internal/platform"
	"pcgen/internal/server"
	"pcgen/internal/source"
)

// InUse gives the sites of the hosts that are set up or, when none is, of all. Without a home folder a site has only
// its host and the environment, which can still name a Server.
func InUse(hosts []host.Host, env platform.Env) []Site {
	var setUp, all []Site
	for _, h := range hosts {
		site, err := Locate(h, env)
		if err != nil {
			site = Site{Host: h, Env: env}
		}
		if all = append(all, site); len(site.Manifests()) > 0 {
			setUp = append(setUp, site)
		}
	}
	if setUp == nil {
		return all
	}
	return setUp
}

// Connect connects each site's core, in a project's folder unless dir is empty. The first core is the one for a command
// that names no host: the first with a URL or a token of its own. A host with bad settings stops the command only if
// it comes before that one, and is otherwise left out.
func Connect(ctx context.Context, sites []Site, dir string) (cores []Core, err error) {
	picked := false
	for _, site := range sites {
		core, err := site.Core()
		if err == nil && dir != "" {
			core = core.In(dir).WithProjectSettings()
		}
		if err == nil {
			core, err = core.Connect(ctx)
		}
		switch {
		case err != nil && !picked:
			return nil, err
		case err != nil:
		case !picked && (core.Server.IsHostsOwn || core.Server.Authorization != ""):
			cores, picked = slices.Insert(cores, 0, core), true
		default:
			cores = append(cores, core)
		}
	}
	return cores, nil
}

// Differences says, for each host that is set up and would act otherwise than the first core, how to ask about it.
func Differences(cores []Core) (notes []string) {
	first, _ := cores[0].PluginManifest()
	for _, other := range cores[1:] {
		plugin, dir := other.PluginManifest()
		how := ""
		switch {
		case dir == "":
		case other.Server.URL != cores[0].Server.URL:
			how = "uses the Server at " + other.Server.URL
		case plugin.ContractHash != first.ContractHash || plugin.PolicyHash != first.PolicyHash:
			how = "was set up from another contract or policy"
		}
		if how != "" {
			notes = append(notes, fmt.Sprintf("This is as %s sees it. %s %s: add --host %s.",
				cores[0].Host.Program().Title, other.Host.Program().Title, how, other.Host.Name()))
		}
	}
	return notes
}

// ServerOf finds the Server as Connect does, apart from any project.
func ServerOf(hosts []host.Host) source.ServerFinder {
	return func(ctx context.Context) (*server.Client, error) {
		cores, err := Connect(ctx, InUse(hosts, platform.Current()), "")
		if err != nil {
			return nil, err
		}
		return cores[0].Client(), nil
	}
}
