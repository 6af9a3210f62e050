package memory

import (
	"context"
	"io"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/project"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/safetext"
)

// Preferences are the person's own list, and the result of list --me.
type Preferences struct {
	File    string       `json:"file"`
	Entries []Preference `json:"entries"`
	// Bytes is what the whole list takes, and MaxBytes what a conversation is given.
	Bytes    int `json:"bytes"`
	MaxBytes int `json:"max_bytes"`
	// Excess says what to do when the list is too long.
	Excess string `json:"excess,omitempty"`
}

// Preference is one item of the list. Given is false for one that does not fit.
type Preference struct {
	Entry
	Given bool `json:"given"`
}

func (p Preferences) Print(w io.Writer) {
	for _, one := range p.Entries {
		note := "  (left out)"
		if one.Given {
			note = ""
		}
		cli.Printf(w, "%s  %s%s\n", one.ID, one.Text, note)
	}
}

type preferencesChange struct {
	Text *string  `json:"text,omitempty"`
	IDs  []string `json:"ids,omitempty"`
}

type changedPreferences struct {
	Entries []Changed
	Excess  string
}

var (
	preferencesCommand       = installed.Command[installed.None, Preferences]("preferences")
	preferenceCommand        = installed.Command[string, Entry]("preference")
	preferencesFileCommand   = installed.Command[installed.None, string]("preferencesFile")
	changePreferencesCommand = installed.Command[preferencesChange, changedPreferences]("changePreferences")
)

// Mine is for the preferences alone, so it works in any folder and whatever is wrong with the Server's settings.
func Mine(hosts []host.Host, tell func(string)) (Memory, error) {
	sites := installed.Sites(hosts)
	site := sites[max(0, slices.IndexFunc(sites, func(s installed.Site) bool { return len(s.Manifests()) > 0 }))]
	dir, err := project.WorkingDir()
	return Memory{site.DefaultCore().In(dir), tell}, err
}

// ReadPreferences sends nothing.
func ReadPreferences(ctx context.Context, core installed.Core) (list Preferences, err error) {
	err = preferencesCommand.Run(ctx, core, installed.None{}, &list)
	return list, err
}

// ListPreferences gives them in the file's order.
func (m Memory) ListPreferences(ctx context.Context) (cli.Result, error) {
	list, err := ReadPreferences(ctx, m.Core)
	if err != nil {
		return nil, err
	}
	if len(list.Entries) == 0 {
		m.Tell("You have no preferences. 'pcgen memory add --me TEXT' saves one in " + safetext.Line(list.File) + ".")
	}
	m.warnOfExcess(list.Excess)
	return list, nil
}

// CompletePreference is Complete for the preferences.
func (m Memory) CompletePreference(ctx context.Context, prefix string) (ids []string) {
	list, _ := ReadPreferences(ctx, m.Core)
	for _, one := range list.Entries {
		if strings.HasPrefix(one.ID, prefix) {
			ids = append(ids, one.ID+"\t"+safetext.Line(OneLine(one.Text, 60)))
		}
	}
	return ids
}

func (m Memory) warnOfExcess(excess string) {
	if excess != "" {
		m.Tell("Warning: " + safetext.Line(excess))
	}
}

func (m Memory) changePreferences(ctx context.Context, change preferencesChange) ([]Changed, error) {
	var done changedPreferences
	err := changePreferencesCommand.Run(ctx, m.Core, change, &done)
	m.warnOfExcess(done.Excess)
	return done.Entries, err
}

// Prefer saves a preference, in place of those with these ids.
func (m Memory) Prefer(ctx context.Context, text string, ids ...string) (cli.Result, error) {
	saved, err := m.changePreferences(ctx, preferencesChange{&text, ids})
	if err != nil {
		return nil, err
	}
	saved[0].words = [2]string{"Saved for all your projects:", "Already saved as"}
	return saved[0], nil
}

// RemovedPreferences is the result of forget --me.
type RemovedPreferences struct {
	Entries []Changed `json:"entries"`
}

// Print gives each text whole, since no copy is kept.
func (r RemovedPreferences) Print(w io.Writer) {
	for _, one := range r.Entries {
		cli.Printf(w, "Removed %s  %s\n", one.ID, one.Text)
	}
}

// ForgetPreferences takes them out of the file.
func (m Memory) ForgetPreferences(ctx context.Context, ids []string) (cli.Result, error) {
	removed, err := m.changePreferences(ctx, preferencesChange{IDs: ids})
	if err != nil {
		return nil, err
	}
	for i := range removed {
		removed[i].State = "forgotten"
	}
	return RemovedPreferences{removed}, nil
}

// EditPreference opens the user's editor on one preference.
func (m Memory) EditPreference(ctx context.Context, id string) (cli.Result, error) {
	var one Entry
	if err := preferenceCommand.Run(ctx, m.Core, id, &one); err != nil {
		return nil, err
	}
	return m.inEditor(one.Text, "forget --me "+one.ID, func(typed string) (cli.Result, error) { return m.Prefer(ctx, typed, one.ID) })
}

// EditPreferences opens the file itself in the user's editor, and gives the list as it then reads.
func (m Memory) EditPreferences(ctx context.Context) (cli.Result, error) {
	var path string
	if err := preferencesFileCommand.Run(ctx, m.Core, installed.None{}, &path); err != nil {
		return nil, err
	} else if err := m.openEditor(path); err != nil {
		return nil, err
	}
	return m.ListPreferences(ctx)
}
