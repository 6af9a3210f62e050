package server

import (
	"context"
	"net/http"
	"net/url"
)

type object = map[string]any

// TryEmbedder has the Server embed a fixed query. It stores nothing, and is silent when the Server does not tell.
func (c *Client) TryEmbedder(ctx context.Context) (isLate, isDown bool) {
	var scope struct {
		ID string `json:"scope_id"`
	}
	var prepared struct{ Reason string }
	if c.call(ctx, "resolve_scope_binding", object{"binding_keys": []any{}}, &scope) != nil {
		return false, false
	}
	const query = "A test from pcgen doctor"
	if c.call(ctx, "prepare_context", object{"scope_id": scope.ID, "query": query, "explain": true}, &prepared) != nil || prepared.Reason == "" {
		return false, false
	}
	// Recall gives up on a dead embedder as it does on a slow one. This search waits for it.
	err := c.call(ctx, "search_memory", object{"scope_id": scope.ID, "query": query, "mode": "vector"}, new(any))
	return true, StatusOf(err) >= http.StatusInternalServerError || err != nil && StatusOf(err) == 0
}

// Unchangeable counts, in the first page of a Scope's entries, those that the token may not change.
func (c *Client) Unchangeable(ctx context.Context, scope string) (count, tried int) {
	var page struct {
		Items []struct {
			ID string `json:"artifact_id"`
		}
	}
	const family = "atomic-memory"
	if c.call(ctx, "list_artifacts", nil, &page, "{scope_id}", url.PathEscape(scope), "{family}", family) != nil || len(page.Items) == 0 {
		return 0, 0
	}
	var asked []object
	for _, item := range page.Items[:min(100, len(page.Items))] {
		entry := object{"type": "artifact", "scope_id": scope, "identity": object{"family": family, "artifact_id": item.ID}}
		asked = append(asked, object{"action": "artifact.write", "resource": entry})
	}
	var answer struct{ Decisions []struct{ Allowed bool } }
	_ = c.call(ctx, "check_access", object{"match": "all", "requirements": asked}, &answer) // then there are no decisions
	for _, decision := range answer.Decisions {
		if !decision.Allowed {
			count++
		}
	}
	return count, len(answer.Decisions)
}
