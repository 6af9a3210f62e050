package setup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/server"
	"pcgen/internal/source"
)

// follow changes the choices so that the plugin uses the local Server and fits its API. A host that was given another
// Server or a contract of its own keeps that. now is the Server that the choices lead to as they are.
func (o Options) follow(ctx context.Context, site installed.Site, now server.Endpoint, c *installed.Choices) (isChanged bool, err error) {
	local := o.Local
	if local == nil || !local.Running && len(site.Manifests()) > 0 {
		return false, nil
	}
	isEarlier := now.URL == c.ServerURL && slices.Contains(local.EarlierURLs, now.URL)
	if o.ServerURL == nil && now.URL != local.URL && (now.IsDefault && now.IsLoopback || isEarlier) {
		c.ServerURL, isChanged = local.URL, true
	} else if now.URL != local.URL {
		return false, nil
	}
	isServersOwn := c.ContractName == "" || c.ContractName == now.URL+"/openapi.json"
	if !local.Running || o.Contract != nil || !isServersOwn || local.Release == "" {
		return isChanged, nil
	}
	contract, err := source.Choice{FromServer: local.Release != localserver.EmbeddedRelease()}.Read(ctx, serverOf(site, *c))
	c.ContractName, c.Contract = contract.Name, contract.Data
	return true, err
}

// endpoints gives the Server of each host, as it is set up or would be by default. A host with bad settings has none.
func endpoints(ctx context.Context, sites []installed.Site) (found []server.Endpoint) {
	for _, site := range sites {
		core, err := site.Core()
		if err == nil {
			core, err = core.WithServer(ctx)
		}
		if err == nil {
			found = append(found, core.Server)
		}
	}
	return found
}

// Installed gives the sites that have a plugin.
func Installed(hosts []host.Host) []installed.Site {
	return slices.DeleteFunc(installed.Sites(hosts), func(s installed.Site) bool { return len(s.Manifests()) == 0 })
}

// Sought is where the hosts look for a Server on this machine: at the URL that all were given, or else at their default.
// Hosts that are not set up count only if none is.
func Sought(ctx context.Context, hosts []host.Host) localserver.Sought {
	sites := Installed(hosts)
	if len(sites) == 0 {
		sites = installed.Sites(hosts)
	}
	all := endpoints(ctx, sites)
	for _, e := range all {
		agree := !slices.ContainsFunc(all, func(other server.Endpoint) bool { return other.URL != e.URL })
		if e.IsLoopback && (agree || e.IsDefault) {
			return localserver.Sought{URL: e.URL, IsGiven: !e.IsDefault, HasToken: e.Authorization != ""}
		}
	}
	return localserver.Sought{}
}

// strays has a notice for each host that is set up, and uses another Server than the local one.
func strays(ctx context.Context, hosts []host.Host, local *localserver.Status) (notices []string) {
	for _, e := range endpoints(ctx, Installed(hosts)) {
		if e.URL == local.URL {
			continue
		}
		how := fmt.Sprintf("'pcgen setup %s --server-url %s' points it at this one.", e.HostName, local.URL)
		switch {
		case e.IsDefault || slices.Contains(local.EarlierURLs, e.URL):
			how = "'pcgen setup --start-server' points it at this one."
		case strings.HasPrefix(e.From, "POWERCONTEXT_"):
			how = "That outranks what setup saves."
		}
		notices = append(notices, fmt.Sprintf("%s uses the Server at %s, from %s. %s", e.HostName, e.URL, e.From, how))
	}
	return notices
}

// apart points out hosts that do not share their Memory.
func apart(ctx context.Context, hosts []host.Host) (notices []string) {
	all := endpoints(ctx, Installed(hosts))
	if !slices.ContainsFunc(all, func(e server.Endpoint) bool { return e.URL != all[0].URL }) {
		return nil
	}
	lines := []string{"The hosts use different Servers, so they do not share their Memory:"}
	for _, e := range all {
		lines = append(lines, fmt.Sprintf("  %s: %s (from %s)", e.HostName, e.URL, e.From))
	}
	return []string{strings.Join(append(lines, "'pcgen setup HOST --server-url URL' moves one."), "\n")}
}
