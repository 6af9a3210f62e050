package install

import (
	"fmt"
	"io/fs"
	"os"

	"pcgen/internal/install/jsonedit"
)

// ConfigError is a user's config file that cannot be edited. Err starts with line:column.
type ConfigError struct {
	Path string
	Err  error
}

func (e *ConfigError) Error() string {
	return fmt.Sprintf("%s:%v\nCorrect the file, and try again", e.Path, e.Err)
}

func (p *ChangeSet) planConfig(name string, edits []jsonedit.Edit) error {
	c, err := p.look(name, Config)
	if err != nil {
		return err
	}
	if c.Status != Foreign {
		next, err := c.edit(p.old.Configs[name], edits)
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
		return editedFile{}, &ConfigError{c.Path, err}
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
