//go:build e2e && personal

package e2e

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

// This is the README's first command. It installs from PyPI, held to the pins of the other tests.
func TestPersonalServerOnAFreshMachine(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "servers/previous") // whose recall is weak, so it is passed over
	host.OpenCode2.Prepare(t, o.home, o.world.Model.URL, host.Config{})
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "PIP_") || strings.Contains(name, "CERT") || strings.Contains(name, "CA_BUNDLE") {
			o.home.Env[name] = value
		}
	}
	// The pins were resolved on a newer 3.11 than Debian's.
	o.home.Env["PIP_CONSTRAINT"], o.home.Env["PIP_IGNORE_REQUIRES_PYTHON"] = filepath.Join(sandbox.Root(), "tools", "requirements.txt"), "1"
	python, err := filepath.EvalSymlinks(sandbox.Pinned(t, "server/bin/python"))
	sandbox.Must(t, err)
	o.home.Link(t, "python3", python)

	o.home.Env["PIP_NO_INDEX"] = "1"
	mustHave(t, "an installation that fails", o.server(1, "start"), "was not installed", "reaches PyPI")
	left, _ := filepath.Glob(o.home.Path(".local/state/pcgen/server/releases/*"))
	mustEqual(t, "what it left", len(left), 0)
	delete(o.home.Env, "PIP_NO_INDEX")

	output, err := o.home.Command(t.Context(), o.dir, "pcgen", "setup", "--start-server").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Log(string(output))
	mustHave(t, "the output", string(output), "Installing PowerContext 1.4.1", "no service manager", "Started the Server at "+o.api.URL, "No problems found", "restart OpenCode and Claude Code")
	remember(t, o.world, o.dir, tabsDecision)
	mustHave(t, "a new conversation", recalled(o.world.Open(t, o.dir).Say(tabsQuestion)), tabsDecision)
	mustHave(t, "OpenCode's recall", o.run("recall", "--host", "opencode", tabsQuestion).OK(t).Stdout, tabsDecision)

	// An upgrade of Python takes away the interpreter that the installation links to.
	losePython := func() {
		links, _ := filepath.Glob(o.home.Path(".local/state/pcgen/server/releases/*/bin/python*"))
		for _, link := range links {
			sandbox.Must(t, cmp.Or(os.Remove(link), os.Symlink(python+".old", link)))
		}
	}
	token := o.token()
	losePython()
	o.crash()
	o.awaitLog("Installing PowerContext 1.4.1")
	// The command waits for the supervisor's installation, which takes longer than a test waits for a sign.
	sandbox.Must(t, o.home.Command(t.Context(), o.dir, "pcgen", "server", "backup").Run())
	o.awaitServer()
	mustHave(t, "the entries on a new installation", o.entries(), tabsDecision)
	losePython()
	o.useServer("server")
	mustHave(t, "a start without that Python", o.server(0, "start"), "Started the Server")
	mustHave(t, "the entries after that", o.entries(), tabsDecision)
	mustEqual(t, "the token", o.token(), token)

	mustHave(t, "uninstall", o.run("uninstall", "--all").OK(t).Stdout, "'pcgen server uninstall'", o.data())
	mustHave(t, "the Server's uninstall", o.server(0, "uninstall"), o.data())
	left, _ = filepath.Glob(o.home.Path(".local/state/pcgen/server/*"))
	mustEqual(t, "what is left beside the lock", len(left), 1)
}

