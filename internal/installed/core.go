package installed

import (
	"context"
	"errors"
	"slices"
	"strings"

	"pcgen/internal/engine"
	"pcgen/internal/hosts/host"
	"pcgen/internal/manifest"
	"pcgen/internal/server"
	"pcgen/internal/system/problem"
)

// Core is the plugins' own client, set up as one site's plugin is. Its methods give changed copies.
type Core struct {
	// Site's Env has the variables that the host lays over this process's own.
	Site
	// Server is set by WithServer.
	Server server.Endpoint

	hasTools         bool
	plan             plan
	saved            *savedServer
	dir              string
	projectVariables []host.ProjectVariable
	asIfTrusted      bool
}

type savedServer struct {
	ServerURL         string `json:"serverUrl,omitempty"`
	AllowInsecureHTTP bool   `json:"allowInsecureHttp,omitempty"`
}

// Core runs the installed plan.
func (s Site) Core() (Core, error) {
	p, err := s.plan(s.PluginManifest())
	return s.coreWith(p), err
}

// PluginCore is Core for a host that has started pcgen. The default plan must not stand in for a lost one, as it may send more.
func (s Site) PluginCore() (Core, error) {
	plugin, dir := s.PluginManifest()
	if dir == "" {
		return Core{}, problem.Errorf("memory is off, as pcgen's manifest in %s is missing or damaged", s.Config).WithRemedy("Run 'pcgen setup %s'", s.Host.Name())
	}
	p, err := s.plan(plugin, dir)
	return s.coreWith(p), err
}

// DefaultCore runs the default plan, for work that no plan has a say in.
func (s Site) DefaultCore() Core { return s.coreWith(defaultPlan()) }

// CoreOf runs the plan of units that are yet to be installed.
func (s Site) CoreOf(units []manifest.Unit) Core {
	p, _ := readPlan(units[0].Files[manifest.PlanFile])
	return s.coreWith(p)
}

func (s Site) coreWith(p plan) Core {
	if setter, ok := s.Host.(host.VariableSetter); ok && s.Config != "" {
		s.Env = s.Env.With(setter.UserVariables(s.Config))
	}
	return Core{Site: s, plan: p}
}

// WithSavedServer has the Server that a setup is about to save, in place of the plan's.
func (c Core) WithSavedServer(choices Choices) Core {
	c.saved = &savedServer{choices.ServerURL, choices.AllowInsecureHTTP}
	return c
}

// WithSetting has one of the host's variables set, or unset by an empty value.
func (c Core) WithSetting(setting, value string) Core {
	c.Env = c.Env.With(map[string]string{c.Host.Variable(setting): value})
	return c
}

// WithTools lets a command see the plan's tools, which most can spare the time of reading.
func (c Core) WithTools() Core {
	c.hasTools = true
	return c
}

// In works on the project in a folder, whose links are resolved.
func (c Core) In(dir string) Core {
	c.dir = dir
	return c
}

// AsIfTrusted has WithProjectSettings read a folder that the user has yet to trust in the host.
func (c Core) AsIfTrusted() Core {
	c.asIfTrusted = true
	return c
}

// WithProjectSettings also obeys what the host would take from the project's folder, as far as the plugin would.
func (c Core) WithProjectSettings(ctx context.Context) Core {
	setter, ok := c.Host.(host.VariableSetter)
	if !ok || c.Config == "" || len(c.Manifests()) == 0 {
		return c
	}
	if variables, isTrusted := setter.ProjectVariables(ctx, c.Env, c.Config, c.dir); isTrusted || c.asIfTrusted {
		c.projectVariables = variables
	}
	for _, v := range c.projectVariables {
		// A project's HOME or proxy must not steer pcgen itself.
		if strings.HasPrefix(v.Name, "POWERCONTEXT_") {
			c.Env = c.Env.With(map[string]string{v.Name: v.Value})
		}
	}
	return c
}

