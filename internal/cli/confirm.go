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
	return Asker{os.Stdin}.Confirm(ctx, question)
}

// ConfirmLoss is Confirm for what cannot be undone, where a bare Enter is no.
func ConfirmLoss(ctx context.Context, question string) bool {
	return Asker{os.Stdin}.ConfirmLoss(ctx, question)
}

func ask(ctx context.Context, terminal *os.File, question string, yeses ...string) bool {
	answer, ok := Asker{terminal}.Ask(ctx, question)
	return ok && slices.Contains(yeses, answer)
}

// Ask gives the line that is typed, in lower case. It is not ok after an interrupt and at the end of input.
func (a Asker) Ask(ctx context.Context, question string) (answer string, ok bool) {
	Printf(os.Stderr, "%s", question)
	lines := make(chan string, 1)
	go func() {
		defer close(lines)
		if line, err := bufio.NewReader(a.terminal).ReadString('\n'); err == nil {
			lines <- line
		}
	}()
	select {
	case answer, ok = <-lines:
	case <-ctx.Done():
	}
	return strings.ToLower(strings.TrimSpace(answer)), ok
}
