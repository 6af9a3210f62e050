package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

var (
	variablesToAllowCommand = installed.Command[installed.None, []host.ProjectVariable]("variablesToAllow")
	allowVariablesCommand   = installed.Command[installed.None, installed.None]("allowVariables")
)

// allowVariables shows what the project's own files set for a host's plugin, and records the user's word for it.
func allowVariables(ctx context.Context, site installed.Site, dir string, isAgreed bool, tell func(string)) error {
	core, err := site.PluginCore()
	if err != nil {
		return nil //nolint:nilerr // without a working plugin nothing follows them
	}
	core = core.In(dir).AsIfTrusted().WithProjectSettings(ctx)
	var variables []host.ProjectVariable
	if err := variablesToAllowCommand.Run(ctx, core, installed.None{}, &variables); err != nil || len(variables) == 0 {
		return err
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
		return problem.BadInput(errors.New("memory stays off, as there is no terminal to ask in")).WithRemedy("Add --yes to allow these.")
	case !cli.ConfirmLoss(ctx, "Allow them? Say no unless you wrote them, or trust whoever did."):
		return errors.New("memory stays off")
	}
	if err := allowVariablesCommand.Run(ctx, core, installed.None{}, nil); err != nil {
		return err
	}
	tell("They are allowed here until a value changes. Restart " + title + " if it is open.")
	return nil
}
