//go:build e2e

// Package proxy stands between a host and the Server, to record requests and to break replies.
package proxy

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
)

// The paths that the plugin calls by itself.
const (
	Health  = "/health/live"
	Recall  = "/v1/context/prepare"
	Capture = "/v1/sources/content"
	Flush   = "/v1/memory/flush"
	List    = "/v1/atomic-memory/list"
	// These start with the Scope's own path.
	Search = "/artifacts/atomic-memory/search"
	State  = "/state"
)

// Exchange is a request, and the Server's own reply if it was passed on.
type Exchange struct {
	At     time.Time
	Method string
	// Path includes the query.
	Path   string
	Header http.Header
	Body   string
	// Status is 0 until the Server has answered.
	Status int
	Reply  string
	// Took stays out of the JSON that tests search for leaked digits.
	Took time.Duration `json:"-"`
}

// Field is a string in the request's JSON body.
func (e Exchange) Field(path ...any) string {
	var body any
	_ = json.Unmarshal([]byte(e.Body), &body) // A request without a body has no fields.
	return sandbox.Text(body, path...)
}

type Proxy struct {
	URL string

	address  string
	upstream http.Handler
	writing  *sync.Mutex
	tls      *tls.Config
	server   *http.Server

	mu        sync.Mutex
	exchanges []*Exchange
	faults    map[string]Fault
	passedOn  int
	// releases end the faults that requests are held by.
	releases []context.CancelFunc
	// isFormer holds each Scope that a request has named, and whether that was in an earlier test.
	isFormer map[string]bool
}

// writing has a lock for each Server. One with a token can refuse a write that coincides with another test's.
var writing sync.Map

var (
	reads   = regexp.MustCompile(`/(context/prepare|search|list)$`)
	scopeID = regexp.MustCompile(`scp_\w+`)
)

// Start listens on loopback in front of the Server at target, with TLS if given a certificate.
func Start(t testing.TB, target string, certificate *tls.Certificate) *Proxy {
	t.Helper()
	to, err := url.Parse(target)
	sandbox.Must(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	sandbox.Must(t, err)
	p := &Proxy{address: listener.Addr().String(), faults: map[string]Fault{}, isFormer: map[string]bool{}}
	lock, _ := writing.LoadOrStore(target, new(sync.Mutex))
	p.writing = lock.(*sync.Mutex)
	p.upstream = &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(to); r.Out.Header.Del("Accept-Encoding") },
		Transport: &http.Transport{DisableKeepAlives: true},
	}
	p.URL = "http://" + p.address
	if certificate != nil {
		p.URL, p.tls = "https://"+p.address, &tls.Config{Certificates: []tls.Certificate{*certificate}}
	}
	reserve(t, listener)
	p.serve(listener)
	t.Cleanup(p.Down)
	return p
}

// reserve keeps one connection open, so that no other program is given the port while the proxy is down.
func reserve(t testing.TB, listener net.Listener) {
	t.Helper()
	near, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	sandbox.Must(t, err)
	far, err := listener.Accept()
	sandbox.Must(t, err)
	t.Cleanup(func() { near.Close(); far.Close() })
}

func (p *Proxy) serve(listener net.Listener) {
	if p.tls != nil {
		listener = tls.NewListener(listener, p.tls)
	}
	server := &http.Server{Handler: p, ErrorLog: log.New(io.Discard, "", 0)}
	serving := make(chan struct{})
	server.BaseContext = func(net.Listener) context.Context { close(serving); return context.Background() }
	go func() { _ = server.Serve(listener) }() // It ends with Down.
	<-serving
	p.server = server
}

// Present restarts the proxy with another certificate, until undo is called.
func (p *Proxy) Present(t testing.TB, certificate *tls.Certificate) (undo func()) {
	t.Helper()
	restart := func(config *tls.Config) {
		p.Down()
		p.tls = config
		p.Heal(t)
	}
	own := p.tls
	restart(&tls.Config{Certificates: []tls.Certificate{*certificate}})
	return func() { restart(own) }
}

// Down drops all connections and refuses new ones.
func (p *Proxy) Down() {
	if p.server != nil {
		p.server.Close()
		p.server = nil
	}
}

// Heal undoes Down and every Inject.
func (p *Proxy) Heal(t testing.TB) {
	t.Helper()
	p.Replace(t, Pass)
}

// Replace is Heal, then one fault on every path, with no healthy moment in between.
func (p *Proxy) Replace(t testing.TB, fault Fault) {
	t.Helper()
	p.mu.Lock()
	p.faults = map[string]Fault{"": fault}
	p.mu.Unlock()
	if p.server == nil {
		// A process that another test is starting can hold the closed socket for a moment.
		sandbox.Until(t, "the proxy's port", func() bool {
			listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", p.address)
			if err == nil {
				p.serve(listener)
			}
			return err == nil
		})
	}
}

