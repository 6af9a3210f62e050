package setup

import (
	"context"
	"fmt"
	"slices"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/manifest"
	"pcgen/internal/server"
)

// noProbe is the variable that keeps setup from asking a Server what it can do.
const noProbe = "PCGEN_NO_PROBE"

// silentServers has the URLs that gave no answer, so that a setup of several hosts waits for each only once.
type silentServers map[string]bool

// unserved gives the tools to leave out for a Server. While that does not tell, its last answer stands, so an outage changes nothing.
func (o Options) unserved(ctx context.Context, g *generator.Generator, e server.Endpoint, last manifest.LeftOut) manifest.LeftOut {
	id := manifest.Hash([]byte(e.URL))
	if g.HasOptionalTools() && e.URL != "" && !o.isOffline && !o.silent[e.URL] && e.Env.Getenv(noProbe) != "1" {
		var can map[string]any
		err := e.Call(ctx, "get_capabilities", nil, &can)
		if err == nil {
			return manifest.LeftOut{Server: id, Tools: g.Unserved(can)}
		} else if o.silent != nil && server.StatusOf(err) == 0 { // another host may have a better token
			o.silent[e.URL] = true
		}
	}
	if last.Server != id {
		return manifest.LeftOut{}
	}
	return last
}

// followModels renews each plugin whose tools no longer fit the local Server's models.
func followModels(ctx context.Context, local *localserver.Status, tell func(string)) {
	for _, site := range everyPlugin(nil) {
		// Without a record of the last setup, a new one would lose its policy.
		if site.Unrecorded() || !hasOtherTools(ctx, site, local.URL) {
			continue
		}
		if err := renew(ctx, site, Options{}, "Its tools then fit the Server's models.", tell); err != nil {
			tell(fmt.Sprintf("Warning: the plugin in %s still has the tools for the earlier models: %v", site.Config, err))
		}
	}
}

// hasOtherTools tells whether the site uses the Server at url, and a setup would change its tools. Doctor reports what fails here.
func hasOtherTools(ctx context.Context, site installed.Site, url string) bool {
	found := endpoints(ctx, []installed.Site{site})
	choices, err := site.Choices()
	if err != nil || len(found) == 0 || found[0].URL != url {
		return false
	}
	g, err := choices.NextGenerator(ctx)
	return err == nil && !slices.Equal(g.LeftOut(), Options{}.unserved(ctx, g, found[0], choices.LeftOut).Tools)
}

func (p *pluginReport) toolsRow() string {
	row := fmt.Sprintf("%d pc_* tools, for API %s. Each write by the model asks you first.", len(p.Tools), p.ContractVersion)
	if len(p.ToolsLeftOut) > 0 {
		row += "\nLeft out, as the Server has no model for them: " + cli.Count(len(p.ToolsLeftOut), "tool") + "."
	}
	return row
}
