package doctor

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/server"
	"pcgen/internal/source"
	"pcgen/internal/system/platform"
)

// connection is a Server as some plugins reach it.
type connection struct {
	server.Endpoint
	// users are the installations whose plugins reach it so.
	users []Installation
	// usable is set once the Server has answered and has not refused the token.
	usable bool
	can    capabilities
	// abilities has every field of that answer, or is nil.
	abilities map[string]any
	// contract is fetched when a check first needs it.
	contract func() ([]byte, error)
	// isOwn tells that "pcgen server" runs it, and canBeTakenOver that it could.
	isOwn, canBeTakenOver bool
}

// checkServers checks the Server of each installation, and each installation against its Server. Hosts that
// share a Server share its checks. With no installation, the Server is the one that fallback finds.
func checkServers(ctx context.Context, installations []Installation, fallback source.ServerFinder) (checks []Check) {
	var connections []*connection
	add := func(endpoint server.Endpoint, err error, users ...Installation) {
		if err != nil {
			const remedy = "Correct it. 'pcgen setup HOST --server-url URL' saves a URL, and variables outrank that."
			checks = append(checks, Fail("server.url", err.Error(), remedy))
			return
		}
		i := slices.IndexFunc(connections, func(c *connection) bool { return c.Same(endpoint) })
		if i < 0 {
			i, connections = len(connections), append(connections, &connection{Endpoint: endpoint})
		}
		connections[i].users = append(connections[i].users, users...)
	}
	for _, installation := range installations {
		var err error
		installation.core, err = installation.connect(ctx)
		add(installation.core.Server, err, installation)
	}
	if len(installations) == 0 {
		add(fallback(ctx))
	}
	local, _ := localserver.Locate(platform.Current(), nil)
	own := local.Known()
	for _, c := range connections {
		c.isOwn = localserver.IsPersonal(c.Endpoint, own)
		c.contract = sync.OnceValues(func() ([]byte, error) { return c.Contract(ctx) })
		checks = append(checks, Pass("server.url", c.URL+", from "+c.From).Quiet())
		checks = append(checks, c.check(ctx)...)
		checks = append(checks, c.private()...)
		checks = append(checks, c.drift()...)
		checks = append(checks, c.tools()...)
		for _, user := range c.users {
			checks = append(checks, c.project(ctx, user)...)
		}
	}
	return checks
}

// connect believes the running plugin over this process's environment. This terminal's token goes only to
// this terminal's URL, and only if the plugin has the same one.
func (i Installation) connect(ctx context.Context) (installed.Core, error) {
	core, err := i.Core()
	if err != nil { // the setup check has said why
		core = i.DefaultCore()
	}
	core, err = core.In(i.Dir).WithServer(ctx)
	plugin := i.Plugin.inUse()
	if plugin == nil || plugin.ServerURL == "" {
		return core, err
	}
	sameURL := err == nil && core.Server.URL == plugin.ServerURL
	core = core.WithSetting("SCOPE_ID", plugin.ScopeID)
	if !sameURL || !plugin.HasAuthorization || plugin.TokenMark != core.Server.TokenMark {
		core = core.WithSetting("AUTHORIZATION", "")
	}
	if sameURL {
		return core.WithServer(ctx)
	}
	// The plugin has had the user's consent to this address already.
	core, err = core.WithSetting("BASE_URL", plugin.ServerURL).WithSetting("ALLOW_INSECURE_HTTP", "true").WithServer(ctx)
	core.Server.From = fmt.Sprintf("%s, as %s sees it", plugin.ServerURLFrom, i.Host.Program().Title)
	return core, err
}

