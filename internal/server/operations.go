package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"pcgen/out/routes"
)

// call makes one operation of the contract that pcgen was built with. reply is filled in even from a refusal.
func (c *Client) call(ctx context.Context, operation string, parameters map[string]string, body, reply any) error {
	route, ok := routes.Lookup(operation)
	if !ok {
		return fmt.Errorf("this pcgen was built from a contract without %s\nBuild it from a newer one", operation)
	}
	for name, value := range parameters {
		route.Path = strings.ReplaceAll(route.Path, "{"+name+"}", url.PathEscape(value))
	}
	var content io.Reader
	if body != nil {
		data, err := json.Marshal(body)
		if err != nil {
			return err
		}
		content = bytes.NewReader(data)
	}
	request, err := http.NewRequestWithContext(ctx, route.Method, c.URL+route.Path, content)
	if err != nil {
		return err
	}
	for name, value := range routes.Headers() {
		request.Header.Set(name, value)
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	data, err := c.send(request, maxReplyBytes)
	if json.Unmarshal(data, reply) != nil && err == nil {
		return c.unexpected(operation)
	}
	return err
}

func (c *Client) unexpected(operation string) *Error {
	return c.stranger("did not answer " + operation + " as a PowerContext Server does")
}

// Refusal is the status and code with which the Server refused, or zeros for any other outcome.
func Refusal(err error) (status int, code string) {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Status, failure.Code
	}
	return 0, ""
}

// Readiness is the Server's view of itself. Status is "ready", "degraded" or "not_ready".
type Readiness struct {
	Status string
	Checks map[string]string
}

// Readiness needs no token. A Server that is not ready is no error.
func (c *Client) Readiness(ctx context.Context) (Readiness, error) {
	var reply Readiness
	err := c.call(ctx, "get_readiness", nil, nil, &reply)
	switch {
	case reply.Checks != nil && (reply.Status == "ready" || reply.Status == "degraded" || reply.Status == "not_ready"):
		return reply, nil
	case err == nil:
		err = c.unexpected("get_readiness")
	}
	return Readiness{}, err
}

// Capabilities says which features have a model. A nil value is one that the Server does not report.
type Capabilities struct {
	MemoryExtraction     *bool `json:"memory_extraction"`
	HandoffGeneration    *bool `json:"handoff_generation"`
	ExperienceGeneration *bool `json:"experience_generation"`
	SkillGeneration      *bool `json:"managed_skill_generation"`
	Extraction           struct {
		Background struct {
			Location  string
			Automatic *bool `json:"automatic_processing_enabled"`
		}
	}
}

// Capabilities needs a token when the Server has access control on.
func (c *Client) Capabilities(ctx context.Context) (reply Capabilities, err error) {
	err = c.call(ctx, "get_capabilities", nil, nil, &reply)
	return reply, err
}

// Scope is a Server's unit of memory.
type Scope struct {
	ID    string `json:"scope_id"`
	Title string `json:"title"`
}

// BindingKey is a name under which the Server finds a Scope.
type BindingKey struct {
	Integration string `json:"integration"`
	Kind        string `json:"kind"`
	ExternalID  string `json:"external_id"`
}

// Scope reads an existing Scope. It needs a right to that Scope only.
func (c *Client) Scope(ctx context.Context, id string) (Scope, error) {
	return c.scope(ctx, "get_scope", map[string]string{"scope_id": id}, nil)
}

// BoundScope finds the Scope of the first key that is bound. With none it returns no Scope, never the Default one.
func (c *Client) BoundScope(ctx context.Context, keys ...BindingKey) (Scope, error) {
	found, err := c.resolve(ctx, map[string]any{"binding_keys": keys, "allow_default": false})
	if status, _ := Refusal(err); status != http.StatusUnprocessableEntity {
		return found, err
	}
	// The first Servers to own Scopes do not know allow_default.
	found, err = c.resolve(ctx, map[string]any{"binding_keys": keys})
	if err != nil {
		return Scope{}, err
	}
	if shared, err := c.DefaultScope(ctx); err != nil || found.ID == shared.ID {
		return Scope{}, err
	}
	return found, nil
}

// DefaultScope is the one that all unbound projects of PowerContext's own plugins share.
func (c *Client) DefaultScope(ctx context.Context) (Scope, error) {
	return c.resolve(ctx, map[string]any{"binding_keys": []BindingKey{}})
}

func (c *Client) resolve(ctx context.Context, body any) (Scope, error) {
	found, err := c.scope(ctx, "resolve_scope_binding", nil, body)
	if _, code := Refusal(err); code == "scope_not_found" {
		return Scope{}, nil
	}
	return found, err
}

func (c *Client) scope(ctx context.Context, operation string, parameters map[string]string, body any) (reply Scope, err error) {
	if err = c.call(ctx, operation, parameters, body, &reply); err == nil && reply.ID == "" {
		err = c.unexpected(operation)
	}
	return reply, err
}

// Prepare returns what the Server recalls for a query, or "" when it recalls nothing.
func (c *Client) Prepare(ctx context.Context, scopeID, query string, maxBytes int) (string, error) {
	var reply struct {
		Schema, Status, Content string
		Bytes                   int `json:"content_bytes"`
	}
	err := c.call(ctx, "prepare_context", nil, map[string]any{"scope_id": scopeID, "query": query, "max_bytes": maxBytes}, &reply)
	if err != nil {
		return "", err
	}
	consistent := reply.Status == "ready" || reply.Status == "empty" && reply.Content == ""
	if reply.Schema != "powercontext.prepared-context.v1" || !consistent || reply.Bytes != len(reply.Content) || reply.Bytes > maxBytes {
		return "", c.unexpected("prepare_context")
	}
	return reply.Content, nil
}
