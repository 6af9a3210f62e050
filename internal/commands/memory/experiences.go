package memory

import (
	"context"
	"fmt"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
)

var experiencesCommand = installed.Command[installed.None, []Entry]("experiences")

const aboutExperiences = "The Server cannot forget an approved Experience, and goes on recalling it. On your own Server, 'pcgen memory erase %s' removes it for good."

// experiences come on top of what a command was asked for, so a failure is only told.
func (m Memory) experiences(ctx context.Context) (found []Entry) {
	if err := experiencesCommand.Run(ctx, m.Core, installed.None{}, &found); err != nil {
		m.Tell("Warning: the approved Experiences could not be read: " + OneLine(err.Error(), 300))
	}
	return found
}

func (m Memory) warnOfUnexported(ctx context.Context) {
	if count := len(m.experiences(ctx)); count > 0 {
		m.Tell(fmt.Sprintf("Note: this leaves out %s, which no import could approve. See 'pcgen memory list --kind experience'.", cli.Count(count, "approved Experience")))
	}
}

// orExperience explains an id that names no entry, if it is that of an Experience.
func (m Memory) orExperience(ctx context.Context, err error, ids ...string) error {
	if !problem.IsBadInput(err) || !strings.Contains(err.Error(), "no entry's id starts with") {
		return err
	}
	for _, e := range m.experiences(ctx) {
		for _, id := range ids {
			if id != "" && (strings.HasPrefix(e.ID, id) || strings.HasPrefix(idPrefix.ReplaceAllString(e.ID, ""), id)) {
				return problem.BadInput(fmt.Errorf("%s is no entry, but the Experience %q", e.ShortID(), OneLine(e.Text, 0))).WithRemedy(aboutExperiences, e.ShortID())
			}
		}
	}
	return err
}
