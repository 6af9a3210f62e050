package setup

import (
	"context"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/host"
	"pcgen/internal/hosts"
	"pcgen/internal/localserver"
	"pcgen/internal/platform"
	"pcgen/internal/problem"
)

// Personal locates the personal Server, so that no command gives it a token before the plugins can use one.
func Personal(tell func(string)) (localserver.Server, error) {
	local, err := localserver.Locate(platform.Current(), tell)
	local.RenewPlugins = renewer(hosts.All(), tell)
	return local, err
}

// renewer works once. A plugin that cannot be renewed holds the token up only if it would be locked out.
func renewer(among []host.Host, tell func(string)) func(context.Context, string) error {
	return func(ctx context.Context, url string) error {
		renewing, users := among, hostsAt(ctx, url)
		among = nil
		return renew(ctx, renewing, Options{}, tell, func(h host.Host, err error) error {
			if !slices.Contains(users, h) {
				tell("Warning: " + err.Error())
				return nil
			}
			return problem.Errorf("the Server was not made private, as that would lock out a plugin which could not be renewed. %v", err).
				WithRemedy("Mend that, or run 'pcgen uninstall %s'. Then run this command again", h.Name())
		})
	}
}

// renew sets up again those of the hosts that have a plugin. failed decides whether an error ends it.
func renew(ctx context.Context, among []host.Host, o Options, tell func(string), failed func(host.Host, error) error) error {
	var titles []string
	for _, site := range Installed(among) {
		var one Summary
		if err := one.Apply(ctx, []host.Host{site.Host}, o.Install, tell); err != nil {
			if err := failed(site.Host, err); err != nil {
				return err
			}
		} else if one.hosts[0].Changed {
			titles = append(titles, site.Host.Program().Title)
		}
	}
	if titles != nil {
		tell("Renewed the plugin of " + cli.List(titles, "and") + ". Restart each that is open. Its prompts wait until then.")
	}
	return nil
}

// hostsAt gives those that are set up, and look for their Server at one of the URLs.
func hostsAt(ctx context.Context, urls ...string) []host.Host {
	return slices.DeleteFunc(hosts.All(), func(h host.Host) bool {
		found := endpoints(ctx, Installed([]host.Host{h}))
		return len(found) == 0 || !slices.Contains(urls, found[0].URL)
	})
}

// StartServer starts the personal Server. Hosts follow it from an address that it leaves, where anyone may listen next.
func StartServer(ctx context.Context, local localserver.Server, o localserver.Options, tell func(string)) (*localserver.Status, error) {
	o.Sought = Sought(ctx, hosts.All())
	status, err := local.Start(ctx, o)
	if err != nil {
		return nil, err
	}
	err = follow(ctx, status, tell)
	status.Notices = append(status.Notices, strays(ctx, hosts.All(), status)...)
	return status, err
}

func follow(ctx context.Context, moved *localserver.Status, tell func(string)) error {
	if len(moved.LeftURLs) == 0 {
		return nil
	}
	return renew(ctx, hostsAt(ctx, moved.LeftURLs...), Options{Local: moved}, tell, func(_ host.Host, err error) error { return err })
}
