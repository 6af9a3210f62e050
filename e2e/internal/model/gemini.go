//go:build e2e

package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"pcgen/e2e/internal/sandbox"
)

const geminiPrefix = "mcp_pcgen_"

var (
	// Gemini CLI escapes what a hook adds. A model reads through that, and so does Message.Text. Body is as it was sent.
	unescape  = strings.NewReplacer("&lt;", "<", "&gt;", ">")
	untrusted = regexp.MustCompile(`</?untrusted_context>`)
)

// decodeGemini reads a request to the Gemini API.
func decodeGemini(body []byte) (Request, error) {
	var wire struct {
		SystemInstruction struct{ Parts any }
		Contents          []object
		Tools             []struct{ FunctionDeclarations []object }
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	system := contentText(wire.SystemInstruction.Parts)
	request := Request{System: []string{system}, Messages: []Message{{"system", system, json.RawMessage(sandbox.JSON(system))}}}
	for _, content := range wire.Contents {
		message := Message{strings.Replace(sandbox.Text(content, "role"), "model", "assistant", 1), "", json.RawMessage(sandbox.JSON(content))}
		for _, part := range sandbox.List(content, "parts") {
			text := sandbox.Text(part, "text")
			if result := sandbox.Get(part, "functionResponse", "response"); result != nil {
				message.Role = "tool"
				text = strings.TrimSpace(untrusted.ReplaceAllString(cmp.Or(sandbox.Text(result, "output"), sandbox.Text(result, "error")), ""))
			} else if strings.HasPrefix(text, "<hook_context>") {
				text = unescape.Replace(text)
			}
			message.Text += text
		}
		// The host puts the instructions of files and of MCP servers here.
		if context := sandbox.Text(content, "parts", 0, "text"); strings.HasPrefix(context, "<session_context>") {
			request.System[0] += context
		}
		request.Messages = append(request.Messages, message)
	}
	for _, group := range wire.Tools {
		for _, tool := range group.FunctionDeclarations {
			name, schema := strings.TrimPrefix(sandbox.Text(tool, "name"), geminiPrefix), json.RawMessage(sandbox.JSON(tool["parametersJsonSchema"]))
			request.Tools = append(request.Tools, Tool{name, sandbox.Text(tool, "description"), schema, json.RawMessage(sandbox.JSON(tool))})
		}
	}
	return request, nil
}

// fit gives a value in the types of a schema, as Gemini's own decoding would. The host refuses any other.
func fit(value, schema any) any {
	text, isText := value.(string)
	switch wanted := sandbox.Text(schema, "type"); {
	case wanted == "object" && isText:
		_ = json.Unmarshal([]byte(text), &value) // it then stays a text
	case wanted == "string" && !isText:
		return sandbox.JSON(value)
	}
	for at, item := range sandbox.List(value) {
		sandbox.List(value)[at] = fit(item, sandbox.Get(schema, "items"))
	}
	fields, _ := value.(object)
	for name, field := range fields {
		if fields[name] = fit(field, sandbox.Get(schema, "properties", name)); field == nil {
			delete(fields, name)
		}
	}
	return value
}

func geminiReply(request Request, reply Reply) string {
	part := object{"text": reply.Text}
	if name := reply.Tool; isOurs(name) {
		var args, schema any
		_ = json.Unmarshal([]byte(sandbox.JSON(reply.Args)), &args)
		if at := slices.IndexFunc(request.Tools, func(tool Tool) bool { return tool.Name == name }); at >= 0 {
			_ = json.Unmarshal(request.Tools[at].Schema, &schema)
		}
		part = object{"functionCall": object{"name": geminiPrefix + name, "args": fit(args, schema)}}
	} else if name != "" {
		part = object{"functionCall": object{"name": name, "args": reply.Args}}
	}
	return sandbox.JSON(object{
		"candidates":    []object{{"content": object{"role": "model", "parts": slices.Repeat([]object{part}, 1+reply.Twins)}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": reply.inputTokens(), "candidatesTokenCount": OutputTokens, "totalTokenCount": reply.inputTokens() + OutputTokens},
	})
}

func encodeGemini(w http.ResponseWriter, request Request, reply Reply) {
	fmt.Fprint(w, geminiReply(request, reply))
}

func streamGemini(w http.ResponseWriter, request Request, reply Reply) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\n", geminiReply(request, reply))
}
