package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"pcgen/internal/system/problem"
	"pcgen/out/routes"
)

// personalHeader is on the health routes of a personal Server, for a client that is not its owner.
const personalHeader = "X-Pcgen-Personal"

// ErrNotYours is the cause when another account's Server answers, or a listener fails the challenge.
var ErrNotYours = errors.New("is not your own Server")

// NotYours is the error for a listener that was refused so.
func (e Endpoint) NotYours() *problem.Error {
	return problem.Errorf("what answers at %s %w", e.URL, ErrNotYours).WithRemedy("It was sent no prompt and no token. Run 'pcgen setup --start-server'.")
}

// address is where requests go. Another account could listen on the IPv6 address of "localhost", and pass a challenge on.
func (e Endpoint) address() string {
	if e.OwnerToken == "" {
		return e.URL
	}
	return strings.Replace(e.URL, "//localhost", "//127.0.0.1", 1)
}

// prove has the listener show that it holds the owner's token, as templates/runtime/core/server/proof.ts does.
func (c *Client) prove(ctx context.Context) error {
	nonce := rand.Text()
	reply, err := c.exchange(ctx, routes.Route{Method: http.MethodGet, Path: "/pcgen/proof?nonce=" + nonce}, nil, "", maxReplyBytes)
	if err != nil {
		return err
	}
	var answer struct{ Proof string }
	_ = json.Unmarshal(reply.Body, &answer) // then there is no proof
	if answer.Proof != fmt.Sprintf("%x", sha256.Sum256([]byte(nonce+" "+c.address()+" "+c.OwnerToken))) {
		return c.NotYours()
	}
	return nil
}

// SignInCode opens a personal Server's dashboard once.
func (c *Client) SignInCode(ctx context.Context) (string, error) {
	var answer struct{ Code string }
	data, err := c.send(ctx, routes.Route{Method: http.MethodPost, Path: "/pcgen/code"}, nil, maxReplyBytes)
	if err == nil {
		err = json.Unmarshal(data, &answer)
	}
	return answer.Code, err
}