func TestPersonalServerTakesOverEarlierData(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	sandbox.Write(t, filepath.Join(o.dir, ".env"), "DATABASE_URL=postgres://${HOST}/shop\n")
	own := server.Start(t, server.Options{Data: o.data()})
	o.run("setup", "claude-code", "--server-url", own.URL).OK(t)
	o.add(tabsDecision)

	mustHave(t, "a start on the same data", o.server(1, "start"), "another program has", "open")
	delete(o.home.Env, "POWERCONTEXT_SERVER_HTTP_PORT")
	mustHave(t, "a start beside it", o.server(0, "start"), "pcgen did not start", own.URL)
	mustHave(t, "a stop", o.server(0, "stop"), "is not running")
	mustHave(t, "a change", o.server(1, "start", "--set", "LOGGING_LEVEL=DEBUG"), "leaves it alone")
	fix := o.check("server.extraction")
	mustHave(t, "the advice", fix, "stop this Server and run 'pcgen setup --start-server'")

	own.Process.Stop()
	fix = o.check("server.reachable")
	var starts sync.WaitGroup
	for range 2 {
		starts.Go(func() { o.paste(strings.Split(fix, "unless the URL is wrong")[0]) })
	}
	starts.Wait()
	mustEqual(t, "the entries", o.entries(), "decision: "+tabsDecision)
	mustEqual(t, "starts in the log", strings.Count(o.server(0, "logs", "--limit", "500"), "Server is ready"), 1)
	mustBePrivate(t, o.data(), filepath.Join(o.data(), "powercontext.db"), o.home.Path(".local/state/pcgen/server/server.env"))
	mustHave(t, "the dashboard", o.memory("open"), own.URL+"/dashboard/home")

	backup := sandbox.Text(o.decoded("server", "backup"), "backup")
	o.add(portDecision)
	mustHave(t, "no backup", o.server(2, "restore", ".env"), "is no backup")
	later := sandbox.Text(o.decoded("server", "restore", filepath.Base(backup)), "backup")
	mustEqual(t, "the restored entries", o.entries(), "decision: "+tabsDecision)

	o.server(0, "stop")
	mustHave(t, "the status", o.server(1, "status"), "not running")
	sandbox.Write(t, filepath.Join(o.data(), "powercontext.db"), strings.Repeat("damaged", 1000))
	mustHave(t, "a start on damaged data", o.server(1, "start"), "is damaged", "pcgen server restore")
	o.server(0, "restore", later)
	mustHave(t, "what the first restore replaced", o.entries(), portDecision)
}

func TestPersonalServerMovesToAnotherPort(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	app := httptest.NewServer(http.NotFoundHandler())
	defer app.Close()
	mustHave(t, "a start on a web app's port", o.server(1, "start", "--port", app.URL[len("http://127.0.0.1:"):]), "taken by another program", "--port")

	o.home.Env["PCGEN_NO_PROBE"] = "1" // That Server is made up.
	o.run("setup", "opencode", "--server-url", "https://memory.test").OK(t)
	delete(o.home.Env, "PCGEN_NO_PROBE")
	result := o.decoded("setup", "claude", "--start-server")
	mustEqual(t, "the host's Server", sandbox.Text(result, "plugin", "server_url"), o.api.URL)
	mustHave(t, "the notices", sandbox.JSON(sandbox.Get(result, "notices")), "different Servers", "opencode: https://memory.test")
	o.run("uninstall", "opencode").OK(t)
	scope := o.own().NewScope(t)
	o.run("scope", "--bind", scope).OK(t)

	// The Server is told by its command line, and not by any that names its settings.
	o.server(0, "stop")
	bystander := o.home.Start(t, o.dir, "/usr/bin/tail", "-f", o.home.Path(".local/state/pcgen/server/server.env"))
	o.world.Open(t, o.dir).Say("A prompt that has to wait")
	sandbox.Until(t, "the notice of the outage", func() bool {
		return strings.Contains(strings.Join(o.world.Host().Notices(), "\n"), "`pcgen server start`")
	})
	o.world.Restart()
	o.server(0, "stop")
	bystander.Until(t, "the check", func() bool { return bystander.Output() != "" })

	port := server.FreePort(t)
	o.run("setup", "--start-server", "--port", port).OK(t)
	mustHave(t, "the Scope", o.run("scope").OK(t).Stdout, scope, port)
	mustHave(t, "the stored prompts", sandbox.JSON(sandbox.Get(o.json("prompts"), "captured")), "A prompt that has to wait")

	port = server.FreePort(t)
	mustHave(t, "a bare start on another port", o.server(0, "start", "--port", port), "Renewed the plugin of Claude Code")
	mustHave(t, "the Scope", o.run("scope").OK(t).Stdout, scope, port)
}

