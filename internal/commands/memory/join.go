package memory

import (
	"context"
	"errors"
	"io"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/commands/project"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Joined is the result of scope --join.
type Joined struct {
	// FromScopeID is the Scope that the project had, and is empty if it had none.
	FromScopeID string `json:"from_scope_id"`
	ScopeID     string `json:"scope_id"`
	// Joined tells that the project now uses ScopeID.
	Joined bool `json:"joined"`
	*Imported
}

var scopeNamedCommand = installed.Command[string, string]("scopeNamed")

// Join copies the project's entries into the Scope of that name, and binds the project to it. The binding comes last,
// so that a join which was cut off can be run again.
func (m Memory) Join(ctx context.Context, name string, o ImportOptions) (cli.Result, error) {
	own, err := project.Find(ctx, m.Core)
	variable := m.Core.Host.Variable("SCOPE_ID")
	switch {
	case err != nil:
		return nil, err
	case !own.Enabled:
		return nil, problem.Errorf("memory is off here%s, so nothing is sent to the Server", own.WhyOff()).WithRemedy("'pcgen enable' turns it on.")
	case own.ScopeFrom == "variable":
		return nil, problem.BadInput(errors.New(variable+" names this project's Scope, and would outrank the one that it joins")).
			WithRemedy("Unset it, run 'pcgen scope --bind %s', and then run this again.", safetext.Line(own.ScopeID))
	}
	j := &Joined{FromScopeID: own.ScopeID, Imported: newImported(intake.Found{LeftOut: []intake.Skip{}}, o.DryRun)}
	if err := scopeNamedCommand.Run(ctx, m.Core, name, &j.ScopeID); err != nil {
		return nil, err
	} else if j.Joined = j.ScopeID == j.FromScopeID; j.Joined {
		return j, nil
	}
	entries, err := m.Entries(ctx, "", false)
	if err != nil {
		return nil, err
	}
	other := Memory{m.Core.WithSetting("SCOPE_ID", j.ScopeID), m.Tell}
	if j.Imported, err = other.importFound(ctx, asFound(entries), false, o); j.Imported == nil {
		return nil, err
	} else if err != nil || o.DryRun {
		return j, err
	}
	err = project.BindCommand.Run(ctx, m.Core, name, nil)
	j.Joined = err == nil
	return j, err
}

// asFound is what an import would find in an export of the entries, but that each keeps its source.
func asFound(entries []Entry) intake.Found {
	found := intake.Found{LeftOut: []intake.Skip{}}
	for _, e := range slices.Backward(entries) {
		found.Entries = append(found.Entries, intake.Entry{
			Place: "entry:" + e.ShortID(), Kind: e.Kind, Text: e.Text, Pinned: e.isPinned(), When: e.When, Paths: e.Paths, Source: e.Source,
		})
	}
	return found
}

func (j *Joined) Print(w io.Writer) {
	from, to := safetext.Line(j.FromScopeID), safetext.Line(j.ScopeID)
	if j.FromScopeID == j.ScopeID {
		cli.Printf(w, "This project uses %s already.\n", to)
		return
	}
	j.Imported.Print(w)
	switch {
	case j.Joined:
		cli.Printf(w, "This project now uses %s.\n", to)
	case len(j.Refused) > 0:
		cli.Printf(w, "This project stays with %s. Edit or forget the refused entries, and run this again.\n'pcgen scope --bind %s' goes on without them.\n", from, to)
	case j.DryRun:
		cli.Printf(w, "This project would then use %s.\n", to)
	}
	if j.Joined && from != "" {
		cli.Printf(w, "Its Handoffs, Experiences and stored prompts stay in %[1]s, which is unchanged. 'pcgen scope --bind %[1]s' goes back.\n"+
			"Run the same command in each other clone that uses that Scope.\n", from)
	}
}
