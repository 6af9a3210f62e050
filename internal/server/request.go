// Package server describes a PowerContext Server, has the core ask it about itself, and says what a failed request means.
// It sends nothing: the check of who listens, the owner's challenge and the token are the core's work.
package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"pcgen/internal/engine"
	"pcgen/internal/system/problem"
	"pcgen/out/routes"
)

const (
	requestTimeoutMs = 10_000
	maxReplyBytes    = 1 << 20
	maxContractBytes = 8 << 20
	// contractHeadBytes reach past "info", which a Server puts first.
	contractHeadBytes = 4 << 10
)

var contractRoute = routes.Route{Method: http.MethodGet, Path: "/openapi.json"}

// Call makes one operation of the contract that pcgen was built with. reply is filled in even from a refusal.
// inPath has each parameter of the path, and then its value.
func (e Endpoint) Call(ctx context.Context, operation string, body, reply any, inPath ...string) error {
	route, ok := routes.Lookup(operation)
	if !ok {
		return problem.Errorf("this pcgen was built from a contract without %s", operation).WithRemedy("Build it from a newer one")
	}
	route.Path = strings.NewReplacer(inPath...).Replace(route.Path)
	data, err := e.fetchJSON(ctx, route, body, maxReplyBytes)
	if json.Unmarshal(data, reply) != nil && err == nil {
		return e.Unexpected(operation)
	}
	return err
}

// Live is nil when what answers is a PowerContext Server, and with an OwnerToken, when it is the owner's.
func (e Endpoint) Live(ctx context.Context) error { return e.Call(ctx, "get_liveness", nil, new(any)) }

// SignInCode opens a personal Server's dashboard once.
func (e Endpoint) SignInCode(ctx context.Context) (string, error) {
	var answer struct{ Code string }
	data, err := e.fetchJSON(ctx, routes.Route{Method: http.MethodPost, Path: "/pcgen/code"}, nil, maxReplyBytes)
	if err == nil {
		err = json.Unmarshal(data, &answer)
	}
	return answer.Code, err
}

// Contract fetches the OpenAPI document that the Server runs.
func (e Endpoint) Contract(ctx context.Context) ([]byte, error) {
	return e.fetchJSON(ctx, contractRoute, nil, maxContractBytes)
}

// Release is the Server's, or "" when it does not say. It reads only the start of the contract. The route for a
// Server's release is no help: the older ones lack it, and it needs server-wide rights.
func (e Endpoint) Release(ctx context.Context) string {
	head, _ := e.fetch(ctx, contractRoute, nil, contractHeadBytes)
	return ReleaseOf(head)
}

// ReleaseOf is the release that a Server's contract, or the start of it, names. It is "" when there is none.
func ReleaseOf(contract []byte) string {
	fields := json.NewDecoder(bytes.NewReader(contract))
	for _, err := fields.Token(); err == nil; err = fields.Decode(new(json.RawMessage)) {
		if name, _ := fields.Token(); name == "info" {
			var info struct{ Version string }
			_ = fields.Decode(&info) // then it names none
			return fmt.Sprintf("%.32s", info.Version)
		}
	}
	return ""
}

func (e Endpoint) fetchJSON(ctx context.Context, route routes.Route, body any, limit int) ([]byte, error) {
	data, err := e.fetch(ctx, route, body, limit)
	switch {
	case err != nil:
	case len(data) > limit:
		return nil, e.wrongAnswer(fmt.Sprintf("answered with more than %d MiB", limit>>20))
	case !json.Valid(data):
		return nil, e.wrongAnswer("did not answer with JSON")
	}
	return data, err
}

// fetch runs templates/runtime/commands/request.ts. The reply's body ends just past the limit, and comes with a refusal too.
func (e Endpoint) fetch(ctx context.Context, route routes.Route, body any, limit int) ([]byte, error) {
	type object = map[string]any
	live, _ := routes.Lookup("get_liveness")
	question := object{
		"server": object{"base": e.URL, "loopback": e.IsLoopback}, "authorization": e.Authorization, "ownerToken": e.OwnerToken,
		"headers": e.Headers, "requestTimeoutMs": requestTimeoutMs, "live": object{"method": live.Method, "path": live.Path},
		"route": object{"method": route.Method, "path": route.Path}, "body": body, "maxBytes": limit,
	}
	var reply struct {
		Status int
		Text   string
	}
	if err := engine.Run(ctx, engine.Main, e.Env, object{"command": "request", "argument": question}, &reply); err != nil {
		return nil, e.Explain(err)
	}
	data := []byte(reply.Text)
	if reply.Status/100 == 2 {
		return data, nil
	}
	var refusal struct{ Error struct{ Code string } }
	_ = json.Unmarshal(data, &refusal) // a proxy's error page has no code
	return data, e.refused(reply.Status, refusal.Error.Code)
}
