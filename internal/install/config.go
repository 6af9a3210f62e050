package install

import (
	"fmt"
	"io/fs"
	"os"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/problem"
)

// InvalidConfig is the error for a user's config file that jsonedit refused with err, which starts with line:column.
func InvalidConfig(path string, err error) error {
	return problem.BadInput(fmt.Errorf("%s:%w", path, err)).WithRemedy("Correct the file, and try again")
}

func (p *ChangeSet) planConfig(name string, edits []jsonedit.Edit) error {
	c, err := p.look(name, Config)
	if err != nil {
		return err
	}
	if c.Status != Foreign {
		next, err := c.edit(p.dest.editsIn(p.old.Configs, name), edits)
		if err != nil {
			return err
		}
		if len(next.Edits) > 0 {
			put(&p.next.Configs, name, next)
		}
	}
	p.Changes = append(p.Changes, c)
	return nil
}

// edit makes the change bring its config file from the edits that were made to those that are wanted.
func (c *Change) edit(made editedFile, edits []jsonedit.Edit) (editedFile, error) {
	var data []byte
	if c.before != nil {
		data = c.before.data
	}
	result, err := jsonedit.Apply(data, made.Record, edits)
	if err != nil {
		return editedFile{}, InvalidConfig(c.Path, err)
	}
	next := editedFile{result.Record, made.Created || c.before == nil}
	c.after, c.steps = c.before.replaced(result.Data, privateFile), result.Steps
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
	return editedFile{configs[name].WithMatchers(l.Edits[name]), configs[name].Created}
}
