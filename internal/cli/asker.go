package cli

import (
	"context"
	"os"
)

// Asker asks a person, for a command that scripts run too. One whose output is captured is taken for a script's.
type Asker struct{ terminal *os.File }

// NewAsker opens the terminal itself for a command that has used standard input up. Close it then.
func NewAsker(hasReadInput bool) Asker {
	switch {
	case !IsTerminal(os.Stdout) || !IsTerminal(os.Stderr):
	case IsTerminal(os.Stdin):
		return Asker{os.Stdin}
	case hasReadInput:
		if terminal, err := os.Open("/dev/tty"); err == nil {
			return Asker{terminal}
		}
	}
	return Asker{}
}

func (a Asker) CanAsk() bool { return a.terminal != nil }

func (a Asker) Confirm(ctx context.Context, question string) bool {
	return ask(ctx, a.terminal, question+" [Y/n] ", "", "y", "yes")
}

func (a Asker) ConfirmLoss(ctx context.Context, question string) bool {
	return ask(ctx, a.terminal, question+" [y/N] ", "y", "yes")
}

func (a Asker) Close() {
	if a.terminal != nil && a.terminal != os.Stdin {
		a.terminal.Close()
	}
}
