package plugin

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// stdio is the SDK's transport, which by itself would end the session at a line that is malformed or long.
func stdio() mcp.Transport {
	messages, passed := io.Pipe()
	go func() { passed.CloseWithError(passMessages(os.Stdin, passed, os.Stdout)) }()
	return &mcp.IOTransport{Reader: messages, Writer: os.Stdout, MaxLineLength: -1}
}

// passMessages passes on each line that is one JSON-RPC message, and answers the others with an error.
// A file takes each write whole, so these answers never lie inside one of the SDK's.
func passMessages(input io.Reader, passed io.Writer, client *os.File) (err error) {
	for lines := bufio.NewReader(input); err == nil; {
		var line []byte
		line, err = lines.ReadBytes('\n')
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if refusal := refusalOf(line); refusal != nil {
			var request struct{ ID any }
			_ = json.Unmarshal(line, &request) // then the id is null
			_ = json.NewEncoder(client).Encode(map[string]any{"jsonrpc": "2.0", "id": request.ID, "error": refusal})
		} else if _, err := passed.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return err
}

func refusalOf(line []byte) *jsonrpc.Error {
	if !json.Valid(line) {
		return &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the line is not JSON. Send one JSON-RPC message on each line"}
	}
	if _, err := jsonrpc.DecodeMessage(line); err != nil {
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "the line is not one JSON-RPC 2.0 message. Batches are not taken"}
	}
	return nil
}
