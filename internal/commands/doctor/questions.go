package doctor

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"time"

	"pcgen/internal/server"
)

type object = map[string]any

// readiness is the Server's view of itself. Status is "ready", "degraded" or "not_ready".
type readiness struct {
	Status string
	Checks map[string]string
}

// readiness takes a Server that is not ready as no error.
func (c *connection) readiness(ctx context.Context) (reply readiness, err error) {
	err = c.Call(ctx, "get_readiness", nil, &reply)
	switch {
	case reply.Checks != nil && (reply.Status == "ready" || reply.Status == "degraded" || reply.Status == "not_ready"):
		return reply, nil
	case err == nil:
		err = c.Unexpected("get_readiness")
	}
	return readiness{}, err
}

// capabilities says which features have a model. A nil value is one that the Server does not report.
type capabilities struct {
	MemoryExtraction     *bool    `json:"memory_extraction"`
	HandoffGeneration    *bool    `json:"handoff_generation"`
	ExperienceGeneration *bool    `json:"experience_generation"`
	SkillGeneration      *bool    `json:"managed_skill_generation"`
	SearchModes          []string `json:"search_modes"`
	Extraction           struct {
		Background struct {
			Location  string
			Automatic *bool `json:"automatic_processing_enabled"`
		}
		Observation struct {
			LastFailure struct {
				Code string
				At   time.Time `json:"occurred_at"`
			} `json:"last_failure"`
			LastSuccess time.Time `json:"last_success_at"`
		}
	}
}

func (c *connection) askCapabilities(ctx context.Context) error {
	var reply json.RawMessage
	if err := c.Call(ctx, "get_capabilities", nil, &reply); err != nil {
		return err
	} else if json.Unmarshal(reply, &c.can) != nil {
		return c.Unexpected("get_capabilities")
	}
	return json.Unmarshal(reply, &c.abilities)
}

// pendingSources is the number of a Scope's Sources that the Server has yet to turn into Memory.
func (c *connection) pendingSources(ctx context.Context, scope string) (int, error) {
	var reply struct {
		Inventory struct {
			Sources struct {
				Pending int `json:"memory_pending"`
			}
		}
	}
	err := c.Call(ctx, "get_stats", object{"selection": object{"mode": "exact", "scope_ids": []string{scope}}}, &reply)
	return reply.Inventory.Sources.Pending, err
}

// tryEmbedder has the Server embed a fixed query. It stores nothing, and is silent when the Server does not tell.
func (c *connection) tryEmbedder(ctx context.Context) (isLate, isDown bool) {
	var scope struct {
		ID string `json:"scope_id"`
	}
	var prepared struct{ Reason string }
	if c.Call(ctx, "resolve_scope_binding", object{"binding_keys": []any{}}, &scope) != nil {
		return false, false
	}
	const query = "A test from pcgen doctor"
	if c.Call(ctx, "prepare_context", object{"scope_id": scope.ID, "query": query, "explain": true}, &prepared) != nil || prepared.Reason == "" {
		return false, false
	}
	// Recall gives up on a dead embedder as it does on a slow one. This search waits for it.
	err := c.Call(ctx, "search_memory", object{"scope_id": scope.ID, "query": query, "mode": "vector"}, new(any))
	return true, server.StatusOf(err) >= http.StatusInternalServerError || err != nil && server.StatusOf(err) == 0
}

// unchangeable counts, in the first page of a Scope's entries, those that the token may not change.
func (c *connection) unchangeable(ctx context.Context, scope string) (count, tried int) {
	var page struct {
		Items []struct {
			ID string `json:"artifact_id"`
		}
	}
	const family = "atomic-memory"
	if c.Call(ctx, "list_artifacts", nil, &page, "{scope_id}", url.PathEscape(scope), "{family}", family) != nil || len(page.Items) == 0 {
		return 0, 0
	}
	var asked []object
	for _, item := range page.Items[:min(100, len(page.Items))] {
		entry := object{"type": "artifact", "scope_id": scope, "identity": object{"family": family, "artifact_id": item.ID}}
		asked = append(asked, object{"action": "artifact.write", "resource": entry})
	}
	var answer struct{ Decisions []struct{ Allowed bool } }
	_ = c.Call(ctx, "check_access", object{"match": "all", "requirements": asked}, &answer) // then there are no decisions
	for _, decision := range answer.Decisions {
		if !decision.Allowed {
			count++
		}
	}
	return count, len(answer.Decisions)
}
