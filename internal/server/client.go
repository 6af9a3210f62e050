package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"pcgen/internal/system/problem"
	"pcgen/out/routes"
)

const (
	requestTimeout  = 10 * time.Second
	maxReplyBytes   = 1 << 20
	maxContractSize = 8 << 20
	// markHeader is on every reply of every Server release.
	markHeader = "X-PowerContext-Request-ID"
)

// Client asks a Server about itself. All that concerns a project or its memory is the core's work.
type Client struct {
	Endpoint
	transport *Transport
	// isConfirmed is set once a reply has had a Server's mark. Only then is the token sent.
	isConfirmed bool
}

// NewClient opens no connection yet.
func NewClient(endpoint Endpoint, getenv func(string) string) *Client {
	return &Client{Endpoint: endpoint, transport: NewTransport(getenv)}
}

// Contract fetches the OpenAPI document that the Server runs.
func (c *Client) Contract(ctx context.Context) ([]byte, error) {
	return c.send(ctx, routes.Route{Method: http.MethodGet, Path: "/openapi.json"}, nil, maxContractSize)
}

// Readiness is the Server's view of itself. Status is "ready", "degraded" or "not_ready".
type Readiness struct {
	Status string
	Checks map[string]string
}

// Readiness needs no token. A Server that is not ready is no error.
func (c *Client) Readiness(ctx context.Context) (Readiness, error) {
	var reply Readiness
	err := c.call(ctx, "get_readiness", nil, &reply)
	switch {
	case c.isConfirmed && reply.Checks != nil && (reply.Status == "ready" || reply.Status == "degraded" || reply.Status == "not_ready"):
		return reply, nil
	case err == nil:
		err = c.unexpected("get_readiness")
	}
	return Readiness{}, err
}

// Live is nil when what answers is a PowerContext Server. Only a personal Server that has proved itself is sent a token.
func (c *Client) Live(ctx context.Context) error {
	defer c.transport.Close()
	return c.call(ctx, "get_liveness", nil, new(any))
}

// Release is the Server's, or "" when it does not say.
func (c *Client) Release(ctx context.Context) string {
	data, _ := c.Contract(ctx)
	return ReleaseOf(data)
}

// ReleaseOf is the release that a Server's contract names, or "".
func ReleaseOf(data []byte) string {
	var contract struct{ Info struct{ Version string } }
	_ = json.Unmarshal(data, &contract)
	return fmt.Sprintf("%.32s", contract.Info.Version)
}

// Capabilities says which features have a model. A nil value is one that the Server does not report.
type Capabilities struct {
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

// Capabilities needs a token when the Server has access control on.
func (c *Client) Capabilities(ctx context.Context) (reply Capabilities, err error) {
	err = c.call(ctx, "get_capabilities", nil, &reply)
	return reply, err
}

// Backlog is the number of a Scope's Sources that the Server has yet to turn into Memory.
func (c *Client) Backlog(ctx context.Context, scope string) (int, error) {
	var reply struct {
		Inventory struct {
			Sources struct {
				Pending int `json:"memory_pending"`
			}
		}
	}
	err := c.call(ctx, "get_stats", map[string]any{"selection": map[string]any{"mode": "exact", "scope_ids": []string{scope}}}, &reply)
	return reply.Inventory.Sources.Pending, err
}

// call makes one operation of the contract that pcgen was built with. reply is filled in even from a refusal.
// inPath has each parameter of the path, and then its value.
func (c *Client) call(ctx context.Context, operation string, body, reply any, inPath ...string) error {
	route, ok := routes.Lookup(operation)
	if !ok {
		return problem.Errorf("this pcgen was built from a contract without %s", operation).WithRemedy("Build it from a newer one")
	}
	route.Path = strings.NewReplacer(inPath...).Replace(route.Path)
	data, err := c.send(ctx, route, body, maxReplyBytes)
	if json.Unmarshal(data, reply) != nil && err == nil {
		return c.unexpected(operation)
	}
	return err
}

func (c *Client) unexpected(operation string) error {
	return c.WrongAnswer("did not answer " + operation + " as a PowerContext Server does")
}

// send returns the reply's body, which is JSON unless there is an error.
func (c *Client) send(ctx context.Context, route routes.Route, body any, limit int) ([]byte, error) {
	isHealth := strings.HasPrefix(route.Path, "/health/")
	authorization := c.Authorization
	switch {
	case c.OwnerToken != "":
		if err := c.prove(ctx); err != nil {
			return nil, err
		}
		authorization = "Bearer " + c.OwnerToken
	case isHealth:
		authorization = ""
	case authorization != "" && !c.isConfirmed:
		if err := c.call(ctx, "get_liveness", nil, new(any)); !c.isConfirmed {
			return nil, err
		}
	}
	reply, err := c.exchange(ctx, route, body, authorization, limit)
	if err != nil {
		return nil, err
	}
	c.isConfirmed = reply.Header.Get(markHeader) != ""
	switch {
	case reply.Header.Get(personalHeader) != "" && c.Authorization == "":
		return nil, c.NotYours()
	// A redirect has its own account, and a proxy gives 5xx while the Server behind it is away.
	case isHealth && !c.isConfirmed && reply.Status/100 != 3 && reply.Status/100 != 5:
		return nil, c.NotAServer(reply.Status)
	case len(reply.Body) > limit:
		return nil, c.WrongAnswer(fmt.Sprintf("answered with more than %d MiB", limit>>20))
	case reply.Status/100 != 2:
		var refusal struct{ Error struct{ Code string } }
		_ = json.Unmarshal(reply.Body, &refusal) // a proxy's error page has no code
		return reply.Body, c.Refused(reply.Status, refusal.Error.Code)
	case !json.Valid(reply.Body):
		return nil, c.WrongAnswer("did not answer with JSON")
	}
	return reply.Body, nil
}

func (c *Client) exchange(ctx context.Context, route routes.Route, body any, authorization string, limit int) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var content io.Reader
	if body != nil {
		data, _ := json.Marshal(body) // maps and lists of strings
		content = bytes.NewReader(data)
	}
	request, err := http.NewRequestWithContext(ctx, route.Method, c.address()+route.Path, content)
	if err != nil {
		return Reply{}, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	for name, value := range c.Headers {
		request.Header.Set(name, value)
	}
	request.Header.Set("Accept", "application/json")
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	reply, err := c.transport.Send(request, limit)
	if err != nil {
		return reply, c.NoAnswer(err)
	}
	return reply, nil
}
