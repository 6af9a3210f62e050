package cli

import (
	"bufio"
	"context"
	"os"
	"slices"
	"strings"
)

// Confirm asks on the terminal. A bare Enter is yes; an interrupt and the end of input are no.
func Confirm(ctx context.Context, question string) bool {
	return ask(ctx, question+" [Y/n] ", "", "y", "yes")
}

// ConfirmLoss is Confirm for what cannot be undone, where a bare Enter is no.
func ConfirmLoss(ctx context.Context, question string) bool {
	return ask(ctx, question+" [y/N] ", "y", "yes")
}

func ask(ctx context.Context, question string, yeses ...string) bool {
	Printf(os.Stderr, "%s", question)
	answer := make(chan bool, 1)
	go func() {
		line, err := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- err == nil && slices.Contains(yeses, strings.ToLower(strings.TrimSpace(line)))
	}()
	select {
	case yes := <-answer:
		return yes
	case <-ctx.Done():
		return false
	}
}
