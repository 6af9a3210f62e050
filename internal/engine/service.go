package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"sync/atomic"

	"pcgen/internal/system/platform"
)

// Service is a script that goes on running, and answers requests. Several can be under way at once.
type Service struct {
	port     *port
	requests chan map[string]any
	lastID   atomic.Int64
	// waiting has a channel for the answer to each request, by its id.
	waiting sync.Map
	// ended is closed once the script has, and err then says why.
	ended chan struct{}
	err   error
}

// Serve starts a script that takes its requests from "receive", and gives its answers to "reply".
func Serve(env platform.Env, input any) *Service {
	s := &Service{port: newPort(env), requests: make(chan map[string]any), ended: make(chan struct{})}
	s.port.operations["receive"] = func(ctx context.Context, _ []byte) (any, error) {
		select {
		case request := <-s.requests:
			return request, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	s.port.operations["reply"] = instant(s.reply)
	go func() {
		defer close(s.ended)
		defer s.port.close()
		ending, err := execute(context.Background(), Main.bytecode(), s.port, input)
		if err == nil {
			err = decode(ending, nil)
		}
		s.err = cmp.Or(err, errors.New("the plugin's core has ended"))
	}()
	return s
}

func (s *Service) reply(in struct {
	ID      int64
	Outcome json.RawMessage
},
) (any, error) {
	if answer, waits := s.waiting.Load(in.ID); waits {
		answer.(chan []byte) <- in.Outcome
	}
	return nil, nil
}

func (s *Service) send(request map[string]any) {
	select {
	case s.requests <- request:
	case <-s.ended:
	}
}

// Ask waits for the answer to a request. When ctx ends first, the script is told to give that work up.
func (s *Service) Ask(ctx context.Context, request map[string]any, result any) error {
	id, answer := s.lastID.Add(1), make(chan []byte, 1)
	s.waiting.Store(id, answer)
	defer s.waiting.Delete(id)
	request = maps.Clone(request)
	request["id"] = id
	s.send(request)
	select {
	case outcome := <-answer:
		return decode(outcome, result)
	case <-s.ended:
		return s.err
	case <-ctx.Done():
		s.send(map[string]any{"id": id, "kind": "cancel"})
		return context.Cause(ctx)
	}
}

// Close lets the script finish what it has begun.
func (s *Service) Close() {
	s.send(map[string]any{"kind": "close"})
	<-s.ended
}
