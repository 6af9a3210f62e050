package project

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

// Recalled is the result of recall.
type Recalled struct {
	Project
	Scope
	// Block is what the model would be given. It is empty when nothing is recalled.
	Block   string  `json:"block"`
	Entries []Entry `json:"entries"`
	// Preferences is the block with the person's own, which comes before a briefing.
	Preferences string `json:"preferences,omitempty"`
	// Lessons is the block with those that wait for review, which comes after it.
	Lessons string `json:"lessons,omitempty"`
	// Incomplete says why one of the requests failed, when another was answered.
	Incomplete string `json:"incomplete,omitempty"`
	// TurnedOffBy is the setting for which there is no briefing, or nothing for a file.
	TurnedOffBy string `json:"turned_off_by,omitempty"`
}

// Entry is one line of a block.
type Entry struct {
	// ID is empty for all but Memory.
	ID   string `json:"id,omitempty"`
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Origin is the Scope that it lies in, when that is not the project's own.
	Origin string `json:"origin,omitempty"`
	// Stale says what has become of the paths that it names.
	Stale string `json:"stale,omitempty"`
}

func (r *Recalled) Print(w io.Writer) {
	if blocks := slices.DeleteFunc([]string{r.Preferences, r.Block, r.Lessons}, func(block string) bool { return block == "" }); len(blocks) > 0 {
		cli.Printf(w, "%s\n", strings.TrimSpace(strings.Join(blocks, "\n\n")))
	}
}

var (
	recallCommand = installed.Command[string, Recalled]("recall")
	fileCommand   = installed.Command[string, Recalled]("recallFile")
	briefCommand  = installed.Command[string, Recalled]("brief")
)

// Recall asks as the first core's plugin would for this prompt, but registers no Scope and captures nothing.
func Recall(ctx context.Context, cores []installed.Core, prompt string, tell func(string)) (cli.Result, error) {
	return ask(ctx, cores, recallCommand, prompt, "no Memory in %s matches", tell)
}

// Brief is Recall for what a new conversation is given besides.
func Brief(ctx context.Context, cores []installed.Core, tell func(string)) (cli.Result, error) {
	return ask(ctx, cores, briefCommand, "", "%s has no Memory and no Handoff that fits the briefing", tell)
}

// ForFile is Recall for what the agent is given when it opens a file.
func ForFile(ctx context.Context, cores []installed.Core, path string, tell func(string)) (cli.Result, error) {
	return ask(ctx, cores, fileCommand, path, "no entry in %s names that file, or is limited to it", tell)
}

func ask(ctx context.Context, cores []installed.Core, command installed.Command[string, Recalled], prompt, whyEmpty string, tell func(string)) (cli.Result, error) {
	core := cores[0]
	r := &Recalled{Scope: Scope{ServerURL: core.Server.URL, core: core}, Entries: []Entry{}}
	if err := command.Run(ctx, core, prompt, r); err != nil {
		return nil, err
	}
	switch {
	case !r.Enabled:
		tell(fmt.Sprintf("Nothing is recalled: memory is off for %s%s. 'pcgen enable' turns it on.", r.Project, r.WhyOff()))
	case r.TurnedOffBy != "" && command == fileCommand:
		tell(fmt.Sprintf("Recall for files is turned off, by %s or by the policy.", core.Host.Variable(r.TurnedOffBy)))
	case r.TurnedOffBy != "":
		tell(fmt.Sprintf("The briefing is turned off, by %s or by the policy.", core.Host.Variable(r.TurnedOffBy)))
	case r.ScopeFrom == Unregistered:
		tell(fmt.Sprintf("Nothing is recalled: the project has no Scope yet, and %s.", r.How()))
	case r.Incomplete != "":
		tell(fmt.Sprintf("Warning: this may be incomplete, as one request failed (%s). Run 'pcgen doctor'.", r.Incomplete))
	case r.Block == "":
		tell("Nothing is recalled: " + fmt.Sprintf(whyEmpty, safetext.Line(r.ScopeID)) + ".")
	}
	for _, note := range installed.Differences(cores) {
		tell(note)
	}
	return r, nil
}
