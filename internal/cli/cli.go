// Package cli holds what all commands share: exit codes and safe printing.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// ErrReported ends a command with exit 1 after it has printed why.
var ErrReported = errors.New("a check failed")

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// BadInput marks an error as the fault of the command's arguments or input files.
func BadInput(err error) error { return inputError{err} }

// ExitCode is 0 for no error, 2 for bad usage or input, and otherwise 1.
func ExitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(inputError)):
		return 2
	}
	return 1
}

// Printable spells out the characters that a terminal would obey rather than show.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Printf writes Printable text. A closed pipe is no reason to fail the work that it reports.
func Printf(w io.Writer, format string, args ...any) {
	_, _ = io.WriteString(w, Printable(fmt.Sprintf(format, args...)))
}

// PrintJSON writes the one object that --json promises.
func PrintJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
