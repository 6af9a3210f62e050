//go:build e2e

package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"testing"
)

// Object is a JSON object.
type Object = map[string]any

// JSON encodes a value that a test wrote.
func JSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// Get follows a path of keys and indexes into decoded JSON. A path that leads nowhere gives nil.
func Get(value any, path ...any) any {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			object, _ := value.(Object)
			value = object[step]
		case int:
			list, _ := value.([]any)
			if step >= len(list) {
				return nil
			}
			value = list[step]
		}
	}
	return value
}

// Text is Get for a string.
func Text(value any, path ...any) string {
	text, _ := Get(value, path...).(string)
	return text
}

// List is Get for an array.
func List(value any, path ...any) []any {
	list, _ := Get(value, path...).([]any)
	return list
}

// API is the JSON API of a program that a test started.
type API struct {
	URL           string
	Authorization string
	// IfMatch is sent as that header.
	IfMatch string
}

// Open sends a request and returns the body of a successful reply.
func (a API) Open(ctx context.Context, method, path string, body any) (io.ReadCloser, error) {
	var data []byte
	if body != nil {
		data = []byte(JSON(body))
	}
	request, err := http.NewRequestWithContext(ctx, method, a.URL+path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	request.Close = true // A kept connection may be closed by the other side just as it is reused.
	request.Header.Set("Content-Type", "application/json")
	if a.Authorization != "" {
		request.Header.Set("Authorization", a.Authorization)
	}
	if a.IfMatch != "" {
		request.Header.Set("If-Match", a.IfMatch)
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode >= http.StatusMultipleChoices {
		defer reply.Body.Close()
		text, _ := io.ReadAll(reply.Body)
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, reply.Status, text)
	}
	return reply.Body, nil
}

// Try returns the decoded reply, or nil for an empty one.
func (a API) Try(ctx context.Context, method, path string, body any) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	reply, err := a.Open(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	defer reply.Close()
	var value any
	if err := json.NewDecoder(reply).Decode(&value); err != nil && err != io.EOF {
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	return value, nil
}

var conflict = regexp.MustCompile("binding-version|access_unavailable")

// Call is Try for a request that must succeed. It repeats one that conflicts with another test's, as one can on a
// Server with a token.
func (a API) Call(t testing.TB, method, path string, body any) (value any) {
	t.Helper()
	Until(t, method+" "+path, func() bool {
		var err error
		if value, err = a.Try(t.Context(), method, path, body); err != nil && !conflict.MatchString(err.Error()) {
			t.Fatal(err)
		}
		return err == nil
	})
	return value
}
