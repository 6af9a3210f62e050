// Package cli holds what all commands share: exit codes and safe printing.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"pcgen/internal/problem"
	"pcgen/internal/safetext"
)

// ErrReported ends a command with exit 1 after it has printed why.
var ErrReported = errors.New("a check failed")

// ExitCode is 0 for no error, 2 for bad usage or input, and otherwise 1.
func ExitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case problem.IsBadInput(err):
		return 2
	}
	return 1
}

// Printf writes text that is safe on a terminal. A closed pipe is no reason to fail the work that it reports.
func Printf(w io.Writer, format string, args ...any) {
	_, _ = io.WriteString(w, safetext.Terminal(fmt.Sprintf(format, args...)))
}

// PrintJSON writes the one object that --json promises.
func PrintJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
