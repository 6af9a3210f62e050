// Package engine runs the plugins' TypeScript core inside pcgen, in a JavaScript engine with a Port written in Go.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

const (
	// deadline is longer than the requests of any command can take under the longest time limits that settings allow.
	// It starts anew before and after each request to a model, of which a command may make many.
	deadline = 4 * time.Minute
	// memoryLimit leaves room for the copies that the largest contract or event goes through.
	memoryLimit = 128 << 20
	// firstCollection is more than most runs ever use, so they never look for cycles.
	firstCollection = 16 << 20
)

// RequestError is a request to the Server that failed, for the caller to put into words.
type RequestError struct {
	// Kind is one of those in core/base/failure.ts, and Phrase is the core's own account.
	Kind, Phrase string
	// Status and Code are set when the Server answered.
	Status int
	Code   string
	// Transport is why this request's exchange broke off, if it did.
	Transport string
}

func (e *RequestError) Error() string { return e.Phrase }

// fault is an error as the script reports it.
type fault struct {
	Cause, Remedy string
	BadInput      bool
	Request       *RequestError
}

// Run gives the script its input, and decodes the value that it ends with into result. A command that fails halfway
// gives both a value and an error.
func Run(ctx context.Context, script Script, env platform.Env, input, result any) error {
	return run(ctx, script.bytecode(), env, deadline, input, result)
}

func run(ctx context.Context, bytecode []byte, env platform.Env, limit time.Duration, input, result any) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(limit, func() { cancel(errors.New("the plugin's core did not finish in time")) })
	defer timer.Stop()
	port := newPort(env)
	port.renewDeadline = func() { timer.Reset(limit) }
	defer port.close()
	ending, err := execute(ctx, bytecode, port, input)
	if err != nil {
		return err
	}
	return decode(ending, result)
}

// decode gives the value and the error of a script, or of one of its answers.
func decode(ending []byte, result any) error {
	outcome := struct {
		Value any
		Error *fault
	}{Value: result}
	if err := json.Unmarshal(ending, &outcome); err != nil || outcome.Error == nil {
		return err
	}
	if request := outcome.Error.Request; request != nil {
		request.Phrase = outcome.Error.Cause
		return request
	}
	return &problem.Error{Cause: errors.New(outcome.Error.Cause), Remedy: outcome.Error.Remedy, BadInput: outcome.Error.BadInput}
}
