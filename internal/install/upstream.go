package install

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/install/jsonedit"
)

// present reports whether upstream's marker file is there, and says that the files are upstream's.
func (u Upstream) present(d Destination) bool {
	var marker struct {
		Schema             int
		Owner, Integration string
	}
	_, file, err := readThroughLinks(d.path(u.Marker))
	return err == nil && file != nil && jsonedit.Decode(file.data, &marker) == nil &&
		marker.Schema == 1 && marker.Owner == "powercontext" && marker.Integration == u.Integration
}

func (u Upstream) covers(name string) bool {
	return name == u.Marker || slices.ContainsFunc(u.Paths, func(p string) bool { return name == p || strings.HasPrefix(name, p+"/") })
}

// takeOver moves upstream's files to the state folder, where they stay until uninstall.
func (p *ChangeSet) takeOver() error {
	p.next.Taken = maps.Clone(p.old.Taken)
	for _, u := range p.dest.Upstream {
		if !u.present(p.dest) {
			continue
		}
		for _, root := range append([]string{u.Marker}, u.Paths...) {
			err := filepath.WalkDir(p.dest.path(root), func(file string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				return p.take(path.Join(root, filepath.ToSlash(strings.TrimPrefix(file, p.dest.path(root)))))
			})
			if err != nil && !isMissing(err) {
				return err
			}
		}
	}
	return nil
}

func (p *ChangeSet) take(name string) error {
	c := Change{Name: name, Path: p.dest.path(name), Kind: File, Status: FromUpstream}
	if err := c.planRemoval(); err != nil || c.before == nil {
		return err
	}
	p.Changes = append(p.Changes, c)
	setKey(&p.next.Taken, name, c.before.mode)
	return p.planCopy(name, c.before.data, false)
}

// planCopy plans the kept copy of an upstream file. Upstream records no hashes, so any copy may hold the
// user's edits: one that is dropped without being given back counts as Edited.
func (p *ChangeSet) planCopy(name string, data []byte, givenBack bool) error {
	err := p.planState(takenDir+name, data)
	if c := &p.Changes[len(p.Changes)-1]; c.before != nil && c.Action() != None && !givenBack {
		c.Status = Edited
	}
	return err
}

// giveBack restores what takeOver took, one set at a time, unless something else has its place by now.
func (p *ChangeSet) giveBack() error {
	for _, u := range p.dest.Upstream {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.old.Taken)), func(name string) bool { return !u.covers(name) })
		free := !slices.ContainsFunc(names, func(name string) bool {
			_, err := os.Lstat(p.dest.path(name))
			return p.find(name) == nil && !errors.Is(err, fs.ErrNotExist)
		})
		for _, name := range names {
			if free {
				if err := p.restoreTaken(name); err != nil {
					return err
				}
			}
			if err := p.planCopy(name, nil, free); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *ChangeSet) restoreTaken(name string) error {
	kept, err := read(p.dest.statePath(takenDir + name))
	if err != nil || kept == nil {
		return err
	}
	c := p.find(name)
	if c == nil {
		p.Changes = append(p.Changes, Change{Name: name, Path: p.dest.path(name), Kind: File, Status: FromUpstream})
		c = p.find(name)
		err = c.planRemoval()
	}
	c.after = &content{kept.data, p.old.Taken[name]}
	return err
}
