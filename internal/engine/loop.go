package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"modernc.org/quickjs"
)

// loop is one run of a script. Only the goroutine that made it touches the VM. Operations that wait run beside it.
type loop struct {
	vm      *quickjs.VM
	port    *port
	settled chan settlement
	// running holds the way to cancel each operation that the script still waits for.
	running map[int]context.CancelFunc
	lastID  int
	workers sync.WaitGroup
	// ending is what the script gave to "finish".
	ending []byte
}

type settlement struct {
	id      int
	outcome string
}

// execute runs a script until it finishes, and leaves nothing running.
func execute(ctx context.Context, bytecode []byte, port *port, input any) ([]byte, error) {
	text, err := json.Marshal(input)
	if err != nil {
		return nil, err
	}
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	defer vm.Close()
	vm.SetMemoryLimit(memoryLimit)
	vm.SetGCThreshold(firstCollection)
	l := &loop{vm: vm, port: port, settled: make(chan settlement), running: map[int]context.CancelFunc{}}
	defer l.workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(ctx, vm.Interrupt)()

	err = l.run(ctx, bytecode, string(text))
	switch {
	case ctx.Err() != nil && l.ending == nil:
		return nil, context.Cause(ctx)
	case err != nil && l.ending == nil:
		return nil, fmt.Errorf("the plugin's core failed: %w", err)
	}
	return l.ending, nil
}

func (l *loop) run(ctx context.Context, bytecode []byte, input string) error {
	err := errors.Join(
		l.vm.RegisterFunc("engineCall", l.call, false),
		l.vm.RegisterFunc("engineStart", func(operation, input string) int { return l.start(ctx, operation, input) }, false),
		l.vm.RegisterFunc("engineCancel", l.forget, false))
	if err == nil {
		_, err = l.vm.EvalBytecode(bytecode)
	}
	if err == nil {
		_, err = l.vm.Call("engineMain", input)
	}
	for err == nil && ctx.Err() == nil {
		var jobs int
		if jobs, err = l.vm.ExecutePendingJobs(); err != nil || l.ending != nil {
			break
		}
		if jobs > 0 { // the library stops a long queue early, so more may be left
			continue
		}
		if len(l.running) == 0 {
			// A script with no memory left cannot even report that.
			return errors.New("it is out of memory, or waits for something that nothing will do")
		}
		select {
		case s := <-l.settled:
			l.forget(s.id)
			_, err = l.vm.Call("engineSettle", s.id, s.outcome)
		case <-ctx.Done():
		}
	}
	return err
}

func (l *loop) call(operation, input string) string {
	if operation == "finish" {
		l.ending = []byte(input)
		return "{}"
	}
	return l.port.do(context.Background(), operation, input)
}

func (l *loop) start(ctx context.Context, operation, input string) int {
	l.lastID++
	id := l.lastID
	ctx, l.running[id] = context.WithCancel(ctx)
	l.workers.Go(func() {
		select {
		case l.settled <- settlement{id, l.port.do(ctx, operation, input)}:
		case <-ctx.Done():
		}
	})
	return id
}

func (l *loop) forget(id int) {
	if cancel, ok := l.running[id]; ok {
		cancel()
		delete(l.running, id)
	}
}
