//go:build e2e

package cost

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
	"pcgen/internal/hosts/opencode"
)

// record is what was timed inside one host process.
type record struct {
	// Load is in milliseconds. So is Register, the time that Claude Code takes to accept the tools.
	Load, Register float64
	// Hooks are the times in the plugin's hooks, and Waits those in which a recall request was under way.
	Hooks, Waits []span
	// CPU has the milliseconds of each of Hooks, where a hook is a process.
	CPU samples
}

// own is the time in the hooks within each window, less the recall request.
func (r record) own(windows []span) (own samples) {
	for _, window := range windows {
		own = append(own, covered(window, slices.Concat(r.Hooks, r.Waits))-covered(window, r.Waits))
	}
	return own
}

// cpu is that of the hooks within the windows.
func (r record) cpu(windows []span) (cpu samples) {
	for at, ms := range r.CPU {
		if covered(r.Hooks[at], windows) > 0 {
			cpu = append(cpu, ms)
		}
	}
	return cpu
}

// A stopwatch times the plugin inside a real host.
type stopwatch interface {
	// read returns the running host's record, once that is complete.
	read(t testing.TB) record
	// bundle is the path of the installed plugin's code, or empty where the host starts pcgen.
	bundle() string
}

// pluginFiles has the folder of an installed bundle, its name, and the name under which the host would load a script instead.
type pluginFiles struct{ folder, bundle, script string }

var (
	openCodePlugin = pluginFiles{".config/opencode/" + opencode.PluginDir, opencode.PluginFile, "powercontext.ts"}
	piPlugin       = pluginFiles{".pi/agent/extensions/pcgen", "extension.js", "index.ts"}
)

var stopwatches = map[string]func(testing.TB, *world.World) stopwatch{
	"opencode":    wrap(openCodePlugin),
	"pi":          wrap(piPlugin),
	"codex":       standInWith(relayScript),
	"gemini-cli":  standInWith(hookScript),
	"claude-code": func(_ testing.TB, w *world.World) stopwatch { return claudeLog{w} },
}

// flushTime is longer than a record waits to be written.
const flushTime = 1200 * time.Millisecond

// wrapper is wrapper.ts in the plugin's place, for a host that does not time hooks.
type wrapper struct{ *world.World }

func wrap(plugin pluginFiles) func(testing.TB, *world.World) stopwatch {
	return func(t testing.TB, w *world.World) stopwatch {
		t.Helper()
		replacePlugin(t, w, plugin, "wrapper.ts")
		w.Home.Env["COST_RECORD"] = w.Home.Path("record.json")
		return wrapper{w}
	}
}

// replacePlugin puts a script of this folder in the plugin's place, and tells it where the bundle has gone.
func replacePlugin(t testing.TB, w *world.World, plugin pluginFiles, name string) {
	t.Helper()
	w.Home.Env["COST_BUNDLE"] = w.Home.Path("bundle.mjs")
	sandbox.Must(t, os.Rename(w.Home.Path(plugin.folder, plugin.bundle), w.Home.Env["COST_BUNDLE"]))
	sandbox.Write(t, w.Home.Path(plugin.folder, plugin.script), sandbox.ReadAll(t, script(name)))
}

func (s wrapper) bundle() string { return s.Home.Env["COST_BUNDLE"] }

func (s wrapper) read(t testing.TB) (r record) {
	t.Helper()
	time.Sleep(flushTime)
	sandbox.Must(t, json.Unmarshal([]byte(sandbox.ReadAll(t, s.Home.Path("record.json"))), &r))
	return r
}

// claudeLog reads the times that Claude Code writes to its debug log.
type claudeLog struct{ *world.World }

func (s claudeLog) bundle() string {
	return s.Home.Path(".claude", "skills", "powercontext", "hooks", "register.js")
}

var (
	hookLine   = regexp.MustCompile(`hooks module (\S+) (prompt\.\w+|session\.start|tool\.call) settled in ([\d.]+)ms`)
	recallLine = regexp.MustCompile(`\$\.http\.fetch \(pcgen\): 200 in (\d+)ms`)
)

func (s claudeLog) read(t testing.TB) (r record) {
	t.Helper()
	time.Sleep(flushTime)
	var found, inner float64
	for line := range strings.Lines(s.Logs(t)) {
		stamp, _, _ := strings.Cut(line, " ")
		at, err := time.Parse(time.RFC3339, stamp)
		if err != nil {
			continue
		}
		now := between(at, at).To
		switch hook, recall := hookLine.FindStringSubmatch(line), recallLine.FindStringSubmatch(line); {
		case strings.Contains(line, "Read hooks.json for plugin pcgen") && found == 0:
			found = now
		case strings.Contains(line, "hooks module pcgen@skills-dir loaded"):
			r.Load = now - found
		case recall != nil:
			r.Waits = append(r.Waits, span{now - number(t, recall[1]), now})
		case hook != nil && hook[1] != "pcgen@skills-dir":
			// A hook's time includes that of the hooks after it, and the outermost of those is logged last.
			inner = number(t, hook[3])
		case hook != nil && hook[2] == "session.start":
			r.Register, inner = number(t, hook[3])-inner, 0
		case hook != nil:
			r.Hooks, inner = append(r.Hooks, span{now - number(t, hook[3]), now - inner}), 0
		}
	}
	if r.Load <= 0 || len(r.Hooks) == 0 {
		t.Fatal("Claude Code's debug log no longer has the lines that time a plugin")
	}
	return r
}

func number(t testing.TB, text string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(text, 64)
	sandbox.Must(t, err)
	return value
}
