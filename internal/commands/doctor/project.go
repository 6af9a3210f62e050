package doctor

import (
	"context"
	"fmt"
	"slices"

	"pcgen/internal/commands/project"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

// maxBacklog is what the Server takes in one step of its extraction. More than that has waited through a step.
const maxBacklog = 100

var projectCommand = installed.Command[installed.None, project.Project]("project")

// project tells whether a prompt in this folder would reach a Scope, and become Memory there.
func (c *connection) project(ctx context.Context, user Installation) []Check {
	name := user.Host.Name()
	id := name + ".project"
	if plugin := user.Plugin.inUse(); plugin != nil && plugin.ServerURL == "" {
		return []Check{Skip(id, "see "+name+".settings").Quiet()}
	}
	var here project.Project
	switch err := projectCommand.Run(ctx, user.core, installed.None{}, &here); {
	case err != nil:
		return []Check{failure(id, err)}
	case !here.Enabled:
		return []Check{Warn(id, "memory is off in "+safetext.Line(here.Root)+here.WhyOff(), "Run 'pcgen enable' there, if you want it on.")}
	case !c.usable:
		return append([]Check{Skip(id, "needs the Server").Quiet()}, waiting(name, here.Waiting)...)
	case user.scopeDrifted:
		return []Check{Skip(id, "see "+name+".drift").Quiet()}
	}
	found, err := project.Find(ctx, user.core)
	switch {
	case err != nil:
		return append([]Check{failure(id, err)}, waiting(name, here.Waiting)...)
	case found.ScopeFrom == project.Unregistered:
		return append([]Check{Pass(id, "memory is on, with no Scope yet: "+found.How())}, waiting(name, found.Waiting)...)
	}
	checks := append([]Check{Pass(id, "memory is on, in "+safetext.Line(found.ScopeID)+": "+found.How())}, waiting(name, found.Waiting)...)
	return slices.Concat(checks, c.backlog(ctx, name, found.ScopeID), c.frozen(ctx, name, found.ScopeID))
}

// frozen looks for entries from before the Server had a token, or from an archive. It lets nobody change those.
func (c *connection) frozen(ctx context.Context, host, scope string) []Check {
	if c.Authorization == "" || c.isOwn {
		return nil
	}
	count, tried := c.unchangeable(ctx, scope)
	if count == 0 {
		return nil
	}
	return []Check{Warn(host+".entries", fmt.Sprintf("the token cannot change or forget %d of %d entries that were tried", count, tried),
		"If they are older than the Server's token, or came from an archive, nobody can. Copy them into a new Scope: make one with "+
			"'powercontext scope create --title NAME --summary NAME', and run 'pcgen scope --join ID'.")}
}

func waiting(host string, count int) []Check {
	if count == 0 {
		return nil
	}
	return []Check{Warn(host+".waiting", fmt.Sprintf("prompts that wait on this machine for the Server: %d", count),
		"They are sent once the Server takes them, and dropped after seven days. Mend what the other checks name.")}
}

// backlog looks for Sources that a Server with a model does not get through. It is silent when the Server does not say.
func (c *connection) backlog(ctx context.Context, host, scope string) []Check {
	if isFalse(c.can.MemoryExtraction) {
		return nil
	}
	count, err := c.pendingSources(ctx, scope)
	if err != nil || count == 0 {
		return nil
	}
	id, detail := host+".backlog", fmt.Sprintf("Sources of this project that are not yet Memory: %d", count)
	switch {
	case c.failingExtraction() != "":
		return []Check{Warn(id, detail+", and the last extraction failed", c.unblockExtraction())}
	case count > maxBacklog:
		return []Check{Warn(id, detail, "If this does not fall: "+c.unblockExtraction())}
	}
	return []Check{Pass(id, detail).Quiet()}
}
