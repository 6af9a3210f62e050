package doctor

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"pcgen/internal/installed"
	"pcgen/internal/safetext"
	"pcgen/internal/server"
	"pcgen/internal/source"
)

const (
	needsModel       = "Start the Server with POWERCONTEXT_SERVER_INFERENCE_GENERATION_MODEL and its provider's key"
	extractionRemedy = "See the Server's log. If its model works, one Source may be too long, which stops its Scope for good: " +
		"start the Server with POWERCONTEXT_SERVER_RUNTIME_ATOMIC_MEMORY_INPUT_TOKENS_LIMIT=250000 until that is through."
)

// connection is a Server as some plugins reach it.
type connection struct {
	*server.Client
	// users are the installations whose plugins reach it so.
	users []Installation
	// usable is set once the Server has answered and has not refused the token.
	usable bool
	can    server.Capabilities
}

// checkServers checks the Server of each installation, and each installation against its Server. Hosts that
// share a Server share its checks. With no installation, the Server is the one that fallback finds.
func checkServers(ctx context.Context, installations []Installation, fallback source.ServerFinder) (checks []Check) {
	var connections []*connection
	add := func(client *server.Client, err error, users ...Installation) {
		if err != nil {
			const remedy = "Correct it. 'pcgen setup HOST --server-url URL' saves a URL, and variables outrank that."
			checks = append(checks, Fail("server.url", err.Error(), remedy))
			return
		}
		i := slices.IndexFunc(connections, func(c *connection) bool { return c.Same(client.Endpoint) })
		if i < 0 {
			i, connections = len(connections), append(connections, &connection{Client: client})
		}
		connections[i].users = append(connections[i].users, users...)
	}
	for _, installation := range installations {
		var err error
		installation.core, err = installation.connect(ctx)
		add(installation.core.Client(), err, installation)
	}
	if len(installations) == 0 {
		add(fallback(ctx))
	}
	for _, c := range connections {
		checks = append(checks, Pass("server.url", c.URL+", from "+c.From).Quiet())
		checks = append(checks, c.check(ctx)...)
		checks = append(checks, c.drift(ctx)...)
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
		for _, id := range []string{"reachable", "ready", "authorized", "extraction", "models"}[len(checks):] {
			checks = append(checks, Skip("server."+id, why).Quiet())
		}
		return checks
	}
	readiness, err := c.Readiness(ctx)
	if err != nil {
		checks = append(checks, failure("server.reachable", err))
		return skipRest("the Server was not reached")
	}
	checks = append(checks, Pass("server.reachable", c.URL+" (from "+c.From+")"), c.ready(readiness))
	capabilities, err := c.Capabilities(ctx)
	checks = append(checks, c.authorized(err))
	c.usable = checks[len(checks)-1].Status == Passed
	if err != nil {
		return skipRest("the Server did not say what it can do")
	}
	c.can = capabilities
	return append(checks, c.extraction(), models(c.can))
}

// failingExtraction is the code of the Server's last extraction, if that failed.
func (c *connection) failingExtraction() string {
	seen := c.can.Extraction.Observation
	if !seen.LastFailure.At.After(seen.LastSuccess) {
		return ""
	}
	return fmt.Sprintf("%.64s", safetext.Line(c.HideToken(seen.LastFailure.Code)))
}

func (c *connection) ready(readiness server.Readiness) Check {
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
		return Warn(id, detail, "Saved Memory is still recalled. See the Server's log for the part that fails.")
	}
	return Fail(id, detail, "Wait if it is starting. Otherwise see the Server's log.")
}

func (c *connection) authorized(err error) Check {
	const id = "server.authorized"
	status, hasToken := server.StatusOf(err), c.Authorization != ""
	switch {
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

// extraction tells whether captured prompts ever become Memory.
func (c *connection) extraction() Check {
	const (
		id       = "server.extraction"
		stored   = "prompts are stored but never become Memory"
		schedule = "POWERCONTEXT_SERVER_RUNTIME_MEMORY_SCHEDULE_SECONDS=60"
	)
	captures, flushes := len(c.users) == 0, false
	for _, user := range c.users {
		plugin := user.Plugin.inUse()
		captures = captures || plugin == nil || plugin.CapturePrompts
		flushes = flushes || plugin != nil && plugin.FlushOnCapture
	}
	background := c.can.Extraction.Background
	switch {
	case !captures:
		return Skip(id, "prompts are not captured").Quiet()
	case background.Location == "external":
		return Skip(id, "a separate worker turns prompts into Memory, and the Server cannot see its settings")
	case isFalse(c.can.MemoryExtraction):
		return Warn(id, stored+": the Server has no model. What pc_remember saves is recalled all the same", needsModel+", and with "+schedule+".")
	case c.failingExtraction() != "":
		return Warn(id, "the Server's last try to turn prompts into Memory failed ("+c.failingExtraction()+")", extractionRemedy)
	case flushes:
		return Pass(id, "each prompt is turned into Memory after it is captured")
	case background.Automatic == nil:
		return Skip(id, "the Server has a model, but does not say whether it has a schedule ("+schedule+")")
	case !*background.Automatic:
		fix := "Start the Server with " + schedule
		if len(c.users) > 0 {
			fix += ", or set " + c.users[0].Host.Variable("FLUSH_ON_CAPTURE") + "=true"
		}
		return Warn(id, stored+": the Server has a model but no schedule", fix+".")
	}
	return Pass(id, "the Server turns prompts into Memory on its schedule")
}

func models(can server.Capabilities) Check {
	const id = "server.models"
	var lacking []string
	for feature, has := range map[string]*bool{"Handoffs": can.HandoffGeneration, "Experience": can.ExperienceGeneration, "Skills": can.SkillGeneration} {
		if isFalse(has) {
			lacking = append(lacking, feature)
		}
	}
	if len(lacking) == 0 {
		return Pass(id, "the Server has a model for Handoffs, Experience and Skills")
	}
	slices.Sort(lacking)
	return Warn(id, "the Server has no model to generate "+strings.Join(lacking, ", "), needsModel+".")
}

func isFalse(value *bool) bool { return value != nil && !*value }
