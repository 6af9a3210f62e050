//go:build e2e

package cost

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// Each of these scripts takes the place of the copy of pcgen that a host starts. It writes a line for each hook, with
// its start and its end in seconds, and with the CPU seconds of a process that ran for that hook alone.
const (
	relayScript = `exec "$bun" "$scripts/relay.ts" "$log" "$pcgen" "$@"`
	hookScript  = `[ "$1" = hook ] || exec "$pcgen" "$@"
TIMEFORMAT='%3U %3S'
exec 3>&2
{ from=$EPOCHREALTIME; time { "$pcgen" "$@" 2>&3; printf '%s %s ' $from $EPOCHREALTIME >&2; }; } 2>>"$log"`
)

type standIn struct{ log string }

func standInWith(commands string) func(testing.TB, *world.World) stopwatch {
	return func(t testing.TB, w *world.World) stopwatch {
		t.Helper()
		s := standIn{w.Home.Path("hooks.log")}
		replaceProgram(t, w, fmt.Sprintf("log='%s'\n%s", s.log, commands))
		return s
	}
}

// replaceProgram puts shell commands in the place of the host's copy of pcgen.
func replaceProgram(t testing.TB, w *world.World, commands string) {
	t.Helper()
	program := w.Program(t)
	sandbox.Must(t, os.Rename(program, program+".real"))
	names := fmt.Sprintf("#!/bin/bash\npcgen='%s.real' bun='%s' scripts='%s'\n", program, sandbox.Pinned(t, "node_modules/.bin/bun"), script(""))
	sandbox.Must(t, os.WriteFile(program, []byte(names+commands+"\n"), 0o755))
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
