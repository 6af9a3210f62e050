package server

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"
)

const (
	requestTimeout  = 10 * time.Second
	maxReplyBytes   = 1 << 20
	maxContractSize = 8 << 20
	// A shorter token would match ordinary words.
	minTokenLength = 8
)

// Client calls one Server. It follows no redirect, bounds every reply in size and time, and keeps
// the token and the Server's own words out of its errors.
type Client struct {
	Endpoint
	http *http.Client
}

// NewClient opens no connection yet.
func NewClient(endpoint Endpoint) *Client {
	return &Client{Endpoint: endpoint, http: &http.Client{
		// ProxyFromEnvironment leaves loopback addresses out.
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: hostRoots()}},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       requestTimeout,
	}}
}

// hostRoots adds the authorities that the hosts trust, so that pcgen and the plugin agree on a team's Server.
func hostRoots() *x509.CertPool {
	pem, err := os.ReadFile(os.Getenv("NODE_EXTRA_CA_CERTS"))
	if err != nil {
		return nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil
	}
	roots.AppendCertsFromPEM(pem)
	return roots
}

// Contract fetches the OpenAPI document that the Server runs.
func (c *Client) Contract(ctx context.Context) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL+"/openapi.json", nil)
	if err != nil {
		return nil, err
	}
	return c.send(request, maxContractSize)
}

// send returns the reply's body, which is JSON unless there is an error.
func (c *Client) send(request *http.Request, limit int64) ([]byte, error) {
	request.Header.Set("Accept", "application/json")
	if c.HasAuthorization() {
		request.Header.Set("Authorization", c.authorization())
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.lost(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	switch {
	case err != nil:
		return nil, c.lost(err)
	case int64(len(body)) > limit:
		return nil, c.stranger(fmt.Sprintf("answered with more than %d MiB", limit>>20))
	case response.StatusCode/100 != 2:
		return body, c.refusal(response.StatusCode, body)
	case !json.Valid(body):
		return nil, c.stranger("did not answer with JSON")
	}
	return body, nil
}

// Error is a request that failed, with its remedy.
type Error struct {
	// Status is the HTTP status of a refusal, and otherwise 0.
	Status int
	// Code is the Server's name for a refusal. An unknown route has none.
	Code    string
	Problem string
	Fix     string
}

func (e *Error) Error() string { return e.Problem + "\n" + e.Fix }

func (c *Client) checkTheURL() string {
	return fmt.Sprintf("Check the URL, which comes from %s. 'pcgen setup %s --server-url URL' saves another.", c.From, c.Host.Name)
}

func (c *Client) stranger(what string) *Error {
	return &Error{Problem: c.URL + " " + what, Fix: c.checkTheURL()}
}

func (c *Client) lost(err error) *Error {
	failure := &Error{Fix: "Start the Server with 'powercontext server run'. " + c.checkTheURL()}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	cause := err.Error()
	if errors.Is(err, context.DeadlineExceeded) {
		cause = "it took too long"
	} else if errors.As(err, new(*tls.CertificateVerificationError)) {
		failure.Fix = "If your own authority signed the certificate, set NODE_EXTRA_CA_CERTS to that authority's PEM file."
	}
	failure.Problem = fmt.Sprintf("no answer from the Server at %s: %s", c.URL, c.Mask(cause))
	return failure
}

var errorCode = regexp.MustCompile(`^[a-z_]{1,64}$`)

// refusal keeps only the status and code: a Server's message can repeat what it was sent.
func (c *Client) refusal(status int, body []byte) *Error {
	var reply struct{ Error struct{ Code string } }
	_ = json.Unmarshal(body, &reply) // a proxy's error page has no code
	failure := c.stranger(fmt.Sprintf("answered %d", status))
	failure.Status = status
	if code := reply.Error.Code; errorCode.MatchString(code) {
		failure.Code = code
		failure.Problem += " " + c.Mask(code)
	}
	variable := c.Host.Variable("AUTHORIZATION")
	switch {
	case status/100 == 3:
		failure.Problem += ", a redirect, which is never followed"
	case status == http.StatusUnauthorized && !c.HasAuthorization():
		failure.Fix = fmt.Sprintf("The Server needs a token: set %s to 'Bearer TOKEN'.", variable)
	case status == http.StatusUnauthorized:
		failure.Fix = fmt.Sprintf("The Server refuses the token in %s. The value is the whole header: 'Bearer TOKEN'.", variable)
	case status == http.StatusForbidden:
		failure.Fix = fmt.Sprintf("The token in %s lacks a right. Ask the Server's administrator.", variable)
	case failure.Code != "" || status/100 == 5:
		failure.Fix = "See the Server's log."
	}
	return failure
}

// Mask removes the token from text that the other end had a part in.
func (e Endpoint) Mask(text string) string {
	words := strings.Fields(e.authorization())
	if len(words) == 0 || len(words[len(words)-1]) < minTokenLength {
		return text
	}
	return strings.ReplaceAll(text, words[len(words)-1], "[REDACTED]")
}
