package memory

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

type edit struct {
	ID   string  `json:"id"`
	Kind string  `json:"kind,omitempty"`
	Text *string `json:"text,omitempty"`
	Fields
	// Was is the text that the editor was given.
	Was *string `json:"was,omitempty"`
}

type edited struct {
	Changed
	Conflict bool
	IsRule   bool
	Missing  []string
}

var editCommand = installed.Command[edit, edited]("edit")

// Edit changes an entry's text, kind, triggers or paths. With none given, the user's editor is opened on the text.
func (m Memory) Edit(ctx context.Context, id, kind string, text *string, fields Fields) (cli.Result, error) {
	if text != nil || kind != "" || fields.When != nil || fields.Paths != nil || fields.Replaces != nil {
		m.warnOfKind(kind)
		return m.save(ctx, edit{ID: id, Kind: kind, Text: text, Fields: fields})
	}
	entry, err := m.entry(ctx, id)
	if err != nil {
		return nil, err
	}
	if entry.isForgotten() {
		return m.save(ctx, edit{ID: id}) // which says how to restore it, before any typing
	}
	return m.inEditor(entry.Text, "forget "+entry.ShortID(), func(typed string) (cli.Result, error) {
		return m.save(ctx, edit{ID: entry.ID, Text: &typed, Was: &entry.Text})
	})
}

// inEditor saves what the user makes of a text. forget is the command that they may have meant by a blank one.
func (m Memory) inEditor(text, forget string, save func(typed string) (cli.Result, error)) (cli.Result, error) {
	file, err := os.CreateTemp("", "pcgen-entry-*.txt")
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(text + "\n")
	if err = errors.Join(err, file.Close()); err == nil {
		err = m.openEditor(file.Name())
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	typed, err := intake.ReadText(file.Name())
	if err == nil && strings.TrimSpace(typed) == "" {
		blank := problem.BadInput(errors.New("the text is blank, so nothing was changed")).WithRemedy("'pcgen memory %s' forgets the entry", forget)
		return nil, cmp.Or(os.Remove(file.Name()), error(blank))
	}
	var result cli.Result
	if err == nil {
		result, err = save(typed)
	}
	if err != nil {
		failure := problem.From(err)
		return result, failure.WithRemedy("Your text is kept in %s. %s", safetext.Line(file.Name()), failure.Remedy)
	}
	return result, os.Remove(file.Name())
}

func (m Memory) save(ctx context.Context, wanted edit) (cli.Result, error) {
	var saved edited
	if err := editCommand.Run(ctx, m.Core, wanted, &saved); err != nil {
		return saved.unfinished(m.orExperience(ctx, err, wanted.ID))
	}
	if saved.Conflict {
		yours := "Yours"
		if wanted.Text != nil {
			yours += " was:\n  " + OneLine(*wanted.Text, 0) + "\nIt"
		}
		return nil, problem.Errorf("somebody has changed this entry meanwhile. It now reads:\n  %s\n%s was not saved", OneLine(saved.Text, 0), yours).
			WithRemedy("Run 'pcgen memory edit %s' again, to join the two.", saved.ShortID())
	}
	m.warnOfMissing(saved.Missing)
	if saved.IsRule {
		m.WarnOfCeiling(ctx)
	}
	saved.words = [2]string{"Saved", "Unchanged:"}
	return saved.Changed, nil
}

// openEditor gives the command to the shell, as Git does, since it may have arguments. An interrupt is the editor's own.
func (m Memory) openEditor(path string) error {
	editor := cmp.Or(m.Core.Env.Getenv("VISUAL"), m.Core.Env.Getenv("EDITOR"))
	argv := []string{"/bin/sh", "-c", cmp.Or(editor, "vi") + ` "$1"`, "sh", path}
	if runtime.GOOS == "windows" {
		argv = []string{"cmd", "/c", cmp.Or(editor, "notepad"), path}
	}
	if editor == "" && !cli.IsTerminal(os.Stdin) {
		return problem.BadInput(errors.New("there is no terminal for an editor")).WithRemedy("Give --text, or set EDITOR")
	}
	cmd := exec.CommandContext(context.Background(), argv[0], argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return problem.Errorf("the editor failed, so nothing was changed: %w", err).WithRemedy("Set EDITOR, or give --text")
	}
	return nil
}
