package install

import (
	"fmt"
	"io/fs"
	"os"
	"path"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/install/tomledit"
	"pcgen/internal/system/jsonc"
	"pcgen/internal/system/problem"
)

// InvalidConfig is the error for a user's config file that was refused with err, which starts with line:column.
func InvalidConfig(path string, err error) error {
	return problem.BadInput(fmt.Errorf("%s:%w", path, err)).WithRemedy("Correct the file, and try again")
}

func (p *ChangeSet) planConfig(name string, edits []jsonedit.Edit) (Change, error) {
	if info, err := os.Stat(p.dest.path(name)); err == nil && info.Size() > jsonc.MaxBytes { // before it is read
		return Change{}, InvalidConfig(p.dest.path(name), &jsonc.Error{Line: 1, Column: 1, Cause: jsonc.ErrTooLarge})
	}
	c, err := p.inspect(name, Config)
	if err != nil || c.Status == Foreign {
		return c, err
	}
	next, err := c.edit(p.dest.editsIn(p.old.Configs, name), edits)
	if len(next.Edits) > 0 {
		setKey(&p.next.Configs, name, next)
	}
	return c, err
}

// edit makes the change bring its config file from the edits that were made to those that are wanted.
func (c *Change) edit(made editedFile, edits []jsonedit.Edit) (editedFile, error) {
	apply := jsonedit.Apply
	if path.Ext(c.Name) == ".toml" {
		apply = tomledit.Apply
	}
	result, err := apply(c.before.bytes(), made.Record, edits)
	if err != nil {
		return editedFile{}, InvalidConfig(c.Path, err)
	}
	next := editedFile{result.Record, made.Created || c.before == nil}
	c.after, c.steps = c.before.withData(result.Data, privateFile), result.Steps
	if info, err := os.Lstat(c.Path); len(result.Data) == 0 && next.Created && (err != nil || info.Mode()&fs.ModeSymlink == 0) {
		c.after = nil
	}
	switch {
	case result.Displaced:
		c.Status = Edited
	case c.Action() == Create:
		c.Status = Missing
	case c.Action() != None:
		c.Status = Outdated
	}
	return next, nil
}

// editsIn gives the stored edits of one file, able again to recognise their elements.
func (l Layout) editsIn(configs map[string]editedFile, name string) editedFile {
	var known []jsonedit.Edit
	for _, edit := range l.Edits[name] {
		known = append(known, edit.Edit)
	}
	return editedFile{configs[name].WithMatchers(known), configs[name].Created}
}

// ConfigAfter is a user's config file as the changes leave it. It is nil when the file will not exist, or cannot be read.
func (p *ChangeSet) ConfigAfter(name string) []byte {
	if c := p.find(name); c != nil {
		return c.after.bytes()
	}
	data, _ := jsonc.ReadFile(p.dest.path(name))
	return data
}
