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

// PluginPrefix is what Claude Code puts before the names of the plugin's tools.
const PluginPrefix = "mcp__pcgen__"

// decodeMessages reads a request to Anthropic's Messages API. Its system prompt becomes the first message.
func decodeMessages(body []byte) (Request, error) {
	var wire struct {
		Model    string
		Output   struct{ Effort string } `json:"output_config"`
		Stream   bool
		System   any
		Messages []object
		Tools    []json.RawMessage
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	system := contentText(wire.System)
	request := Request{Model: wire.Model, Effort: wire.Output.Effort, Stream: wire.Stream, System: []string{system}}
	request.Messages = []Message{{"system", system, json.RawMessage(sandbox.JSON(system))}}
	for _, message := range wire.Messages {
		request.Messages = append(request.Messages, splitMessage(message)...)
	}
	for _, raw := range wire.Tools {
		var tool struct {
			Name, Description string
			Schema            json.RawMessage `json:"input_schema"`
		}
		if err := json.Unmarshal(raw, &tool); err != nil {
			return Request{}, err
		}
		request.Tools = append(request.Tools, Tool{strings.TrimPrefix(tool.Name, PluginPrefix), tool.Description, tool.Schema, raw})
	}
	return request, nil
}

// splitMessage gives each tool result a message of its own. Raw leaves out the cache mark, which moves at each request.
func splitMessage(message object) (messages []Message) {
	blocks := sandbox.List(message, "content")
	if text, plain := message["content"].(string); plain {
		blocks = []any{object{"type": "text", "text": text}}
	}
	var rest []any
	for _, block := range blocks {
		fields, _ := block.(object)
		delete(fields, "cache_control")
		if fields["type"] == "tool_result" {
			messages = append(messages, Message{"tool", contentText(fields["content"]), json.RawMessage(sandbox.JSON(block))})
		} else {
			rest = append(rest, block)
		}
	}
	if rest != nil {
		messages = append(messages, Message{sandbox.Text(message, "role"), contentText(rest), json.RawMessage(sandbox.JSON(rest))})
	}
	return messages
}

func encodeMessages(w http.ResponseWriter, request Request, reply Reply) {
	whole, stop := object{"type": "text", "text": reply.Text}, "end_turn"
	empty, delta := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply.Text}
	if reply.Tool != "" {
		name, id := reply.Tool, "toolu_"+rand.Text()
		// Claude Code's own tools start with a capital.
		if name == strings.ToLower(name) {
			name = PluginPrefix + name
		}
		whole, stop = object{"type": "tool_use", "id": id, "name": name, "input": reply.Args}, "tool_use"
		empty = object{"type": "tool_use", "id": id, "name": name, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": sandbox.JSON(reply.Args)}
	}
	usage := object{"input_tokens": reply.inputTokens(), "output_tokens": OutputTokens}
	message := object{"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": request.Model, "usage": usage, "content": []object{}}
	if !request.Stream {
		message["content"], message["stop_reason"] = []object{whole}, stop
		fmt.Fprint(w, sandbox.JSON(message))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": empty},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], sandbox.JSON(event))
	}
}