func (c *connection) check(ctx context.Context) []Check {
	var checks []Check
	skipRest := func(why string) []Check {
		for _, id := range []string{"reachable", "ready", "authorized", "extraction", "models", "matching"}[len(checks):] {
			checks = append(checks, Skip("server."+id, why).Quiet())
		}
		return checks
	}
	readiness, err := c.readiness(ctx)
	if err != nil {
		checks = append(checks, failure("server.reachable", err))
		return skipRest("the Server was not reached")
	}
	checks = append(checks, Pass("server.reachable", c.URL+" (from "+c.From+")"), c.ready(readiness))
	err = c.askCapabilities(ctx)
	checks = append(checks, c.authorized(err))
	c.usable = checks[len(checks)-1].Status == Passed
	if err != nil {
		return skipRest("the Server did not say what it can do")
	}
	contract, _ := c.contract() // the check for drift says why there is none
	release := server.ReleaseOf(contract)
	c.canBeTakenOver = !c.isOwn && c.IsLoopback && c.Authorization == "" && localserver.CanTakeOver(release)
	return append(append(checks, c.extraction(ctx), c.models(), c.matching(ctx)), c.recall(release)...)
}

// private is for the personal Server alone.
func (c *connection) private() []Check {
	const id = "server.private"
	if !c.isOwn {
		return nil
	} else if c.OwnerToken == "" {
		return []Check{Fail(id, "every account on this machine can read and change your Memory", run("pcgen setup"))}
	}
	for _, user := range c.users {
		if user.Plugin != nil && !user.Plugin.HasOwnerToken {
			return []Check{Fail(id, "the plugin of "+user.Host.Program().Title+" does not find the Server's token, so it is locked out", run(user.Setup()))}
		}
	}
	return []Check{Pass(id, "only the holder of its token can use the Server")}
}

func (c *connection) ready(readiness readiness) Check {
	const id = "server.ready"
	if readiness.Status == "ready" {
		return Pass(id, "ready")
	}
	parts := []string{"the Server is " + strings.ReplaceAll(readiness.Status, "_", " ")}
	for _, name := range slices.Sorted(maps.Keys(readiness.Checks)) {
		// What follows a colon is the Server's own wording, and the other values describe rather than judge.
		verdict, _, _ := strings.Cut(readiness.Checks[name], ":")
		if slices.Contains([]string{"unavailable", "timeout", "misconfigured", "not_ready", "degraded"}, verdict) {
			parts = append(parts, fmt.Sprintf("%.64s: %s", c.HideToken(name), verdict))
		}
	}
	detail := strings.Join(parts, "; ")
	if readiness.Status == "degraded" {
		return Warn(id, detail, "Saved Memory is still recalled. For the part that fails, "+c.seeLog()+".")
	}
	return Fail(id, detail, "Wait if it is starting. Otherwise "+c.seeLog()+".")
}

func (c *connection) authorized(err error) Check {
	const id = "server.authorized"
	status, hasToken := server.StatusOf(err), c.Authorization != ""
	switch {
	case err == nil && c.OwnerToken != "":
		return Pass(id, "the Server has proved to be yours, and accepts its token")
	case err == nil && hasToken:
		return Pass(id, "the Server accepts the token in "+c.TokenVariable)
	case err == nil:
		return Pass(id, "the Server needs no token")
	case status == http.StatusForbidden:
		return Pass(id, "the Server accepts the token, which has no server-wide rights")
	}
	check := failure(id, err)
	for _, user := range c.users {
		plugin, title := user.Plugin.inUse(), user.Host.Program().Title
		switch {
		case status != http.StatusUnauthorized || plugin == nil:
			continue
		case plugin.HasAuthorization && !hasToken && plugin.LastFailure != "unauthorized":
			return Skip(id, fmt.Sprintf("%s has a token for %s that this terminal does not have, so it was not tried", title, c.URL))
		case plugin.HasAuthorization && !hasToken:
			check = Fail(id, fmt.Sprintf("%s refused the token that %s has", c.URL, title), "Correct "+c.TokenVariable+".")
		}
		if user.Plugin.Service == nil {
			continue
		}
		if !plugin.HasAuthorization && user.Plugin.HasAuthorization && user.Plugin.ServerURL == c.URL {
			return Fail(id, check.Detail+": "+title+"'s background service started without the token", run(user.Plugin.Service.Restart))
		}
		check.Fix += fmt.Sprintf(" Then run '%s'.", user.Plugin.Service.Restart)
	}
	return check
}
