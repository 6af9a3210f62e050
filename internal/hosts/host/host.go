// Package host says what pcgen needs to know of a coding agent: where it keeps its files, and what goes there.
package host

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/install"
	"pcgen/internal/manifest"
	"pcgen/internal/system/platform"
)

// Host is one coding agent. To add one, implement this in a folder below internal/hosts, and list it there.
type Host interface {
	// Name is the word on the command line, and the name of the host's folder in the runtime.
	Name() string
	// Program describes the executable.
	Program() Program
	// Variable is the name under which the plugin reads a setting, as in POWERCONTEXT_CLAUDE_SCOPE_ID.
	Variable(setting string) string
	// ConfigDir is the folder that the host loads the user's plugins and Skills from.
	ConfigDir(env platform.Env) (string, error)
	// Layout names every folder that Arrange can use, and what upstream's installer leaves.
	Layout() install.Layout
	// Flags are those of setup that mean something on this host alone.
	Flags() []Flag
	// Arrange places the generated units, and gives the edits that the user's config needs. It only reads.
	Arrange(request Request) (install.Wanted, error)
	// Notices is what setup should tell the user about this host's present configuration.
	Notices(request Request) []string
}

// Flag is a choice of setup that is on or off.
type Flag struct {
	Name, Usage string
	// Dir is a folder that only an installation with the flag has. It shows the choice when the record of it is gone.
	Dir string
}

// Request is a setup, as a host sees it.
type Request struct {
	Env       platform.Env
	ConfigDir string
	Units     []manifest.Unit
	// Flags holds the host's own flags, by name.
	Flags map[string]bool
	// Advisor is whether the advisor is on, by choice or by policy.
	Advisor bool
	// Program is the pcgen that a Starter is to start.
	Program string
}

// Starter is a Host that runs no code of ours, and starts a copy of pcgen instead.
type Starter interface {
	// HasPerson tells a terminal interface or an editor from a one-shot run. In doubt it is false.
	HasPerson(parent Parent) bool
}

// Relayer is a Starter whose hooks can only be commands. Each passes its event to the "pcgen mcp" that the host has started.
type Relayer interface {
	// CompleteEnvironment is for that "pcgen mcp", before it reads a variable. It sets those that the host has kept
	// back, and those that tell the core of the session.
	CompleteEnvironment()
	// HasStartedHook is false for a hook that a person runs.
	HasStartedHook() bool
}

// WithCommand gives the units with the JSON field "command" of one of the plugin's files changed from one text to another.
func WithCommand(units []manifest.Unit, file, from, to string) []manifest.Unit {
	field := func(command string) []byte { return append([]byte(`"command": `), cli.Marshal(command)...) }
	units = slices.Clone(units)
	units[0].Files = maps.Clone(units[0].Files)
	units[0].Files[file] = bytes.ReplaceAll(units[0].Files[file], field(from), field(to))
	return units
}

// AdvisorSwitch is a Host whose user can turn the advisor on in the host's own config, without setup.
type AdvisorSwitch interface {
	// AdvisorLeftOn says that the advisor is on after a setup that does not ask for it, and why. Otherwise it is "".
	AdvisorLeftOn(request Request, changes *install.ChangeSet) (notice string)
}

// VariableSetter is a Host whose settings files lay variables over the environment that its plugin sees.
type VariableSetter interface {
	// UserVariables are those of the user's own settings.
	UserVariables(configDir string) map[string]string
	// ProjectVariables are those that the host takes from a project's folder, each outranking the user's and those before it.
	// It may take none until the user has trusted the folder.
	ProjectVariables(ctx context.Context, env platform.Env, configDir, projectDir string) (variables []ProjectVariable, isTrusted bool)
}

// ProjectVariable is one that a file of the project sets.
type ProjectVariable struct {
	File  string `json:"file"`
	Name  string `json:"name"`
	Value string `json:"value"`
}
