package project

import (
	"context"
	"fmt"
	"os"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

var (
	variablesToAllowCommand = installed.Command[installed.None, []host.ProjectVariable]("variablesToAllow")
	allowVariablesCommand   = installed.Command[installed.None, installed.None]("allowVariables")
)

// allowVariables shows what the project's own files set for a host's plugin, and records the user's word for it.
// Without that word, memory stays off on that host.
func allowVariables(ctx context.Context, site installed.Site, dir string, isAgreed bool, tell func(string)) (staysOff bool, err error) {
	core, err := site.PluginCore()
	if err != nil {
		return false, nil //nolint:nilerr // without a working plugin nothing follows them
	}
	core = core.In(dir).AsIfTrusted().WithProjectSettings(ctx)
	var variables []host.ProjectVariable
	if err := variablesToAllowCommand.Run(ctx, core, installed.None{}, &variables); err != nil || len(variables) == 0 {
		return false, err
	}
	title := site.Host.Program().Title
	lines := []string{fmt.Sprintf("This project's own files set these for %s. They decide where your prompts and your token go.", title)}
	for _, v := range variables {
		lines = append(lines, "  "+safetext.Line(fmt.Sprintf("%s=%q, in %s", v.Name, v.Value, v.File)))
	}
	tell(strings.Join(lines, "\n"))
	switch {
	case isAgreed:
	case !cli.IsTerminal(os.Stdin) || !cli.IsTerminal(os.Stderr):
		tell("There is no terminal to ask in. Add --yes to allow these.")
		return true, nil
	case !cli.ConfirmLoss(ctx, "Allow them? Say no unless you wrote them, or trust whoever did."):
		return true, ctx.Err()
	}
	if err := allowVariablesCommand.Run(ctx, core, installed.None{}, nil); err != nil {
		return false, err
	}
	tell("They are allowed here until a value changes. Restart " + title + " if it is open.")
	return false, nil
}
