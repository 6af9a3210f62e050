//go:build e2e

package host

import (
	"net/http"
	"testing"

	"pcgen/e2e/internal/sandbox"
)

// Parent is a Session whose host keeps child sessions.
type Parent interface {
	// Children counts those that the host has stored.
	Children(t testing.TB) int
	// Stored counts all the sessions of its project.
	Stored(t testing.TB) int
}

func (s *session1) Children(t testing.TB) int {
	t.Helper()
	return len(sandbox.List(s.api.Call(t, http.MethodGet, s.path("children"), nil)))
}

func (s *session2) Children(t testing.TB) int {
	t.Helper()
	return len(sandbox.List(s.api.Call(t, http.MethodGet, "/api/session?parentID="+s.id, nil), "data"))
}

func (s *session1) Stored(t testing.TB) int {
	t.Helper()
	return len(sandbox.List(s.api.Call(t, http.MethodGet, "/session"+s.query, nil)))
}

func (s *session2) Stored(t testing.TB) int {
	t.Helper()
	return len(sandbox.List(s.api.Call(t, http.MethodGet, "/api/session", nil), "data"))
}
