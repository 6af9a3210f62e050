//go:build e2e

package model

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"pcgen/e2e/internal/sandbox"
)

const codexNamespace = "mcp__pcgen"

// codexTiming is what Codex puts before a tool's result.
var codexTiming = regexp.MustCompile(`^Wall time: .*\nOutput:\n?`)

// decodeResponses reads a request to OpenAI's Responses API. What Codex says as the developer counts as the system
// message before the first prompt, and as the user's after it.
func decodeResponses(body []byte) (Request, error) {
	var wire struct {
		Model, Instructions string
		Input, Tools        []object
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	request, system := Request{Model: wire.Model, Stream: true}, wire.Instructions
	for _, tool := range wire.Tools {
		inner := sandbox.List(tool, "tools")
		if tool["name"] == codexNamespace {
			system += "\n" + sandbox.Text(tool, "description")
		} else {
			inner = []any{tool}
		}
		for _, one := range inner {
			schema := json.RawMessage(sandbox.JSON(sandbox.Get(one, "parameters")))
			request.Tools = append(request.Tools, Tool{sandbox.Text(one, "name"), sandbox.Text(one, "description"), schema, json.RawMessage(sandbox.JSON(one))})
		}
	}
	request.System, request.Messages = []string{system}, []Message{{"system", system, json.RawMessage(sandbox.JSON(system))}}
	for _, item := range wire.Input {
		message := Message{sandbox.Text(item, "role"), contentText(item["content"]), json.RawMessage(sandbox.JSON(item))}
		if output, isResult := item["output"]; isResult {
			message.Role, message.Text = "tool", strings.TrimSpace(codexTiming.ReplaceAllString(contentText(output), ""))
		} else if message.Role == "developer" && (strings.HasPrefix(message.Text, "<powercontext-recall>") || strings.HasPrefix(message.Text, "<pcgen-preferences>")) {
			message.Role = "user"
		}
		request.Messages = append(request.Messages, message)
	}
	return request, nil
}

func encodeResponses(w http.ResponseWriter, _ Request, reply Reply) {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": reply.Text}}}
	if script, isScript := reply.Args.(string); isScript {
		item = object{"type": "custom_tool_call", "call_id": "call_" + rand.Text(), "name": reply.Tool, "input": script}
	} else if reply.Tool != "" {
		item = object{"type": "function_call", "call_id": "call_" + rand.Text(), "name": reply.Tool, "arguments": sandbox.JSON(reply.Args)}
		if isOurs(reply.Tool) {
			item["namespace"] = codexNamespace
		} else if namespace, name, hasOne := strings.Cut(reply.Tool, "."); hasOne {
			item["namespace"], item["name"] = namespace, name
		}
	}
	usage := object{"input_tokens": reply.inputTokens(), "output_tokens": OutputTokens, "total_tokens": reply.inputTokens() + OutputTokens}
	response := object{"id": "resp_" + rand.Text(), "usage": usage}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "response.created", "response": response},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": response},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], sandbox.JSON(event))
	}
}
