//go:build e2e && personal

package e2e

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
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
		o.useServer(release)
	}
	t.Cleanup(o.stopServer)
	return o
}

// useServer puts the Server in that folder of .tools on the PATH.
func (o owner) useServer(folder string) {
	sandbox.Must(o.t, os.RemoveAll(o.home.Program("powercontext")))
	o.home.Link(o.t, "powercontext", sandbox.Pinned(o.t, folder+"/bin/powercontext"))
}

func (o owner) stopServer() {
	if output, err := o.home.Command(context.WithoutCancel(o.t.Context()), o.dir, "pcgen", "server", "stop").CombinedOutput(); err != nil {
		o.t.Errorf("the Server was left running: %s", output)
	}
}

// with installs another host on the machine.
func (o owner) with(kind host.Kind) *world.World {
	w := o.world.Unprepared(kind)
	w.Prepare(o.t, o.home, w.Model.URL, host.Config{})
	for name, value := range maps.Clone(o.home.Env) {
		if setting, isOfHost := strings.CutPrefix(name, o.world.Prefix); isOfHost {
			o.home.Env[kind.Prefix+setting] = value
		}
	}
	return w
}

// neighbour is another account on the machine, with a clone of the same project. It would take the same port.
func (o owner) neighbour() owner {
	t := o.t
	n := owner{person: person{t: t, home: sandbox.NewHome(t)}, api: o.api}
	n.dir = n.home.Clone(t, strings.TrimSpace(o.home.Run(t, o.dir, "git", "remote", "get-url", "origin").OK(t).Stdout))
	n.home.Env["POWERCONTEXT_SERVER_HTTP_PORT"] = o.home.Env["POWERCONTEXT_SERVER_HTTP_PORT"]
	world.AllowSlowness(n.home)
	n.home.Link(t, "systemctl", "/bin/false")
	// It may not be able to read this checkout.
	for to, from := range map[string]string{"pcgen": world.Binary(t), "released": sandbox.Pinned(t, releasedProgram), "server": sandbox.Pinned(t, "server")} {
		n.home.Run(t, n.dir, "/bin/cp", "-a", from, n.home.Program(to)).OK(t)
	}
	n.home.Link(t, "powercontext", n.home.Program("server/bin/powercontext"))
	n.home.GiveAway(t)
	t.Cleanup(n.stopServer)
	return n
}

// released runs the last release of pcgen, which must succeed.
func (o owner) released(args ...string) string {
	o.t.Helper()
	return o.home.Run(o.t, o.dir, o.ownCopy("released", releasedProgram), args...).OK(o.t).Stdout
}

func (o owner) python() string { return o.ownCopy("server/bin/python", "server/bin/python") }

// ownCopy is a neighbour's copy of a pinned program, or else that program.
func (o owner) ownCopy(name, pinned string) string {
	if _, err := os.Stat(o.home.Program(name)); err == nil {
		return o.home.Program(name)
	}
	return sandbox.Pinned(o.t, pinned)
}

func (o owner) token() string {
	return strings.TrimSpace(o.run("server", "token").Stdout)
}

// own reaches the Server as another client of its owner's does.
func (o owner) own() *server.Server {
	return &server.Server{API: sandbox.API{URL: o.api.URL, Authorization: "Bearer " + o.token()}}
}

// capture stores a prompt, and gives the id of its Source.
func (o owner) capture(scope, text string) string {
	id := "codex-user-prompt:" + rand.Text()
	o.own().Call(o.t, http.MethodPost, "/v1/sources/content", object{"scope_id": scope, "source_id": id, "content": text})
	return id
}

// propose makes a Candidate, and gives its id.
func (o owner) propose(scope, lesson string) string {
	return sandbox.Text(o.own().Call(o.t, http.MethodPost, "/v1/experience/propose", object{
		"scope_id": scope, "proposal": object{"situation": "It failed.", "action": "We looked.", "outcome": "It worked.", "lesson": lesson},
		"source_refs": []object{{"name": "content", "source_id": o.capture(scope, "Some evidence")}}, "artifact_refs": []any{},
	}), "candidate_id")
}

func (o owner) awaitPrompt(text string) {
	o.t.Helper()
	sandbox.Until(o.t, "the prompt "+text, func() bool {
		return strings.Contains(sandbox.JSON(sandbox.Get(o.json("prompts", "--limit", "100"), "captured")), text)
	})
}

// holders lists the files whose bytes hold a text, in any letter case, below some folders or else the home.
func (o owner) holders(text string, dirs ...string) string {
	if dirs == nil {
		dirs = []string{o.home.Dir}
	}
	found := o.home.Feed(o.t, text, o.dir, "/bin/grep", append([]string{"-rliF", "-f", "-", "--exclude=pcgen", "-D", "skip"}, dirs...)...).Stdout
	return strings.Join(slices.Sorted(strings.Lines(found)), "")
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
