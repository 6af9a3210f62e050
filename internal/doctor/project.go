package doctor

import (
	"context"

	"pcgen/internal/project"
)

// project tells whether a prompt in this folder would reach a Scope.
func (c *connection) project(ctx context.Context, user Installation) Check {
	id := user.Host.Name() + ".project"
	here, err := project.Identify(ctx, user.Dir)
	var choices project.Choices
	if err == nil {
		choices, err = here.Choices(user.Shared)
	}
	switch {
	case err != nil:
		return failure(id, err, "")
	case !choices.On(user.OptIn):
		return Warn(id, "memory is off in "+here.Root, "Run 'pcgen enable' there, if you want it on.")
	case !c.usable:
		return Skip(id, "needs the Server").Quiet()
	case user.scopeDrifted:
		return Skip(id, "see "+user.Host.Name()+".drift").Quiet()
	}
	configured := user.Settings().Setting("SCOPE_ID")
	if plugin := user.Plugin.inUse(); plugin != nil {
		configured = plugin.ScopeID
	}
	scope, err := here.FindScope(ctx, c.Client, configured, choices)
	switch {
	case err != nil:
		return failure(id, err, "")
	case scope.Source == project.Unregistered:
		return Pass(id, "memory is on, with no Scope yet: "+scope.How())
	}
	return Pass(id, "memory is on, in "+scope.ID+": "+scope.How())
}
