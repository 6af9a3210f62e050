package memory

import (
	"context"

	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

// Excess tells that the constraints and pinned entries are more than a briefing holds.
type Excess struct {
	// Folder is where that is so, from the project's top.
	Folder       string `json:"folder"`
	Rules        int    `json:"rules"`
	Bytes        int    `json:"bytes"`
	CeilingBytes int    `json:"ceiling_bytes"`
	Problem      string `json:"problem"`
	Remedy       string `json:"remedy"`
}

// Advice is the remedy as a sentence.
func (e Excess) Advice() string { return "To make room, " + safetext.Line(e.Remedy) + "." }

var excessCommand = installed.Command[[]draft, *Excess]("excess")

func (e Entry) isConstraint() bool { return e.Kind == "constraint" }

// WarnOfCeiling follows a change that has worked, so its own failure is none of the command's.
func (m Memory) WarnOfCeiling(ctx context.Context, unsaved ...draft) {
	var excess *Excess
	if err := excessCommand.Run(ctx, m.Core, append([]draft{}, unsaved...), &excess); err == nil && excess != nil {
		m.Tell("Warning: " + safetext.Line(excess.Problem) + ". " + excess.Advice())
	}
}

func (m Memory) warnOfImportedRules(ctx context.Context, changes []importChange, dryRun bool) {
	var rules []draft
	for _, one := range changes {
		if (one.Pinned || one.Kind == "constraint") && !one.isLoss() && one.Outcome != "moved" {
			rules = append(rules, draftOf(one.Entry))
		}
	}
	if len(rules) > 0 && dryRun {
		m.WarnOfCeiling(ctx, rules...)
	} else if len(rules) > 0 {
		m.WarnOfCeiling(ctx)
	}
}
