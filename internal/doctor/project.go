package doctor

import (
	"context"

	"pcgen/internal/project"
	"pcgen/internal/safetext"
)

// project tells whether a prompt in this folder would reach a Scope.
func (c *connection) project(ctx context.Context, user Installation) Check {
	id := user.Host.Name() + ".project"
	if plugin := user.Plugin.inUse(); plugin != nil && plugin.ServerURL == "" {
		return Skip(id, "see "+user.Host.Name()+".settings").Quiet()
	}
	var here project.Project
	switch err := user.core.Run(ctx, "project", nil, &here); {
	case err != nil:
		return failure(id, err)
	case !here.Enabled:
		return Warn(id, "memory is off in "+safetext.Line(here.Root), "Run 'pcgen enable' there, if you want it on.")
	case !c.usable:
		return Skip(id, "needs the Server").Quiet()
	case user.scopeDrifted:
		return Skip(id, "see "+user.Host.Name()+".drift").Quiet()
	}
	found, err := project.Find(ctx, user.core)
	switch {
	case err != nil:
		return failure(id, err)
	case found.ScopeFrom == project.Unregistered:
		return Pass(id, "memory is on, with no Scope yet: "+found.How())
	}
	return Pass(id, "memory is on, in "+safetext.Line(found.ScopeID)+": "+found.How())
}
