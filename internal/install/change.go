package install

import (
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"pcgen/internal/system/problem"
)

// Kind is a file's part in an installation.
type Kind string

// The kinds of file.
const (
	File     Kind = "file"
	Manifest Kind = "manifest"
	Config   Kind = "config" // the user's file, in which pcgen has edits
	State    Kind = "state"  // in pcgen's state folder
)

// Status is how a file on disk compares with what pcgen last wrote and with what is wanted.
type Status string

// The statuses.
const (
	Current      Status = "current"
	Outdated     Status = "outdated" // as pcgen wrote it, but no longer what is wanted
	Edited       Status = "edited"   // holds text of the user's, which the backup will keep
	Missing      Status = "missing"
	Foreign      Status = "foreign"  // not ours, and in the way: nothing can be applied
	FromUpstream Status = "upstream" // written by PowerContext's installer
)

// Action is what applying a change does to its file.
type Action string

// The actions.
const (
	None   Action = "none"
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// Change is one file: its status, and what would be done to it.
type Change struct {
	// Name is slash-separated, from the config folder or, for Kind State, from the installation's state folder.
	Name string
	// Path is absolute, with links unresolved.
	Path   string
	Kind   Kind
	Status Status
	// Problem says why a Foreign file is in the way, and what to do.
	Problem *problem.Error

	// realPath is the file that is read and written: Path, or what it links to.
	realPath      string
	before, after *content
	steps         []string
}

// Action is what Apply does.
func (c Change) Action() Action {
	switch {
	case c.before.digest() == c.after.digest():
		return None
	case c.before == nil:
		return Create
	case c.after == nil:
		return Remove
	}
	return Update
}

// Diff shows an update as a unified diff. A user's config gets a list of edits instead, as its lines may hold keys.
func (c Change) Diff() string {
	switch {
	case len(c.steps) > 0:
		return strings.Join(c.steps, "\n") + "\n"
	case c.Kind == File && c.Action() == Update:
		return udiff.Unified("a/"+c.Name, "b/"+c.Name, string(c.before.data), string(c.after.data))
	}
	return ""
}

// ChangeSet is a list of changes, with the installation's record before them and after.
type ChangeSet struct {
	// Changes has every file that was looked at, current ones too.
	Changes []Change

	dest      Destination
	old, next record
	// rollsBack is the backup that a rollback restores.
	rollsBack *backup
}

// Pending lists the changes that do something.
func (p *ChangeSet) Pending() []Change {
	return slices.DeleteFunc(slices.Clone(p.Changes), func(c Change) bool { return c.Action() == None })
}

// Blocked is an error that names each Foreign file, or nil.
func (p *ChangeSet) Blocked() error {
	obstacles := Obstacles(p.Changes)
	if obstacles == nil {
		return nil
	}
	return obstacles.WithRemedy("Nothing was changed. %s", obstacles.Remedy)
}

// Obstacles joins the problems of the Foreign files among the changes, each cause on a line. Without any it is nil.
func Obstacles(changes []Change) *problem.Error {
	var causes []error
	var remedies []string
	for _, c := range changes {
		if c.Status != Foreign {
			continue
		}
		// One broken link can be in the way of many files.
		if !slices.ContainsFunc(causes, func(seen error) bool { return seen.Error() == c.Problem.Cause.Error() }) {
			causes = append(causes, c.Problem.Cause)
		}
		if !slices.Contains(remedies, c.Problem.Remedy) {
			remedies = append(remedies, c.Problem.Remedy)
		}
	}
	if causes == nil {
		return nil
	}
	return &problem.Error{Cause: errors.Join(causes...), Remedy: strings.Join(remedies, ". ")}
}

// block marks the file as Foreign, for a cause that follows its path.
func (c *Change) block(cause any, remedy string) {
	c.Status, c.Problem = Foreign, problem.Errorf("%s: %v", c.Path, cause).WithRemedy("%s", remedy)
}
