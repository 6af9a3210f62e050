//go:build e2e

package model

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"pcgen/e2e/internal/sandbox"
)

type object = sandbox.Object

// decodeChat reads an OpenAI-compatible chat completion request.
func decodeChat(body []byte) (Request, error) {
	var wire struct {
		Model           string
		Effort          string `json:"reasoning_effort"`
		Stream          bool
		Messages, Tools []json.RawMessage
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	request := Request{Model: wire.Model, Effort: wire.Effort, Stream: wire.Stream}
	for _, raw := range wire.Messages {
		var message struct {
			Role    string
			Content any
		}
		if err := json.Unmarshal(raw, &message); err != nil {
			return Request{}, err
		}
		text := contentText(message.Content)
		request.Messages = append(request.Messages, Message{message.Role, text, raw})
		if message.Role == "system" {
			request.System = append(request.System, text)
		}
	}
	for _, raw := range wire.Tools {
		var tool struct {
			Function struct {
				Name, Description string
				Parameters        json.RawMessage
			}
		}
		if err := json.Unmarshal(raw, &tool); err != nil {
			return Request{}, err
		}
		request.Tools = append(request.Tools, Tool{tool.Function.Name, tool.Function.Description, tool.Function.Parameters, raw})
	}
	return request, nil
}

// contentText is the text of a string, or of a list of parts.
func contentText(content any) string {
	if text, plain := content.(string); plain {
		return text
	}
	var parts []string
	for _, part := range sandbox.List(content) {
		parts = append(parts, sandbox.Text(part, "text"))
	}
	return strings.Join(parts, "\n")
}

func encodeChat(w http.ResponseWriter, request Request, reply Reply) {
	message, finish := object{"role": "assistant", "content": reply.Text}, "stop"
	if reply.Tool != "" {
		function := object{"name": reply.Tool, "arguments": sandbox.JSON(reply.Args)}
		message["tool_calls"] = []object{{"index": 0, "id": "call_" + rand.Text(), "type": "function", "function": function}}
		finish = "tool_calls"
	}
	usage := object{"prompt_tokens": reply.inputTokens(), "completion_tokens": OutputTokens, "total_tokens": reply.inputTokens() + OutputTokens}
	completion := func(kind string, choice, usage object) string {
		choice["index"] = 0
		return sandbox.JSON(object{"id": "scripted", "object": kind, "created": 1, "model": request.Model, "choices": []object{choice}, "usage": usage})
	}
	if !request.Stream {
		fmt.Fprint(w, completion("chat.completion", object{"message": message, "finish_reason": finish}, usage))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\ndata: %s\n\ndata: [DONE]\n\n",
		completion("chat.completion.chunk", object{"delta": message}, nil),
		completion("chat.completion.chunk", object{"delta": object{}, "finish_reason": finish}, usage))
}
