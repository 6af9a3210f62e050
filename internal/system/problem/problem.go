// Package problem is pcgen's one error type: what went wrong, and what the user can do about it.
package problem

import (
	"errors"
	"fmt"
	"slices"
)

// Error keeps the cause and the remedy apart, so that each can be shown in its own place.
type Error struct {
	Cause error
	// Remedy is empty when there is nothing to advise.
	Remedy string
	// BadInput blames the command's arguments or input files, which is exit code 2.
	BadInput bool
}

func (e *Error) Error() string {
	if e.Remedy == "" {
		return e.Cause.Error()
	}
	return e.Cause.Error() + "\n" + e.Remedy
}

func (e *Error) Unwrap() error { return e.Cause }

// Errorf is fmt.Errorf, except that an Error among the arguments gives the text only its cause, and passes its remedy on.
func Errorf(format string, args ...any) *Error {
	wrapper, args := &Error{}, slices.Clone(args)
	for i, arg := range args {
		if inner, ok := arg.(*Error); ok {
			args[i], wrapper.Remedy, wrapper.BadInput = inner.Cause, inner.Remedy, inner.BadInput
		}
	}
	wrapper.Cause = fmt.Errorf(format, args...)
	return wrapper
}

// From gives a copy of an Error, and makes any other error the cause of one.
func From(err error) *Error {
	if own, ok := err.(*Error); ok { //nolint:errorlint // a foreign wrapper's words belong to the cause
		return new(*own)
	}
	return &Error{Cause: err, BadInput: IsBadInput(err)}
}

// WithRemedy gives the error this remedy, in place of any that it had.
func (e *Error) WithRemedy(format string, args ...any) *Error {
	e.Remedy = fmt.Sprintf(format, args...)
	return e
}

// BadInput marks an error as the fault of the command's arguments or input files.
func BadInput(err error) *Error {
	marked := From(err)
	marked.BadInput = true
	return marked
}

// IsBadInput tells whether BadInput marked the error, or one that it wraps.
func IsBadInput(err error) bool {
	own, ok := errors.AsType[*Error](err)
	return ok && (own.BadInput || IsBadInput(own.Cause))
}
