//go:build e2e

package model

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
)

// topics are all that the embedder knows of meaning. Each is one dimension, and the last takes any other text.
var topics = []*regexp.Regexp{regexp.MustCompile(`(?i)indent|whitespace`), regexp.MustCompile(`(?i)pnpm|package manager`), regexp.MustCompile(``)}

// Signed is a word whose vector can be told among a file's bytes.
const Signed = "Vectorhaven"

var signature = []float64{0.28, 0.96, 0}

// SignedVector is that vector as the Server stores it.
func SignedVector() string {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{float32(signature[0]), float32(signature[1])})
	return string(data)
}

// Embedder is a scripted embedding model that needs a key.
type Embedder struct {
	URL string
	// Delay holds up each answer. Answers is how many more it gives, before it is down.
	Delay, Answers atomic.Int64
	// Window is the most bytes that it takes in a text.
	Window atomic.Int64
}

func StartEmbedder(t testing.TB, key string) *Embedder {
	e := &Embedder{}
	e.Answers.Store(1 << 30)
	e.Window.Store(1 << 30)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Input      []string
			Dimensions *int
		}
		switch err := json.NewDecoder(r.Body).Decode(&request); {
		case r.Header.Get("Authorization") != "Bearer "+key:
			w.WriteHeader(http.StatusUnauthorized)
			return
		case err != nil || request.Dimensions != nil || r.URL.Path != "/v1/embeddings":
			w.WriteHeader(http.StatusBadRequest)
			return
		case slices.ContainsFunc(request.Input, func(text string) bool { return int64(len(text)) > e.Window.Load() }):
			w.WriteHeader(http.StatusBadRequest)
			return
		case e.Answers.Add(-1) < 0:
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		time.Sleep(time.Duration(e.Delay.Load()))
		var data []sandbox.Object
		for i, text := range request.Input {
			vector, topic := make([]float64, len(topics)), 0
			for !topics[topic].MatchString(text) {
				topic++
			}
			if vector[topic] = 1; strings.Contains(text, Signed) {
				vector = signature
			}
			data = append(data, sandbox.Object{"object": "embedding", "index": i, "embedding": vector})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(sandbox.Object{"object": "list", "model": "scripted", "data": data, "usage": sandbox.Object{"prompt_tokens": 1, "total_tokens": 1}})
	}))
	t.Cleanup(listener.Close)
	e.URL = listener.URL + "/v1"
	return e
}
