//go:build e2e

// Package model is a scripted language model on loopback that records what it is sent.
package model

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Reply is the model's answer: a tool call if Tool is set, else Text, as an HTTP error if Status is set.
type Reply struct {
	Text   string
	Tool   string
	Args   any
	Status int
	// Full reports a context window that is used up.
	Full bool
	// Twins is how many more calls like this one Gemini CLI is given in the same reply.
	Twins int
}

// The usage that every reply reports.
const (
	InputTokens  = 110
	OutputTokens = 7
)

func (r Reply) inputTokens() int {
	if r.Full {
		return 990_000
	}
	return InputTokens
}

// A Step answers one request. It runs outside the test's goroutine, and may block.
type Step func(Request) Reply

func Call(tool string, args any) Step {
	return func(Request) Reply { return Reply{Tool: tool, Args: args} }
}

func Say(text string) Step {
	return func(Request) Reply { return Reply{Text: text} }
}

// Hang gives no answer for as long as the host waits.
func Hang(r Request) Reply {
	<-r.Closed
	return Reply{}
}

// A protocol is one provider's wire format.
type protocol struct {
	decode func(body []byte) (Request, error)
	encode func(w http.ResponseWriter, request Request, reply Reply)
}

// protocols is keyed by path, or by what follows a colon in it.
var protocols = map[string]protocol{
	"/v1/chat/completions":  {decodeChat, encodeChat},
	"/v1/messages":          {decodeMessages, encodeMessages},
	"/v1/responses":         {decodeResponses, encodeResponses},
	"generateContent":       {decodeGemini, encodeGemini},
	"streamGenerateContent": {decodeGemini, streamGemini},
}

type Model struct {
	// URL has no path. Paths of no protocol get a 404, so it also stands in for a package registry.
	URL string

	mu       sync.Mutex
	requests []Request
	script   []Step
	side     Step
	override Step
	learner  Step
	readings []Request
}

func Start(t testing.TB) *Model {
	m := &Model{}
	listener := httptest.NewServer(m)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	m.URL = listener.URL
	return m
}

// Script sets the answers to the next requests that offer tools, in order. Later ones get plain text.
func (m *Model) Script(steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script = steps
}

// Unplayed counts the steps of the script that no request has reached.
func (m *Model) Unplayed() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.script)
}

// Side sets the answer to every request that offers no tools, such as the advisor's.
func (m *Model) Side(step Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.side = step
}

// Override answers every request with one step, until undo is called.
func (m *Model) Override(step Step) (undo func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.override = step
	return func() { m.Override(nil) }
}

func (m *Model) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Reset forgets the script and the requests.
func (m *Model) Reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests, m.script, m.side = nil, nil, nil
	m.learner, m.readings = nil, nil
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	at := time.Now()
	wire, known := protocols[r.URL.Path[strings.LastIndex(r.URL.Path, ":")+1:]]
	if !known {
		http.Error(w, "{}", http.StatusNotFound)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	request, err := wire.decode(body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request.At, request.Header, request.Body, request.Closed = at, r.Header, string(body), r.Context().Done()
	reply := m.record(request)(request)
	w.Header().Set("Content-Type", "application/json")
	if reply.Status != 0 {
		w.WriteHeader(reply.Status)
		failure := object{"type": "api_error", "message": cmp.Or(reply.Text, "scripted failure")}
		_ = json.NewEncoder(w).Encode(object{"type": "error", "error": failure})
		return
	}
	wire.encode(w, request, reply)
}

// record keeps a request and returns the step that answers it.
func (m *Model) record(request Request) Step {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.learner != nil && request.isLearners() {
		m.readings = append(m.readings, request)
		return m.learner
	}
	m.requests = append(m.requests, request)
	switch {
	case m.override != nil:
		return m.override
	case len(request.Tools) == 0 && m.side != nil:
		return m.side
	case len(request.Tools) > 0 && len(m.script) > 0:
		step := m.script[0]
		m.script = m.script[1:]
		return step
	}
	return Say("Done.")
}
