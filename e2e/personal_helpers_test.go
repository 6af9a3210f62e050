//go:build e2e && personal

package e2e

import (
	"context"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

// owner is a person whose Server is pcgen's to run. Their machine has Claude Code, and no service manager.
type owner struct {
	person
	world *world.World
	// api is where their Server will listen, on a port of the test's own.
	api *server.Server
}

// newOwner puts the Server in that folder of .tools on the PATH, unless it is empty.
func newOwner(t *testing.T, release string) owner {
	t.Helper()
	port := server.FreePort(t)
	api := &server.Server{API: sandbox.API{URL: "http://127.0.0.1:" + port}}
	w := world.New(t, host.ClaudeCode, world.Options{Server: api, NoSetup: true})
	o := owner{person{t: t, home: w.Home, dir: w.Project(t)}, w, api}
	o.home.Env["POWERCONTEXT_SERVER_HTTP_PORT"] = port
	o.home.Link(t, "systemctl", "/bin/false")
	if release != "" {
		o.home.Link(t, "powercontext", sandbox.Pinned(t, release+"/bin/powercontext"))
	}
	t.Cleanup(func() {
		if output, err := o.home.Command(context.WithoutCancel(t.Context()), o.dir, "pcgen", "server", "stop").CombinedOutput(); err != nil {
			t.Errorf("the Server was left running: %s", output)
		}
	})
	return o
}

func (o owner) data() string { return o.home.Path(".local", "share", "powercontext") }

// server gives all that a "pcgen server" command prints, which must exit with the code.
func (o owner) server(code int, args ...string) string {
	o.t.Helper()
	ran := o.run(append([]string{"server"}, args...)...)
	if ran.Code != code {
		o.t.Fatalf("%s exited with %d, want %d\n%s%s", ran.Command, ran.Code, code, ran.Stdout, ran.Stderr)
	}
	return ran.Stderr + ran.Stdout
}

func (o owner) decoded(args ...string) (result any) {
	o.t.Helper()
	sandbox.Must(o.t, json.Unmarshal([]byte(o.run(append(args, "--json")...).Stdout), &result))
	return result
}

// check gives the status and the words of one of doctor's checks.
func (o owner) check(id string) string {
	o.t.Helper()
	for _, c := range sandbox.List(o.decoded("doctor"), "checks") {
		if sandbox.Text(c, "id") == id {
			return sandbox.Text(c, "status") + " " + sandbox.Text(c, "detail") + " Fix: " + sandbox.Text(c, "fix")
		}
	}
	return "no such check"
}

var quotedCommand = regexp.MustCompile(`'((?:pcgen|powercontext) [^']*)'`)

// paste runs in a shell each command that a fix quotes, with the words filled in that stand for the user's own.
func (o owner) paste(fix string, placeholders ...string) {
	o.t.Helper()
	commands := quotedCommand.FindAllStringSubmatch(fix, -1)
	if commands == nil {
		o.t.Fatalf("no command in: %s", fix)
	}
	for _, command := range commands {
		o.home.Run(o.t, o.dir, "/bin/sh", "-c", strings.NewReplacer(placeholders...).Replace(command[1])).OK(o.t)
	}
}

func mustBePrivate(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		info, err := os.Stat(path)
		sandbox.Must(t, err)
		mustEqual(t, "what others may do with "+path, info.Mode().Perm()&0o077, 0)
	}
}