// Release ends the requests that a fault still holds. Unlike Down, it leaves the idle connections open.
func (p *Proxy) Release() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, release := range p.releases {
		release()
	}
	p.releases = nil
}

// Inject applies a fault to the paths with this end from now on. The empty path stands for all others.
func (p *Proxy) Inject(path string, fault Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults[path] = fault
}

// Seen returns the requests whose path starts or ends with part, oldest first.
func (p *Proxy) Seen(part string) []Exchange {
	p.mu.Lock()
	defer p.mu.Unlock()
	var seen []Exchange
	for _, e := range p.exchanges {
		if strings.HasPrefix(e.Path, part) || strings.HasSuffix(e.Path, part) {
			seen = append(seen, *e)
		}
	}
	return seen
}

// Count is the number of those requests, without the two that the plugin repeats by the clock: its check of who listens,
// and its try of a search that the Server lacks. So it does not depend on how long a host has sat idle.
func (p *Proxy) Count(part string) int {
	return len(slices.DeleteFunc(p.Seen(part), func(e Exchange) bool {
		return e.Path == Health || strings.HasSuffix(e.Path, Search) && e.Status == http.StatusUnprocessableEntity
	}))
}

// Await waits until the Server has answered a request to path whose body holds text.
func (p *Proxy) Await(t testing.TB, path, text string) (found Exchange) {
	t.Helper()
	sandbox.Until(t, "a request to "+path+" with "+text, func() bool {
		seen := p.Seen(path)
		at := slices.IndexFunc(seen, func(e Exchange) bool { return e.Status != 0 && strings.Contains(e.Body, text) })
		if at >= 0 {
			found = seen[at]
		}
		return at >= 0
	})
	return found
}

// Stored counts, by their text, the Sources that the Server made of the captures.
func (p *Proxy) Stored() map[string]int {
	sources := map[string]string{}
	for _, sent := range p.Seen(Capture) {
		if sent.Status == http.StatusAccepted {
			sources[sent.Reply] = sent.Field("content") // The reply holds the Source's place in the journal.
		}
	}
	counts := map[string]int{}
	for _, text := range sources {
		counts[text]++
	}
	return counts
}

// Settle waits until the Server has answered all that it was passed. Retries without it pile up on a slow machine.
func (p *Proxy) Settle(t testing.TB) {
	t.Helper()
	sandbox.Until(t, "the Server to catch up", func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.passedOn == 0
	})
}

// Recent describes the newest requests, for the reader of a failed test.
func (p *Proxy) Recent() (lines string) {
	seen := p.Seen("/")
	for _, e := range seen[max(0, len(seen)-20):] {
		lines += fmt.Sprintf("\n%s %s %s: %d in %d ms %.160s", e.At.Format(time.TimeOnly), e.Method, e.Path, e.Status, e.Took.Milliseconds(), e.Reply)
	}
	return lines
}

// Forget empties the record.
func (p *Proxy) Forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.exchanges = nil
}

// NextTest empties the record, and keeps out of it what the host still sends in the background for earlier tests' Scopes.
func (p *Proxy) NextTest() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.exchanges = nil
	for scope := range p.isFormer {
		p.isFormer[scope] = true
	}
}

// Reuse records the requests for a Scope that an earlier test may have used.
func (p *Proxy) Reuse(scope string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.isFormer, scope)
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	exchange := &Exchange{At: time.Now(), Method: r.Method, Path: r.URL.RequestURI(), Header: r.Header.Clone(), Body: string(body)}
	held, release := context.WithCancel(r.Context())
	defer release()
	r = r.WithContext(held)
	p.mu.Lock()
	p.releases = append(p.releases, release)
	if scope := scopeID.FindString(exchange.Path + " " + exchange.Field("scope_id")); !p.isFormer[scope] {
		p.exchanges = append(p.exchanges, exchange)
		if scope != "" {
			p.isFormer[scope] = false
		}
	}
	fault := p.faults[""]
	for end, injected := range p.faults {
		if end != "" && strings.HasSuffix(r.URL.Path, end) {
			fault = injected
		}
	}
	p.mu.Unlock()
	if fault == nil {
		fault = Pass
	}
	fault(w, r, func() *httptest.ResponseRecorder {
		// The Server finishes a request that it has begun, even if the client has left.
		out := r.WithContext(context.WithoutCancel(r.Context()))
		out.Body = io.NopCloser(bytes.NewReader(body))
		reply := httptest.NewRecorder()
		p.mu.Lock()
		p.passedOn++
		p.mu.Unlock()
		if r.Method != http.MethodGet && !reads.MatchString(r.URL.Path) {
			p.writing.Lock()
			defer p.writing.Unlock()
		}
		p.upstream.ServeHTTP(reply, out)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.passedOn--
		exchange.Status, exchange.Reply, exchange.Took = reply.Code, reply.Body.String(), time.Since(exchange.At)
		return reply
	})
}
