package server

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strings"

	"pcgen/internal/engine"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

// Endpoint is a Server as one host's plugin reaches it. The core reads it from the settings.
type Endpoint struct {
	URL string
	// From names the variable or file that gave the URL.
	From string
	// IsForThisHost is false for the default URL, and for one that all hosts share.
	IsForThisHost         bool
	IsDefault, IsLoopback bool
	// Headers are the plan's.
	Headers map[string]string
	// Authorization is never printed. TokenMark is the checksum by which a plugin's status names it.
	Authorization string
	TokenMark     int
	// OwnerToken is set for the Server that "pcgen server" runs, and outranks Authorization.
	OwnerToken string

	// Env has the proxy and the authorities that its requests use.
	Env platform.Env `json:"-"`
	// HostName and TokenVariable are for remedies.
	HostName, TokenVariable string
}

// Same tells whether two endpoints make the same requests.
func (e Endpoint) Same(other Endpoint) bool {
	return e.URL == other.URL && e.Authorization == other.Authorization && maps.Equal(e.Headers, other.Headers)
}

// A shorter token would match ordinary words.
const minTokenLength = 8

// HideToken removes the token from text that the other end had a part in.
func (e Endpoint) HideToken(text string) string {
	token := e.Authorization[strings.LastIndexByte(e.Authorization, ' ')+1:]
	if len(token) < minTokenLength {
		return text
	}
	return strings.ReplaceAll(text, token, "[REDACTED]")
}

func (e Endpoint) checkTheURL() string {
	if strings.HasPrefix(e.From, "POWERCONTEXT_") {
		return "Check the URL, which comes from " + e.From + "."
	}
	return fmt.Sprintf("Check the URL, which comes from %s. 'pcgen setup %s --server-url URL' saves another.", e.From, e.HostName)
}

// StartCommand gets a Server to answer a plugin that looks for one on this machine.
func (e Endpoint) StartCommand() string {
	if e.IsDefault {
		return "pcgen setup --start-server"
	}
	return "pcgen server start"
}

// startIt is the remedy when no Server answers. Nobody is told to start one for a URL of another machine.
func (e Endpoint) startIt() string {
	switch {
	case e.IsLoopback && e.IsDefault:
		return "Run '" + e.StartCommand() + "'. If your Server is elsewhere, 'pcgen setup --server-url URL' saves its address."
	case e.IsLoopback:
		return "Run '" + e.StartCommand() + "', unless the URL is wrong. " + e.checkTheURL()
	}
	return "Check your network, and ask whoever runs that Server. " + e.checkTheURL()
}

// wrongAnswer is the error for a reply that no Server gives. what follows the URL in a sentence.
func (e Endpoint) wrongAnswer(what string) *problem.Error {
	return problem.Errorf("%s %s", e.URL, what).WithRemedy("%s", e.checkTheURL())
}

// Unexpected is the error for a reply of another shape than the operation's.
func (e Endpoint) Unexpected(operation string) error {
	return e.wrongAnswer("did not answer " + operation + " as a PowerContext Server does")
}

// ErrNotYours is the cause when another account's Server answers, or a listener fails the challenge.
var ErrNotYours = errors.New("is not your own Server")

// Explain puts a request that has failed in the core into words, with a remedy. Any other error, and nil, stay as they are.
func (e Endpoint) Explain(err error) error {
	failed, ok := errors.AsType[*engine.RequestError](err)
	switch {
	case !ok:
		return err
	case failed.Kind == "not_a_server":
		return e.notAServer(failed.Status)
	case failed.Kind == "not_yours":
		return problem.Errorf("what answers at %s %w", e.URL, ErrNotYours).WithRemedy("It was sent no prompt and no token. Run 'pcgen setup --start-server'.")
	case failed.Status != 0 && failed.Status/100 != 2:
		return e.refused(failed.Status, failed.Code)
	case failed.Kind == "timeout":
		return e.noAnswer("it took too long", e.startIt())
	case failed.Kind == "untrusted":
		return e.noAnswer(failed.Transport, "If your own authority signed the certificate, set NODE_EXTRA_CA_CERTS to that authority's PEM file.")
	case failed.Transport != "":
		return e.noAnswer(failed.Transport, e.startIt())
	}
	return e.wrongAnswer(fmt.Sprintf("did not answer as a PowerContext Server does (%s)", failed.Phrase))
}

func (e Endpoint) notAServer(status int) error {
	remedy := e.checkTheURL() + " A proxy must pass /health/ on without asking for a token."
	if e.IsLoopback && e.IsDefault {
		remedy = e.startIt()
	}
	return problem.Errorf("%s is not a PowerContext Server: its health route answered %d without the header X-PowerContext-Request-ID", e.URL, status).
		WithRemedy("It was sent no prompt and no token. %s", remedy)
}

func (e Endpoint) noAnswer(cause, remedy string) error {
	return problem.Errorf("no answer from the Server at %s: %s", e.URL, e.HideToken(cause)).WithRemedy("%s", remedy)
}

// statusError is the cause of an error that refused made.
type statusError struct {
	error
	status int
}

// StatusOf is the status with which the Server refused, or 0 for any other outcome.
func StatusOf(err error) int {
	refusal, _ := errors.AsType[statusError](err)
	return refusal.status
}

var errorCode = regexp.MustCompile(`^[a-z_-]{1,64}$`)

// refused is the error for a reply that is no success. It keeps only the status and the Server's code for it,
// since the Server's message can repeat what it was sent.
func (e Endpoint) refused(status int, code string) *problem.Error {
	what, hasCode := fmt.Sprintf("answered %d", status), errorCode.MatchString(code)
	if hasCode {
		what += " " + e.HideToken(code)
	}
	if status/100 == 3 {
		what += ", a redirect, which is never followed"
	}
	failure := e.wrongAnswer(what)
	failure.Cause = statusError{failure.Cause, status}
	switch {
	case status == http.StatusUnauthorized && e.Authorization == "":
		return failure.WithRemedy("The Server needs a token: set %s to 'Bearer TOKEN'.", e.TokenVariable)
	case status == http.StatusUnauthorized:
		return failure.WithRemedy("The Server refuses the token in %s. The value is the whole header: 'Bearer TOKEN'.", e.TokenVariable)
	case status == http.StatusForbidden:
		return failure.WithRemedy("The token in %s lacks a right. Ask the Server's administrator.", e.TokenVariable)
	case code == "inference_unavailable" || code == "inference_timeout":
		return failure.WithRemedy("The Server's embedder or model does not answer, and with embeddings it saves nothing until that is back. Run 'pcgen doctor'.")
	case status/100 != 3 && hasCode || status/100 == 5:
		return failure.WithRemedy("See the Server's log.")
	}
	return failure
}