// WithLoadedVariables is for a process that the host has started. It notes which of its variables are the project's.
func (c Core) WithLoadedVariables(ctx context.Context) Core {
	if setter, ok := c.Host.(host.VariableSetter); ok {
		variables, _ := setter.ProjectVariables(ctx, c.Env, c.Config, c.dir)
		c.projectVariables = slices.DeleteFunc(variables, func(v host.ProjectVariable) bool { return c.Env.Getenv(v.Name) != v.Value })
	}
	return c
}

// WithServer finds the Server in the settings, and sends nothing. Settings that name no usable Server are bad input.
func (c Core) WithServer(ctx context.Context) (Core, error) {
	c.Server = server.Endpoint{Env: c.Env, HostName: c.Host.Name(), TokenVariable: c.Host.Variable("AUTHORIZATION")}
	err := serverCommand.Run(ctx, c, None{}, &c.Server)
	return c, err
}

// StateDir is the folder that the plugin reads the projects' choices from. A host's settings can move it.
func (c Core) StateDir() string {
	dir, _ := c.Env.StateDir() // the core reports a folder that cannot be used
	return dir
}

func (c Core) input(command string, argument any, p plan) map[string]any {
	return map[string]any{
		"command": command, "argument": argument, "host": c.Host.Name(), "plan": p, "saved": c.saved,
		"directory": c.dir, "projectVariables": c.projectVariables,
	}
}

// Serve starts the core as a plugin with its tools. See templates/runtime/hosts/mcp/serve.ts.
func (c Core) Serve(isStartedByHost, hasPerson bool) *engine.Service {
	return engine.Serve(c.Env, c.input("serve", map[string]bool{"isStartedByHost": isStartedByHost, "hasPerson": hasPerson}, c.plan))
}

// ServeLearning starts the core for "pcgen learn". See templates/runtime/commands/learn.ts.
func (c Core) ServeLearning() *engine.Service {
	return engine.Serve(c.Env, c.input("learn", nil, c.plan.withoutTools()))
}

// Command names one of those in templates/runtime/commands/commands.ts, with its input and its result.
// Each is declared once, beside its types. A test in internal/engine holds the two sides to the same names.
type Command[Input, Result any] string

// None is the input or the result of a command that has none.
type None struct{}

var (
	serverCommand   = Command[None, server.Endpoint]("server")
	redactCommand   = Command[string, string]("redact")
	checkURLCommand = Command[string, URL]("checkUrl")
)

// Run fills in result, which may be nil. A command that sends a request needs WithServer first.
func (name Command[Input, Result]) Run(ctx context.Context, c Core, argument Input, result *Result) error {
	p, script := c.plan, engine.Main
	if !c.hasTools {
		p = p.withoutTools()
	}
	if string(name) == string(serverCommand) {
		script = engine.Server
	}
	err := engine.Run(ctx, script, c.Env, c.input(string(name), argument, p), result)
	if failed, ok := errors.AsType[*engine.RequestError](err); ok && failed.Kind == "timeout" {
		return problem.From(c.Server.Explain(err)).WithRemedy("See the Server's log. If it is only slow, raise %s.", c.Host.Variable("REQUEST_TIMEOUT_MS"))
	}
	return c.Server.Explain(err)
}

// Redact gives the text without anything secret-shaped, and without the Server's token. It gives none of it if that fails.
func (c Core) Redact(ctx context.Context, text string) (clean string) {
	if err := redactCommand.Run(ctx, c, text, &clean); err != nil {
		return "(not shown, as it could not be searched for secrets)"
	}
	return clean
}

// URL is a Server's address in the form that the plugin uses.
type URL struct {
	Base string
	// Insecure is plain HTTP to another machine.
	Insecure bool
}

// CheckURL judges an address. Its error never repeats the text, which may hold a password.
func (c Core) CheckURL(ctx context.Context, text string) (url URL, err error) {
	if err = checkURLCommand.Run(ctx, c, text, &url); err != nil {
		return url, problem.Errorf("the address %w", err)
	}
	return url, nil
}
