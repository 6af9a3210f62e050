//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

// person runs pcgen in a project, on a machine where no host has ever run.
type person struct {
	t     *testing.T
	home  *sandbox.Home
	proxy *proxy.Proxy
	dir   string
}

func newPerson(t *testing.T, s *server.Server) person {
	t.Helper()
	world.AwaitTurn(t)
	p := person{t: t, home: sandbox.NewHome(t), proxy: proxy.Start(t, s.URL, nil)}
	p.home.Link(t, "pcgen", world.Binary(t))
	p.home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = p.proxy.URL
	p.home.Env["POWERCONTEXT_OPENCODE_AUTHORIZATION"] = s.Authorization
	world.AllowSlowness(p.home)
	p.dir = p.home.Clone(t, world.Remote())
	return p
}

func (p person) run(args ...string) sandbox.Result {
	p.t.Helper()
	return p.home.Run(p.t, p.dir, "pcgen", args...)
}

// memory gives what a "pcgen memory" command prints, which must succeed.
func (p person) memory(args ...string) string {
	p.t.Helper()
	return p.run(append([]string{"memory"}, args...)...).OK(p.t).Stdout
}

// refused gives all that a "pcgen memory" command prints, which must exit with the code.
func (p person) refused(code int, args ...string) string {
	p.t.Helper()
	ran := p.run(append([]string{"memory"}, args...)...)
	mustEqual(p.t, "the exit code of "+ran.Command+"\n"+ran.Stderr, ran.Code, code)
	return ran.Stdout + ran.Stderr
}

func (p person) json(args ...string) (result any) {
	p.t.Helper()
	sandbox.Must(p.t, json.Unmarshal([]byte(p.memory(append(args, "--json")...)), &result))
	return result
}

// add gives the new entry's id.
func (p person) add(args ...string) string {
	p.t.Helper()
	return sandbox.Text(p.json(append([]string{"add"}, args...)...), "id")
}

// entries has a line for each, the newest first: its kind, a star if it is pinned, and its text.
func (p person) entries(args ...string) string {
	p.t.Helper()
	var lines []string
	for _, entry := range sandbox.List(p.json(append([]string{"list"}, args...)...), "entries") {
		star := map[any]string{true: "*"}[sandbox.Get(entry, "pinned")]
		lines = append(lines, fmt.Sprintf("%s%s: %s", sandbox.Text(entry, "kind"), star, sandbox.Text(entry, "text")))
	}
	return strings.Join(lines, "\n")
}
