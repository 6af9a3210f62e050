package setup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/server"
	"pcgen/internal/source"
	"pcgen/internal/system/problem"
)

// Options are the flags of setup. A nil value is a flag that was not given, whose remembered choice stands.
type Options struct {
	// Contract with nothing chosen in it goes back to the embedded one.
	Contract                   *source.Choice
	Policy, ServerURL          *string
	AllowInsecureHTTP, Advisor *bool
	// Learn is one choice for all hosts, which Reset leaves alone.
	Learn *bool
	// HostFlags holds those that were given, of any host.
	HostFlags map[string]bool
	Reset     bool
	// Like is a host that is set up. One that is not takes its Server, policy and contract, so that it sends no more.
	Like *installed.Site
	// Local is the Server on this machine, if there is one. Unless it is Running, only a new installation is pointed at it.
	Local *localserver.Status

	isOffline bool
	silent    silentServers
}

// choose lays the options over the remembered choices.
func (o Options) choose(ctx context.Context, site installed.Site, r *Report) (c installed.Choices, err error) {
	if !o.Reset {
		if c, err = site.Choices(); err != nil {
			return c, err
		}
	}
	if o.Like != nil && !o.Reset && len(site.Manifests()) == 0 {
		if c, err = o.Like.Choices(); err != nil {
			return c, err
		}
		c.Advisor, c.Flags = nil, nil // these are each host's own to agree to
		if c.ServerURL+c.PolicyPath+c.ContractName != "" {
			r.Notices = append(r.Notices, fmt.Sprintf("%s is new, and starts from the Server, policy and contract of %s.", site.Host.Program().Title, o.Like.Host.Program().Title))
		}
	}
	if err := o.chooseServer(ctx, site.DefaultCore(), &c); err != nil {
		return c, problem.BadInput(err)
	}
	if o.Advisor != nil {
		c.Advisor = o.Advisor
	}
	flags := map[string]bool{}
	for _, flag := range site.Host.Flags() {
		on, given := o.HostFlags[flag.Name]
		flags[flag.Name] = on || !given && c.Flags[flag.Name]
	}
	c.Flags = flags
	if o.Policy != nil {
		if c.PolicyPath = *o.Policy; c.PolicyPath != "" {
			if c.PolicyPath, err = filepath.Abs(c.PolicyPath); err != nil {
				return c, err
			}
		}
	}
	if o.Contract == nil {
		return c, nil
	}
	contract, err := o.Contract.Read(ctx, serverOf(site, c))
	c.ContractName, c.Contract = contract.Name, contract.Data
	return c, err
}

func serverOf(site installed.Site, c installed.Choices) source.ServerFinder {
	return func(ctx context.Context) (server.Endpoint, error) {
		core, err := site.Core() // for the installed headers
		if err != nil {          // this setup replaces that plan
			core = site.DefaultCore()
		}
		core, err = core.WithSavedServer(c).WithServer(ctx)
		return core.Server, err
	}
}

func (o Options) chooseServer(ctx context.Context, core installed.Core, c *installed.Choices) (err error) {
	text := c.ServerURL
	if o.ServerURL != nil {
		text = *o.ServerURL
	}
	var url installed.URL
	if text != "" {
		if url, err = core.CheckURL(ctx, text); err != nil {
			return problem.Errorf("--server-url: %w", err)
		}
	}
	// Consent to plain HTTP covers only the URL that it was given for.
	c.ServerURL, c.AllowInsecureHTTP = url.Base, c.AllowInsecureHTTP && (o.ServerURL == nil || url.Base == c.ServerURL)
	if o.AllowInsecureHTTP != nil {
		c.AllowInsecureHTTP = *o.AllowInsecureHTTP
	}
	switch {
	case url.Base == "" && c.AllowInsecureHTTP:
		return errors.New("--allow-insecure-http covers one URL; name it with --server-url")
	case url.Insecure && !c.AllowInsecureHTTP:
		return problem.Errorf("--server-url: plain HTTP is allowed only to this machine, and %s is another", url.Base).
			WithRemedy("Use https, or add --allow-insecure-http")
	}
	return nil
}

// idleFlags has a notice for each flag that was given, and belongs to another host.
func (o Options) idleFlags(h host.Host) (notices []string) {
	for _, name := range slices.Sorted(maps.Keys(o.HostFlags)) {
		if !slices.ContainsFunc(h.Flags(), func(flag host.Flag) bool { return flag.Name == name }) {
			notices = append(notices, fmt.Sprintf("--%s does nothing on %s.", name, h.Program().Title))
		}
	}
	return notices
}
