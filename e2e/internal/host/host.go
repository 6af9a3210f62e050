//go:build e2e

// Package host drives the real coding agents behind one interface.
package host

import (
	"slices"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
)

// Kinds are all the pinned hosts. The last runs the tests of the core: Claude Code's sandbox gives the core least to rely on.
var Kinds = []Kind{OpenCode1Oldest, OpenCode1, OpenCode2, Pi, Codex, GeminiCLI, ClaudeCode}

// OpenCodes are the hosts of the scenarios that concern OpenCode alone.
var OpenCodes = []Kind{OpenCode1Oldest, OpenCode1, OpenCode2}

// Unless lists the hosts that lack a trait.
func Unless(has func(Traits) bool) []Kind {
	return slices.DeleteFunc(slices.Clone(Kinds), func(kind Kind) bool { return has(kind.Traits) })
}

// Kind is one pinned release of a host.
type Kind struct {
	// Name names the subtest.
	Name string
	// Target is the HOST of pcgen's commands.
	Target string
	// Prefix starts the names of the plugin's environment variables.
	Prefix string
	// Oldest marks the oldest supported release of a host whose newest is pinned too.
	Oldest bool
	// Setup has the flags that the scenarios need setup to be given.
	Setup []string
	Traits
	Driver
}

// Traits are the real differences between hosts. A scenario asks for these, never for a host's name.
type Traits struct {
	// StoresRecall: added context is kept in the transcript, and so reaches a compaction.
	StoresRecall bool
	// CodeMode: the model can call tools from a script.
	CodeMode bool
	// RetriesUnseen: its command line repeats a refused request, and gives no sign at which pcgen could end it.
	RetriesUnseen bool
	// SkillsNeedRipgrep: to load a Skill the host runs ripgrep, which it would have to download.
	SkillsNeedRipgrep bool
	// HasStderr: a plugin can write to the standard error of a headless run.
	HasStderr bool
	// NoSubagents: the driver cannot have it delegate a task.
	NoSubagents bool
	// NoRules: the driver cannot give it Config.Rules.
	NoRules bool
	// NoCommands: a session of the driver takes no slash command, not even the one that compacts.
	NoCommands bool
	// NoUpstream: PowerContext has no plugin of its own for it.
	NoUpstream bool
	// RecallsLate: no hook runs after a compaction, so recall returns only with the next prompt.
	RecallsLate bool
	// AddedToolBytes is what it adds to the definition of each tool.
	AddedToolBytes int
	// StartsPcgen: it runs no code of ours. Its permission step comes before any check of a call, its list of tools is
	// fixed, and the plugin hears of a prompt before another hook can refuse it.
	StartsPcgen bool
	// NoToolHooks: in a session of the driver, unlike in a Run, no hook follows a tool's call.
	NoToolHooks bool
	// AddsAfter: what a plugin adds follows the person's words, whatever the plugin wants.
	AddsAfter bool
	// DriverPassesForScript: its own files do not show that a person typed what the driver sends.
	DriverPassesForScript bool
	// MaxAddedBytes is the most that it lets a plugin add to a prompt, if it has a limit.
	MaxAddedBytes int
	// SideRetries is how often it repeats a plugin's request that the provider has refused, whatever the plugin wants.
	SideRetries int
	// PlanAgent names a built-in agent for which the host adds a reminder as a user's message, if there is one.
	PlanAgent string
	// ReadOnlyAgent names a built-in agent that may change nothing, if there is one.
	ReadOnlyAgent string
}

// Config is the user's own configuration of a host.
type Config struct {
	// Rules are permission rules, in order.
	Rules []Rule
	// Extra is laid over the top level of the host's configuration file.
	Extra sandbox.Object
	// Stock leaves out what makes a host cheaper to test: OpenCode's empty model catalog, tuneBun, and shared caches.
	Stock bool
}

type Rule struct {
	Tool string
	// Effect is "allow", "ask" or "deny".
	Effect string
}

// CustomAgent is an agent that every driver defines in the user's configuration.
const CustomAgent = "mine"

// CommandText starts the user's own command /check, where the driver defines it.
const CommandText = "From the template."

// Asker is a Driver whose host asks something of the user before it runs a new plugin.
type Asker interface {
	Accept(t testing.TB, home *sandbox.Home)
}

type Driver interface {
	// Prepare puts the host on the home's PATH, and configures it to use the scripted model and no network.
	Prepare(t testing.TB, home *sandbox.Home, modelURL string, config Config)
	// Start starts a host that lasts until Stop or the end of the test.
	Start(t testing.TB, home *sandbox.Home) Instance
	// Run gives one prompt to a host that then exits. Nobody answers its permission prompts.
	Run(t testing.TB, home *sandbox.Home, dir, prompt string) sandbox.Result
	// Delegate is the tool call that hands a task to a subagent and waits for it.
	Delegate(task string) model.Step
	// Read is the tool call that reads the file at a path from dir, in the form that the host's models use.
	Read(dir, path string) model.Step
	// Create is the same for a new file.
	Create(dir, path string) model.Step
	// Shell is the tool call that runs a command.
	Shell(command string) model.Step
}

// Instance is a host that has been started.
type Instance interface {
	Open(t testing.TB, dir string, options Options) Session
	// Notices are the messages that the plugin has shown to the user, oldest first.
	Notices() []string
	// Logs is everything that the host has printed or logged.
	Logs(t testing.TB) string
	Stop()
}

// Options choose a session. The zero value is a new one with the default agent and model.
type Options struct {
	// Resume is the id of an earlier session.
	Resume string
	Agent  string
	// Model is "small", the default, or "big".
	Model string
	// Distrusts leaves an Asker's question open, if this session starts the host.
	Distrusts bool
	// StartedIn is the folder of Gemini CLI's process, if it is not the session's.
	StartedIn string
}

// Mover is a Session whose later turns can be in another folder.
type Mover interface{ MoveTo(dir string) }

type Session interface {
	ID() string
	// Prompt runs a text that starts with a slash as a command, and returns when the turn has ended.
	// It calls decide for each permission prompt, a subagent's too.
	Prompt(t testing.TB, text string, decide func(Ask) Decision)
	// Abort interrupts the running turn, as a user would. It is safe to call from a model.Step.
	Abort() error
	Compact(t testing.TB)
	// Export is the conversation as the host stores it.
	Export(t testing.TB) string
}

// Undoer is a Session whose driver can take the newest prompt back.
type Undoer interface {
	Undo(t testing.TB)
}

// Commander is a Session whose driver can run an extension's command that starts no turn.
type Commander interface {
	Command(t testing.TB, line string)
}

// Viewer is a Session of a host that takes its driver for a script, until it is told that an interface shows the session.
type Viewer interface {
	// View is called after a turn.
	View(t testing.TB)
}

// Ask is a permission prompt.
type Ask struct {
	Tool string
	// Raw is all that the host's interface is given to show, as JSON.
	Raw string
}

type Decision string

const (
	Once   Decision = "once"
	Always Decision = "always"
	Reject Decision = "reject"
)