func TestPersonalServerIsUpgraded(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "servers/previous")
	mustHave(t, "the first setup", o.released("setup", "--start-server"), "for API 1.3.0")
	mustHave(t, "the start that makes it private", o.server(0, "start"), "lacks the wide search", "pcgen server upgrade")
	mustHave(t, "the status", o.run("status").OK(t).Stdout, "1.3.0 lacks the wide search")
	mustHave(t, "doctor", o.check("server.recall"), "warn PowerContext 1.3.0 lacks", "pcgen server upgrade")
	o.add(tabsDecision)
	o.memory("forget", o.add("Given up long ago"))
	o.add("--kind", "constraint", pnpmEntry)
	mustHave(t, "a model on that release", o.server(1, "start", "--model", "scripted", "--model-url", server.StartModel(t).URL+"/v1"), "pcgen server upgrade")

	o.useServer("server")
	output := o.server(0, "upgrade")
	t.Log(output)
	mustHave(t, "the upgrade", output, "from 1.3.0 to 1.4.1", "From API 1.3.0 to 1.4.1", "regenerated")
	mustHave(t, "the entries", o.entries(), "constraint: "+pnpmEntry, "decision: "+tabsDecision)
	mustLack(t, "the entries", o.entries(), "Given up")
	mustHave(t, "the plugin", o.check("claude-code.drift"), "ok the plugin fits the Server's API, 1.4.1")
	mustHave(t, "a conversation", recalled(o.world.Open(t, o.dir).Say(tabsQuestion)), tabsDecision)
	mustHave(t, "a second upgrade", o.server(0, "upgrade"), "already")
}

func TestPersonalServerNamesTheWayFromDataThatIsTooOld(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	old := server.Start(t, server.Options{Data: o.data(), Release: "0.2.0"})
	o.run("setup", "claude-code", "--server-url", old.URL, "--from-server").OK(t)
	o.add(tabsDecision)
	mustLack(t, "doctor's advice", o.check("server.extraction"), "takes over")
	exported := o.memory("export")
	old.Process.Stop()
	delete(o.home.Env, "POWERCONTEXT_SERVER_HTTP_PORT")

	mustHave(t, "a start on that data", o.server(1, "start"), "cannot migrate", "pcgen memory export", "POWERCONTEXT_HOME")
	o.home.Env["POWERCONTEXT_HOME"] = o.home.Path("new")
	o.run("setup", "--start-server").OK(t)
	o.home.Feed(t, exported, o.dir, "pcgen", "memory", "import", "-").OK(t)
	mustEqual(t, "the entries", o.entries(), "decision: "+tabsDecision)
}

func TestPersonalServerGetsAToken(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	open := server.Start(t, server.Options{Data: o.data()})
	o.run("setup", "claude-code", "--server-url", open.URL).OK(t)
	o.add(tabsDecision)
	open.Process.Stop()

	guarded := server.Start(t, server.Options{Data: o.data(), Token: world.Token})
	o.home.Env["POWERCONTEXT_CLIENT_SERVER_URL"], o.home.Env["POWERCONTEXT_CLIENT_API_TOKEN"] = guarded.URL, world.Token
	o.home.Env["POWERCONTEXT_CLAUDE_AUTHORIZATION"] = guarded.Authorization
	o.add(portDecision)
	fix := o.check("claude-code.entries")
	mustHave(t, "the check", fix, "warn the token cannot change or forget 1 of 2")
	create, rest, _ := strings.Cut(fix, "and run")
	made := o.home.Run(t, o.dir, "/bin/sh", "-c", quotedCommand.FindStringSubmatch(create)[1]).OK(t).Stdout
	o.paste(rest, "ID", regexp.MustCompile(`scp_\w+`).FindString(made))
	mustEqual(t, "the check after its fix", o.check("claude-code.entries"), "no such check")
	o.memory("forget", o.add(tabsDecision))
}
