package project

import (
	"context"
	"fmt"
	"net/http"

	"pcgen/internal/server"
)

// Source says how a Scope was found. The values appear in JSON.
type Source string

// The sources, in the order in which they are tried.
const (
	FromVariable Source = "variable"
	FromBind     Source = "bind"
	FromServer   Source = "server"
	// FromUpstream is a Scope that PowerContext's own plugins use for this folder.
	FromUpstream Source = "upstream"
	// FromProject is the project's own id, on a Server too old to own its Scopes.
	FromProject Source = "project"
	// Unregistered has no Scope yet. The plugin registers one at the first prompt.
	Unregistered Source = "none"
)

// Scope is where a project's memory lies on one Server.
type Scope struct {
	server.Scope
	Source Source
	// variable is the name that FromVariable stands for.
	variable string
}

// How says in words how the Scope was found.
func (s Scope) How() string {
	return map[Source]string{
		FromVariable: "set by " + s.variable,
		FromBind:     "bound on this machine by 'pcgen scope --bind'",
		FromServer:   "the Server's binding for this project",
		FromUpstream: "the Scope that PowerContext's own plugin uses for this folder",
		FromProject:  "the project's id, as this Server does not own Scopes",
		Unregistered: "the first prompt in this project registers one",
	}[s.Source]
}

// ChosenScope is the Scope that the user has named, which takes no request to find. configured is SCOPE_ID's value.
func ChosenScope(endpoint server.Endpoint, configured string, choices Choices) (Scope, bool) {
	if configured != "" {
		return Scope{server.Scope{ID: configuredID(configured)}, FromVariable, endpoint.Host.Variable("SCOPE_ID")}, true
	}
	id := choices.Scopes[endpoint.URL]
	return Scope{Scope: server.Scope{ID: id}, Source: FromBind}, id != ""
}

// FindScope finds the Scope that the next prompt would use. Unlike the plugin, it registers nothing.
func (p Project) FindScope(ctx context.Context, client *server.Client, configured string, choices Choices) (Scope, error) {
	if scope, ok := ChosenScope(client.Endpoint, configured, choices); ok {
		return Confirm(ctx, client, scope)
	}
	scope, err := p.boundScope(ctx, client)
	switch status, code := server.Refusal(err); {
	case status == http.StatusNotFound && code == "" && predatesScopes(ctx, client):
		return Scope{Scope: server.Scope{ID: p.ID}, Source: FromProject}, nil
	case status == http.StatusForbidden:
		return scope, &server.Error{
			Problem: "the token may not look up this project's Scope",
			Fix:     "Ask the Server's administrator for a Scope's id, and run 'pcgen scope --bind ID'.",
		}
	}
	return scope, err
}

func (p Project) boundScope(ctx context.Context, client *server.Client) (Scope, error) {
	found, err := client.BoundScope(ctx, server.BindingKey{Integration: "pcgen", Kind: "project", ExternalID: p.ID})
	if err != nil || found.ID != "" {
		return Scope{Scope: found, Source: FromServer}, err
	}
	found, err = client.BoundScope(ctx,
		server.BindingKey{Integration: "opencode", Kind: "workspace", ExternalID: digest(p.Directory)},
		server.BindingKey{Integration: "claude-code", Kind: "workspace", ExternalID: digest(p.Root)})
	if err != nil || found.ID == "" {
		return Scope{Source: Unregistered}, err
	}
	shared, err := client.DefaultScope(ctx)
	if found.ID == shared.ID {
		return Scope{Source: Unregistered}, err
	}
	return Scope{Scope: found, Source: FromUpstream}, err
}

// predatesScopes tells an old Server, which lacks the routes, from a wrong URL, which lacks them all.
func predatesScopes(ctx context.Context, client *server.Client) bool {
	_, err := client.Readiness(ctx)
	return err == nil
}

// Confirm checks that a Scope which the user named exists, and adds its title.
func Confirm(ctx context.Context, client *server.Client, scope Scope) (Scope, error) {
	found, err := client.Scope(ctx, scope.ID)
	switch status, code := server.Refusal(err); {
	case err == nil && found.ID == scope.ID:
		scope.Title = found.Title
	case status == http.StatusNotFound && code == "" && predatesScopes(ctx, client):
		err = nil
	case err == nil, code == "scope_not_found":
		fix := "'powercontext scope list' shows the ids. Give one to 'pcgen scope --bind', or run 'pcgen scope --unbind'."
		if scope.Source == FromVariable {
			fix = fmt.Sprintf("Correct or unset %s. 'powercontext scope list' shows the ids.", scope.variable)
		}
		err = &server.Error{Status: http.StatusNotFound, Problem: fmt.Sprintf("%s has no Scope %q", client.URL, scope.ID), Fix: fix}
	}
	return scope, err
}

// DefaultScopeID names the Scope that PowerContext's own plugins fall back to.
func DefaultScopeID(ctx context.Context, client *server.Client) (string, error) {
	shared, err := client.DefaultScope(ctx)
	status, _ := server.Refusal(err)
	if shared.ID == "" && (err == nil || status == http.StatusNotFound && predatesScopes(ctx, client)) {
		err = &server.Error{Problem: client.URL + " has no Default Scope", Fix: "Give --bind the id of a Scope."}
	}
	return shared.ID, err
}
