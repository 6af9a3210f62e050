//go:build e2e

package server

import (
	"crypto/rand"
	"net/http"
	"testing"

	"pcgen/e2e/internal/sandbox"
)

// NewScope creates a Scope, as an administrator would. Its prepared context also covers the references.
func (s *Server) NewScope(t testing.TB, references ...string) (id string) {
	t.Helper()
	body := object{"title": "Team", "summary": "Shared by a team", "idempotency_key": rand.Text()}
	if len(references) > 0 {
		body["context_references"] = references
	}
	return sandbox.Text(s.Call(t, http.MethodPost, "/v1/scopes", body), "scope_id")
}

// Remember saves an entry, even one that is there already, and gives its id.
func (s *Server) Remember(t testing.TB, scope, kind, text string) (id string) {
	t.Helper()
	reply := s.Call(t, http.MethodPost, "/v1/memory/remember", object{"scope_id": scope, "kind": kind, "text": text})
	return sandbox.Text(reply, "records", 0, "artifact", "artifact_id")
}

// Forget forgets an entry that was never changed.
func (s *Server) Forget(t testing.TB, scope, id string) {
	t.Helper()
	target := object{"artifact": object{"family": "atomic-memory", "artifact_id": id, "revision": 1}, "state_version": 0}
	s.Call(t, http.MethodPost, "/v1/atomic-memory/lifecycle", object{"scope_id": scope, "state": "forgotten", "target": target})
}

// Pin tags an entry for the start of a conversation.
func (s *Server) Pin(t testing.TB, scope, id string, otherTags ...string) {
	t.Helper()
	path := "/v1/scopes/" + scope + "/artifacts/atomic-memory/" + id + "/tags"
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+path, nil)
	sandbox.Must(t, err)
	request.Header.Set("Authorization", s.Authorization)
	reply, err := http.DefaultClient.Do(request)
	sandbox.Must(t, err)
	defer reply.Body.Close()
	api := s.API
	api.IfMatch = reply.Header.Get("ETag")
	api.Call(t, http.MethodPut, path, object{"tags": append(otherTags, "bootstrap-context")})
}

// HandOff commits a Handoff.
func (s *Server) HandOff(t testing.TB, scope, objective, nextStep string) {
	t.Helper()
	claim := func(text string) object { return object{"text": text, "basis": "declared", "evidence": []any{}} }
	draft := s.Call(t, http.MethodPost, "/v1/work/handoffs/prepare-current", object{"scope_id": scope, "source_id": rand.Text(), "handoff": object{
		"schema": "powercontext.current-work-handoff.v1", "trust": "untrusted_input", "objective": objective, "disposition": "continuable",
		"state": []object{claim("It is half done.")}, "next_action": claim(nextStep), "omissions": []any{},
	}})
	s.Call(t, http.MethodPost, "/v1/handoff/commit", object{"scope_id": scope, "handoff": sandbox.Get(draft, "handoff")})
}
