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
	Printf(os.Stderr, "%s [Y/n] ", question)
	answer := make(chan bool, 1)
	go func() {
		line, err := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- err == nil && slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
	}()
	select {
	case yes := <-answer:
		return yes
	case <-ctx.Done():
		return false
	}
}
