// Package transport makes HTTP requests with the guards that the plugins have in their hosts.
package transport

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"

	"golang.org/x/net/http/httpproxy"
)

// Transport follows no redirect, sends nothing for this machine to a proxy, and trusts the authorities that the hosts trust.
type Transport struct{ http http.Client }

// New takes its proxy and its authorities from the environment. It opens no connection yet.
func New(getenv func(string) string) *Transport {
	either := func(upper, lower string) string { return cmp.Or(getenv(upper), getenv(lower)) }
	proxy := (&httpproxy.Config{
		HTTPProxy: either("HTTP_PROXY", "http_proxy"), HTTPSProxy: either("HTTPS_PROXY", "https_proxy"), NoProxy: either("NO_PROXY", "no_proxy"),
	}).ProxyFunc()
	return &Transport{http.Client{
		Transport: &http.Transport{
			Proxy:           func(r *http.Request) (*url.URL, error) { return proxy(r.URL) },
			TLSClientConfig: &tls.Config{RootCAs: rootsWith(getenv("NODE_EXTRA_CA_CERTS"))},
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// rootsWith is nil, which means the system's own, when the file cannot be read.
func rootsWith(file string) *x509.CertPool {
	pem, err := os.ReadFile(file)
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

// Reply is an answer of any status.
type Reply struct {
	Status int
	Header http.Header
	// Body ends one byte past the limit.
	Body []byte
}

// Send makes one request, which only its context bounds in time.
func (t *Transport) Send(request *http.Request, limit int) (Reply, error) {
	response, err := t.http.Do(request)
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return Reply{}, wrapper.Err // the caller names the address
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	return Reply{response.StatusCode, response.Header, body}, err
}

// Close ends the connections that are kept for later requests.
func (t *Transport) Close() { t.http.CloseIdleConnections() }
