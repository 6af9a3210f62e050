//go:build e2e

package world

import (
	"flag"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

// There are more lanes than cores, so that one test's waiting is another's work.
// More than six would only queue at the Server, which is one process.
var laneLimit = flag.Int("lanes", min(runtime.GOMAXPROCS(0)+2, 6), "number of worlds that are in use at once")

// A lane is the queue of tests for one world. They run one at a time, in the order of their names.
type lane struct {
	waiting []string
	running string
	// open lasts from the first test to the last, and so does the world's host.
	open bool
}

// scheduler keeps a few lanes open at once, which bounds both the load and the memory of idle hosts.
type scheduler struct {
	changed *sync.Cond
	lanes   map[string]*lane
}

var lanes = scheduler{sync.NewCond(new(sync.Mutex)), map[string]*lane{}}

// enter waits for the test's turn in a lane, which lasts until the test ends.
// If no other test is waiting then, closing is called.
func (s scheduler) enter(t testing.TB, name string, closing func()) {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	if s.lanes[name] == nil {
		s.lanes[name] = new(lane)
	}
	l, test := s.lanes[name], t.Name()
	if l.running == test {
		return
	}
	l.waiting = append(l.waiting, test)
	slices.Sort(l.waiting)
	// A test with a second world does not wait for room, which it might itself be holding.
	for l.running != "" || l.waiting[0] != test || (!l.open && !s.isRunning(test) && !s.hasRoomFor(l)) {
		s.changed.Wait()
	}
	l.waiting, l.running, l.open = l.waiting[1:], test, true
	s.changed.Broadcast()
	t.Cleanup(func() { s.leave(name, closing) })
}

func (s scheduler) leave(name string, closing func()) {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	defer s.changed.Broadcast()
	l := s.lanes[name]
	l.running = ""
	if len(l.waiting) == 0 {
		closing()
		delete(s.lanes, name)
	}
}

// isRunning reports whether the test, or one that it is a subtest of, has its turn in a lane.
func (s scheduler) isRunning(test string) bool {
	for _, l := range s.lanes {
		if l.running != "" && strings.HasPrefix(test+"/", l.running+"/") {
			return true
		}
	}
	return false
}

// hasRoomFor opens the longest queues first, so that the run does not end with one of them alone.
func (s scheduler) hasRoomFor(next *lane) bool {
	open := 0
	for _, l := range s.lanes {
		if l.open {
			open++
		} else if len(l.waiting) > len(next.waiting) {
			return false
		}
	}
	return open < max(*laneLimit, 1)
}

func isInLane(t testing.TB) bool {
	lanes.changed.L.Lock()
	defer lanes.changed.L.Unlock()
	return lanes.isRunning(t.Name())
}

// Tests that run only commands have no host to wait for, and all at once they would swamp the shared Server.
var (
	commandTurns = make(chan struct{}, 3)
	inTurn       sync.Map
)

// AwaitTurn waits until few such tests are running. The turn lasts until the test ends, and covers its subtests.
// A test in a lane does not wait, since those that have a turn may be waiting for its lane.
func AwaitTurn(t testing.TB) {
	top, _, _ := strings.Cut(t.Name(), "/")
	if isInLane(t) {
		return
	}
	if *only != "" {
		t.Skip("-host leaves out the tests that run only commands")
	}
	if _, has := inTurn.LoadOrStore(top, true); has {
		return
	}
	commandTurns <- struct{}{}
	t.Cleanup(func() {
		inTurn.Delete(top)
		<-commandTurns
	})
}
