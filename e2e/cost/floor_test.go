//go:build e2e

package cost

import (
	"strings"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// A full floor has the plugin's tools, sends its requests and adds a note, with none of its code in the turn.
// What that costs is the host's and the Server's work, and no plugin can cost less. Each of these makes one of a user's plugin.
var fullFloors = map[string]func(testing.TB, *user){
	"opencode": floorPlugin(openCodePlugin),
	"pi":       floorPlugin(piPlugin),
	"codex": func(t testing.TB, u *user) {
		replaceProgram(t, u.World, `exec "$bun" "$scripts/floor-relay.ts" "$pcgen" "$@"`)
	},
	"claude-code": func(t testing.TB, u *user) {
		plan := u.Home.Path(".claude", "skills", "powercontext", "powercontext-plan.json")
		u.runScript(t, "floor-module.ts", claudeLog{u.World}.bundle(), plan, u.Home.Path("requests.json"))
	},
}

func floorPlugin(plugin pluginFiles) func(testing.TB, *user) {
	return func(t testing.TB, u *user) {
		replacePlugin(t, u.World, plugin, "floor-plugin.ts")
		u.Home.Env["COST_ASK"] = script("floor-ask.ts")
	}
}

// addFullFloor has a full floor with these requests take part in each round, until removeFullFloor.
func (p *pair) addFullFloor(requests ...proxy.Exchange) {
	w := world.New(p.B, p.with.Kind, world.Options{Server: p.with.Server})
	u := &user{World: w, dir: w.Project(p)}
	list := []sandbox.Object{}
	for _, request := range requests {
		list = append(list, sandbox.Object{"url": u.Proxy.URL + request.Path, "method": request.Method, "body": request.Body})
	}
	sandbox.Write(p, u.Home.Path("requests.json"), sandbox.JSON(list))
	fullFloors[u.Target](p, u)

	// This turn also fills the host's caches on disk. A host would skip a hook that fails.
	p.open(u)
	_, request := u.say("Hello.")
	p.checkFullFloor(u, request, len(requests))
	p.fullFloor = u
}

func (p *pair) checkFullFloor(u *user, request model.Request, requests int) {
	if !strings.Contains(request.Text(), "The floor's note.") || !strings.Contains(sandbox.JSON(request.Tools), "pc_remember") {
		p.Fatal("the full floor gave the model no note, or no tools")
	}
	if sent := len(u.Proxy.Seen("/")); sent < requests {
		p.Fatalf("the full floor sent %d of %d requests:%s", sent, requests, u.Proxy.Recent())
	}
}

func (p *pair) removeFullFloor() {
	p.fullFloor.Restart()
	p.fullFloor = nil
}
