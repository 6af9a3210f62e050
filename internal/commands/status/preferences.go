package status

import (
	"context"
	"fmt"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

func (s *Status) addPreferences(ctx context.Context, core installed.Core) (advice string) {
	list, err := memory.ReadPreferences(ctx, core)
	if err != nil {
		failure := problem.From(err)
		s.badPreferences = safetext.Line(failure.Cause.Error())
		return s.badPreferences + ". " + failure.Remedy
	}
	s.Preferences = &list
	return safetext.Line(list.Excess)
}

// preferences is empty for a person who has none.
func (s *Status) preferences() string {
	list := s.Preferences
	if list == nil {
		return "no preference is given: " + s.badPreferences
	}
	count := cli.Count(len(list.Entries), "preference")
	switch {
	case len(list.Entries) == 0:
		return ""
	case !s.Enabled:
		return count + ", not given here"
	case list.Excess != "":
		return fmt.Sprintf("%s, over the limit with %d of %d bytes", count, list.Bytes, list.MaxBytes)
	}
	return fmt.Sprintf("%s, %d of %d bytes", count, list.Bytes, list.MaxBytes)
}
