package memory

import (
	"context"
	"io"
	"os"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// The values of --feedback.
const (
	ForMe      = "me"
	ForProject = "project"
)

// ImportedPreference is a note of Claude Code's that becomes the person's own preference.
type ImportedPreference struct {
	Place string `json:"place"`
	Text  string `json:"text"`
}

// sorter decides whose each of Claude Code's notes is. Without an asker, only the flags decide.
type sorter struct {
	Memory
	options ImportOptions
	asker   *cli.Asker
	own     Preferences
	report  *Imported
}

// sortAll takes out of the changes the feedback that is not chosen for the project, and notes the preferences in the report.
func (s sorter) sortAll(ctx context.Context, aboutUser []intake.Entry, changes []importChange) (_ []importChange, err error) {
	isOpen := func(one importChange) bool { return one.IsFeedback && one.Outcome == "new" }
	if len(aboutUser) == 0 && !slices.ContainsFunc(changes, isOpen) {
		return changes, nil
	}
	if s.own, err = ReadPreferences(ctx, s.Core); err != nil {
		return nil, err
	}
	for _, note := range aboutUser {
		if s.Core.Redact(ctx, note.Text) != note.Text {
			s.report.Refused = append(s.report.Refused, intake.Skip{Place: note.Place, Reason: "it holds something private, or like a secret"})
		} else {
			s.sort(ctx, note)
		}
	}
	changes = slices.DeleteFunc(changes, func(one importChange) bool { return isOpen(one) && !s.sort(ctx, one.Entry) })
	return changes, ctx.Err()
}

// sort tells whether a note is for the project.
func (s sorter) sort(ctx context.Context, note intake.Entry) bool {
	text, r := note.AsPreference(), s.report
	if slices.ContainsFunc(s.own.Entries, func(one Preference) bool { return one.Text == text }) {
		r.Present++
		return false
	}
	whose, whyNot := s.whose(ctx, note)
	switch whose {
	case ForMe:
		r.Preferences = append(r.Preferences, ImportedPreference{note.Place, text})
	case "":
		r.LeftOut = append(r.LeftOut, intake.Skip{Place: note.Place, Reason: whyNot})
	}
	return whose == ForProject
}

func (s sorter) whose(ctx context.Context, note intake.Entry) (whose, whyNot string) {
	switch {
	case note.IsFeedback && (s.options.Feedback != "" || s.asker == nil):
		return s.options.Feedback, "it may be about you or about the project. Choose in a terminal, or with --feedback me or --feedback project"
	case s.asker == nil && note.CameWithProject():
		return "", "it is about a person, and lies in the project, so it may be somebody else's. Choose in a terminal, without --yes"
	case s.options.Yes || s.options.DryRun:
		return ForMe, ""
	case s.asker == nil:
		return "", "it is about you. --yes keeps it as your own preference, which no Server is sent"
	}
	cli.Printf(os.Stderr, "%s\n  %s\n", safetext.Line(note.Place), OneLine(note.Text, 0))
	switch {
	case s.asker.ConfirmLoss(ctx, "Keep this as your own preference, for all your projects?"):
		return ForMe, ""
	case note.IsFeedback && s.asker.ConfirmLoss(ctx, "Save it in this project's Memory instead, which a team may share?"):
		return ForProject, ""
	}
	return "", "you said no"
}

// savePreferences leaves in r those that were saved.
func (m Memory) savePreferences(ctx context.Context, r *Imported) (err error) {
	var done changedPreferences
	r.Preferences = slices.DeleteFunc(r.Preferences, func(one ImportedPreference) bool {
		if err != nil {
			return true
		}
		failure := changePreferencesCommand.Run(ctx, m.Core, preferencesChange{Text: &one.Text}, &done)
		if problem.IsBadInput(failure) {
			r.Refused = append(r.Refused, intake.Skip{Place: one.Place, Reason: failure.Error()})
		} else {
			err = failure
		}
		return failure != nil
	})
	m.warnOfExcess(done.Excess)
	return err
}

func (r *Imported) printPreferences(w io.Writer) {
	if len(r.Preferences) == 0 {
		return
	}
	heading := "Kept as your own preferences, which 'pcgen memory forget --me' removes and --undo does not:"
	if r.DryRun {
		heading = "To keep as your own preferences, for all your projects:"
	}
	cli.Printf(w, "%s\n", heading)
	for _, one := range r.Preferences {
		cli.Printf(w, "  %s\n", one.Text)
	}
}
