package setup

import (
	"context"
	"errors"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

// Personal locates the personal Server, so that no command gives it a token before the plugins can use one.
func Personal(tell func(string)) (localserver.Server, error) {
	local, err := localserver.Locate(platform.Current(), tell)
	local.RenewPlugins = renewer(nil, tell)
	return local, err
}

// everyPlugin gives the sites that have one, also in config folders other than this terminal's.
func everyPlugin(except []host.Host) []installed.Site {
	others := slices.DeleteFunc(hosts.All(), func(h host.Host) bool { return slices.Contains(except, h) })
	return append(Installed(others), installed.Elsewhere(hosts.All())...)
}

// renewer works once. A plugin that cannot be renewed holds the token up only if it would be locked out.
func renewer(except []host.Host, tell func(string)) func(context.Context, string) error {
	isDone := false
	return func(ctx context.Context, url string) error {
		if isDone {
			return nil
		}
		isDone = true
		for _, site := range everyPlugin(except) {
			if err := renew(ctx, site, Options{}, promptsWait, tell); err != nil && looksAt(ctx, site, url) {
				return problem.Errorf("the Server was not made private, as that would lock out the plugin in %s, which could not be renewed: %v", site.Config, problem.From(err)).
					WithRemedy("Mend that, or run 'pcgen uninstall %s'. Then run this command again", site.Host.Name())
			} else if err != nil {
				tell("Warning: the plugin in " + site.Config + " was not renewed: " + err.Error())
			}
		}
		return nil
	}
}

const promptsWait = "Its prompts wait until then."

// renew sets a site up again, as part of another command. why is a sentence that follows the advice to restart.
func renew(ctx context.Context, site installed.Site, o Options, why string, tell func(string)) error {
	r := newReport(false)
	if err := run(ctx, site, o.Install, r, tell); err != nil || !r.Changed {
		return err
	}
	var text strings.Builder
	r.headingIfChanged = "Renewed the plugin of " + site.Host.Program().Title + " in"
	r.print(&text, true)
	cli.Printf(&text, "Restart %s if it is open. %s", site.Host.Program().Title, why)
	tell(text.String())
	return nil
}

func looksAt(ctx context.Context, site installed.Site, urls ...string) bool {
	found := endpoints(ctx, []installed.Site{site})
	return len(found) > 0 && slices.Contains(urls, found[0].URL)
}

// StartServer starts the personal Server, fits the plugins' tools to its models, and names the hosts that use another.
func StartServer(ctx context.Context, local localserver.Server, o localserver.Options, tell func(string)) (*localserver.Status, error) {
	o.Sought = Sought(ctx, hosts.All())
	status, err := local.Start(ctx, o)
	if err != nil {
		return nil, err
	}
	err = followMove(ctx, status, tell)
	followModels(ctx, status, tell)
	status.Notices = append(status.Notices, strays(ctx, hosts.All(), status)...)
	return status, err
}

// followMove takes the hosts from an address that the Server has left, where anyone may listen next.
func followMove(ctx context.Context, moved *localserver.Status, tell func(string)) (err error) {
	if len(moved.LeftURLs) == 0 {
		return nil
	}
	for _, site := range everyPlugin(nil) {
		if looksAt(ctx, site, moved.LeftURLs...) {
			err = errors.Join(err, renew(ctx, site, Options{Local: moved}, promptsWait, tell))
		}
	}
	return err
}
