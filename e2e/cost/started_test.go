//go:build e2e

package cost

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// Each of these scripts takes the place of the copy of pcgen that a host starts. It writes a line for each hook, with
// its start and its end in seconds, and with the CPU seconds of a process that ran for that hook alone.
const (
	relayScript = `exec "$bun" "$relay" "$log" "$pcgen" "$@"`
	hookScript  = `[ "$1" = hook ] || exec "$pcgen" "$@"
TIMEFORMAT='%3U %3S'
exec 3>&2
{ from=$EPOCHREALTIME; time { "$pcgen" "$@" 2>&3; printf '%s %s ' $from $EPOCHREALTIME >&2; }; } 2>>"$log"`
)

type standIn struct{ log string }

func standInWith(script string) func(testing.TB, *world.World) stopwatch {
	return func(t testing.TB, w *world.World) stopwatch {
		t.Helper()
		s, program := standIn{w.Home.Path("hooks.log")}, w.Program(t)
		sandbox.Must(t, os.Rename(program, program+".real"))
		names := fmt.Sprintf("#!/bin/bash\nlog='%s' pcgen='%s.real' bun='%s' relay='%s'\n", s.log, program,
			sandbox.Pinned(t, "node_modules/.bin/bun"), filepath.Join(sandbox.Root(), "e2e", "cost", "relay.ts"))
		sandbox.Must(t, os.WriteFile(program, []byte(names+script+"\n"), 0o755))
		return s
	}
}

func (standIn) bundle() string { return "" }

func (s standIn) read(t testing.TB) (r record) {
	t.Helper()
	for line := range strings.Lines(sandbox.ReadAll(t, s.log)) {
		fields := strings.Fields(line)
		ms := func(at int) float64 { return 1000 * number(t, fields[at]) }
		r.Hooks = append(r.Hooks, span{ms(0), ms(1)})
		if len(fields) == 4 {
			r.CPU = append(r.CPU, ms(2)+ms(3))
		}
	}
	return r
}
