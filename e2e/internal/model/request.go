//go:build e2e

package model

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Request is one request to the model, in a form that is the same for every host and protocol.
type Request struct {
	At     time.Time
	Model  string
	Effort string
	Stream bool
	// System has one entry for each system message.
	System   []string
	Messages []Message
	Tools    []Tool
	Header   http.Header
	Body     string
	// Closed is closed once the request is answered or the host hangs up.
	Closed <-chan struct{}
}

type Message struct {
	// Role is "system", "user", "assistant" or "tool".
	Role string
	Text string
	// Raw is the message as it was sent.
	Raw json.RawMessage
}

type Tool struct {
	// Name is without the prefix that a host may add.
	Name        string
	Description string
	Schema      json.RawMessage
	// Raw is the definition as it was sent.
	Raw json.RawMessage
}

// Text is the text of all messages.
func (r Request) Text() string {
	var text strings.Builder
	for _, message := range r.Messages {
		text.WriteString(message.Text + "\n")
	}
	return text.String()
}

// Last is the text of the newest message in a role.
func (r Request) Last(role string) string {
	for _, message := range slices.Backward(r.Messages) {
		if message.Role == role {
			return message.Text
		}
	}
	return ""
}

// Offers reports whether the model may call the tool.
func (r Request) Offers(name string) bool {
	return slices.ContainsFunc(r.Tools, func(tool Tool) bool { return tool.Name == name })
}

// isOurs tells whether a tool is one of those that "pcgen mcp" serves.
func isOurs(tool string) bool { return strings.HasPrefix(tool, "pc_") || tool == "advise" }
