package project

import (
	"context"
	"fmt"
	"io"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/safetext"
)

// Recalled is the result of recall.
type Recalled struct {
	Project
	Scope
	// Block is what the model would be given. It is empty when nothing is recalled.
	Block string `json:"block"`
}

func (r *Recalled) Print(w io.Writer) {
	if r.Block != "" {
		cli.Printf(w, "%s\n", r.Block)
	}
}

// Recall asks as the first core's plugin would for this prompt, but registers no Scope and captures nothing.
func Recall(ctx context.Context, cores []installed.Core, prompt string, tell func(string)) (cli.Result, error) {
	r := &Recalled{Scope: Scope{ServerURL: cores[0].Server.URL, core: cores[0]}}
	if err := cores[0].Run(ctx, "recall", prompt, r); err != nil {
		return nil, err
	}
	switch {
	case !r.Enabled:
		tell(fmt.Sprintf("Nothing is recalled: memory is off for %s. 'pcgen enable' turns it on.", r.Project))
	case r.ScopeFrom == Unregistered:
		tell(fmt.Sprintf("Nothing is recalled: the project has no Scope yet, and %s.", r.How()))
	case r.Block == "":
		tell(fmt.Sprintf("Nothing is recalled: no Memory in %s matches.", safetext.Line(r.ScopeID)))
	}
	for _, note := range installed.Differences(cores) {
		tell(note)
	}
	return r, nil
}
