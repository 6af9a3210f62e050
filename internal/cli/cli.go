// Package cli holds what all commands share: how a result or an error is printed, and the exit code.
package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Result is what a command found or did. Print is its text form, and --json gives its fields.
type Result interface {
	Print(w io.Writer)
}

type findingError struct{ error }

// Finding is a failure that the command's result has shown already, such as a check that did not pass.
func Finding(format string, args ...any) error { return findingError{fmt.Errorf(format, args...)} }

func IsFinding(err error) bool { return errors.As(err, new(findingError)) }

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

// Finish prints a command's result and its error, either of which may be nil, and gives the exit code.
func Finish(out *Output, stderr io.Writer, asJSON bool, result Result, err error) int {
	if asJSON && (result != nil || err != nil) {
		printJSON(out, result, err)
	} else if result != nil {
		result.Print(out)
	}
	if err != nil && !IsFinding(err) {
		Printf(stderr, "pcgen: %v\n", err)
	}
	if out.err != nil {
		Printf(stderr, "pcgen: the output is incomplete: %v\n", out.err)
		return max(ExitCode(err), 1)
	}
	return ExitCode(err)
}

// printJSON writes the one object that --json promises: ok, the error if there is one, and the result's fields.
func printJSON(w io.Writer, result Result, failure error) {
	outcome := struct {
		OK    bool   `json:"ok"`
		Error string `json:"error,omitempty"`
	}{OK: failure == nil}
	if failure != nil {
		outcome.Error = failure.Error()
	}
	object := Marshal(outcome)
	if fields := Marshal(result); result != nil && len(fields) > len("{}") {
		object = append(append(object[:len(object)-1], ','), fields[1:]...)
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, object, "", "  ") // it was just marshalled
	Printf(w, "%s\n", &indented)
}

// Marshal gives JSON in which "<" and "&" stay as they are.
func Marshal(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // results hold only strings, numbers and collections of them
	}
	return bytes.TrimSpace(text.Bytes())
}

// Output is standard output. It remembers a failed write, so that no command has to check each of its own.
type Output struct {
	io.Writer
	err error
}

func (o *Output) Write(data []byte) (n int, err error) {
	if o.err == nil {
		n, o.err = o.Writer.Write(data)
	}
	return n, o.err
}

// Printf writes text that is safe on a terminal.
func Printf(w io.Writer, format string, args ...any) {
	_, _ = io.WriteString(w, safetext.Terminal(fmt.Sprintf(format, args...))) // Output keeps the error
}

// Text is a result that is a file's content, and is printed as it is.
type Text struct {
	Text string `json:"text,omitempty"`
}

func (t Text) Print(w io.Writer) { _, _ = io.WriteString(w, t.Text) }

// Count is a number with its noun: "1 tool", "2 tools".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List joins words as a sentence does: "a, b and c".
func List(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + last + " " + words[len(words)-1]
}
