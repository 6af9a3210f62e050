package project

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Unregistered is the ScopeFrom of a project that has no Scope yet.
const Unregistered = "none"

// Scope is where a project's memory lies on one Server.
type Scope struct {
	ServerURL string `json:"server_url"`
	// ScopeFrom says how the Scope was found. It is empty when the Scope is not known.
	ScopeFrom  string `json:"scope_from"`
	ScopeID    string `json:"scope_id"`
	ScopeTitle string `json:"scope_title"`

	core installed.Core
}

// How says in words how the Scope was found.
func (s Scope) How() string {
	return map[string]string{
		"variable":   "set by " + s.core.Host.Variable("SCOPE_ID"),
		"bind":       "bound on this machine by 'pcgen scope --bind'",
		"server":     "the Server's binding for this project",
		"upstream":   "the Scope that PowerContext's own plugin uses for this folder",
		"project":    "the project's id, as this Server does not own Scopes",
		Unregistered: "the first prompt in this project registers one",
	}[s.ScopeFrom]
}

// Found is the result of scope.
type Found struct {
	Project
	Scope
	// Outranked is set when a variable names the Scope although --bind has saved one.
	Outranked bool `json:"scope_outranks_binding,omitempty"`
	// Notes tell of another Scope or name that the project has had.
	Notes []string `json:"notes,omitempty"`
}

var (
	scopeCommand = installed.Command[installed.None, Found]("scope")
	// BindCommand saves a Scope for the project and gives its id. An empty name forgets the saved one.
	BindCommand = installed.Command[string, string]("bind")
)

// Find gives the Scope that the next prompt would use, and registers none. When only the Server fails, it gives the
// error beside what is known here. With memory off it asks the Server nothing.
func Find(ctx context.Context, core installed.Core) (*Found, error) {
	found := &Found{Scope: Scope{ServerURL: core.Server.URL, core: core}}
	err := scopeCommand.Run(ctx, core, installed.None{}, found)
	if found.ID == "" {
		return nil, err
	}
	return found, err
}

func (f *Found) Print(w io.Writer) {
	cli.Printf(w, "Project  %s\nFolder   %s\nMemory   %s\nServer   %s (from %s)\n",
		safetext.Line(f.ID), safetext.Line(f.Root), f.onOrOff()+f.WhyOff(), f.ServerURL, safetext.Line(f.core.Server.From))
	switch id := safetext.Line(f.ScopeID); {
	case f.ScopeFrom == "" && !f.Enabled:
		cli.Printf(w, "Scope    not looked up while memory is off; 'pcgen enable' turns it on\n")
	case f.ScopeFrom == "":
	case f.ScopeFrom == Unregistered:
		cli.Printf(w, "Scope    none yet: %s\n", f.How())
	case f.ScopeTitle != "" && f.ScopeTitle != f.ID:
		cli.Printf(w, "Scope    %s %q (%s)\n", id, f.ScopeTitle, f.How())
	default:
		cli.Printf(w, "Scope    %s (%s)\n", id, f.How())
	}
}

// Show is Find for the first core, with what the user should also know.
func Show(ctx context.Context, cores []installed.Core, tell func(string)) (cli.Result, error) {
	found, err := Find(ctx, cores[0])
	if found == nil {
		return nil, err
	}
	if found.Outranked {
		tell(fmt.Sprintf("Warning: %s outranks the bound Scope. Unset it.", cores[0].Host.Variable("SCOPE_ID")))
	}
	for _, note := range found.Notes {
		tell(safetext.Line(note))
	}
	for _, note := range installed.Differences(cores) {
		tell(note)
	}
	return found, err
}

// Bind attaches the project to a Scope on each of the hosts' Servers that has it, and then shows the first of those.
// An empty id detaches it everywhere. With several Servers, it says what happened on each.
func Bind(ctx context.Context, cores []installed.Core, id string, tell func(string)) (cli.Result, error) {
	if _, dir := cores[0].PluginManifest(); dir == "" {
		cores = cores[:1] // No host is set up, so the others' settings are mere defaults.
	}
	several := slices.ContainsFunc(cores, func(c installed.Core) bool { return c.Server.URL != cores[0].Server.URL })
	var bound, others []installed.Core
	var lacking, failed error
	for _, core := range cores {
		var saved string
		err := BindCommand.Run(ctx, core, id, &saved)
		outcome := "not bound"
		if err != nil {
			others, outcome = append(others, core), "not changed: "+problem.From(err).Cause.Error()
		} else if bound = append(bound, core); id != "" {
			outcome = "bound to " + safetext.Line(saved)
		}
		if problem.IsBadInput(err) {
			lacking = cmp.Or(lacking, err)
		} else {
			failed = cmp.Or(failed, err)
		}
		if several {
			tell(fmt.Sprintf("On %s, which %s uses, the project is %s.", core.Server.URL, core.Host.Program().Title, outcome))
		}
	}
	if bound == nil {
		return nil, cmp.Or(failed, lacking)
	}
	result, err := Show(ctx, append(bound, others...), tell)
	// A Server that lacks the Scope is no failure. One that could not be asked is.
	return result, cmp.Or(failed, err)
}
