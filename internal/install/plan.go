package install

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"pcgen/internal/manifest"
)

// PlanChanges compares the disk with what is wanted. It writes nothing.
func (d Destination) PlanChanges(want Wanted) (*ChangeSet, error) {
	old, err := d.readRecord()
	if err != nil {
		return nil, err
	}
	p := &ChangeSet{dest: d, old: old, next: record{Version: formatVersion}}
	installing := len(want.Units) > 0
	if installing {
		p.next.Folders = old.Folders
		err = p.takeOver()
	}
	units := map[string]manifest.Unit{}
	for _, dir := range d.Dirs {
		units[dir] = manifest.Unit{Dir: dir}
	}
	for _, unit := range want.Units {
		if _, known := units[unit.Dir]; !known {
			return nil, fmt.Errorf("the host's layout has no folder %q", unit.Dir)
		}
		units[unit.Dir] = unit
	}
	for _, dir := range d.Dirs {
		err = errors.Join(err, p.planUnit(units[dir]))
	}
	if !installing && err == nil {
		err = p.giveBack()
	}
	for _, name := range keys(want.Edits, old.Configs) {
		err = errors.Join(err, p.planConfig(name, want.Edits[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(want.State)) {
		err = errors.Join(err, p.planState(name, want.State[name]))
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Manifests returns the valid manifests in the destination, by folder. None means that pcgen is not installed there.
func (d Destination) Manifests() map[string]manifest.Manifest {
	found := map[string]manifest.Manifest{}
	for _, dir := range d.Dirs {
		if _, file, err := follow(d.path(path.Join(dir, manifest.Name))); err == nil && file != nil {
			if m, err := manifest.Parse(file.data); err == nil {
				found[dir] = m
			}
		}
	}
	return found
}

func keys[A, B any](a map[string]A, b map[string]B) []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(all)
	return slices.Compact(all)
}

// look starts a change that leaves a file of the config folder as it is. What cannot be a file of ours is Foreign.
func (p *ChangeSet) look(name string, kind Kind) (Change, error) {
	c := Change{Name: name, Path: p.dest.path(name), Kind: kind, Status: Current}
	var err error
	c.at, c.before, err = follow(c.Path)
	c.after = c.before
	if errors.Is(err, errNotFile) || errors.Is(err, errDangling) || errors.Is(err, errLinkLoop) {
		c.Status, c.Problem = Foreign, err.Error()
		return c, nil
	}
	return c, err
}

// unlink makes the change remove its path. Of a link that is the link alone: its target is in the user's care.
func (c *Change) unlink() (err error) {
	if c.at, err = resolve(filepath.Dir(c.Path)); err == nil {
		c.at, c.after = filepath.Join(c.at, filepath.Base(c.Path)), nil
		c.before, err = read(c.at)
	}
	return err
}

func (p *ChangeSet) find(name string) *Change {
	for i, c := range p.Changes {
		if c.Name == name && c.Kind != State {
			return &p.Changes[i]
		}
	}
	return nil
}

// planUnit plans one folder. A unit with no files is a folder that pcgen leaves.
func (p *ChangeSet) planUnit(unit manifest.Unit) error {
	c, err := p.look(path.Join(unit.Dir, manifest.Name), Manifest)
	if err != nil {
		return err
	}
	var last manifest.Manifest
	if c.before != nil {
		if last, err = manifest.Parse(c.before.data); errors.Is(err, manifest.ErrNewer) {
			c.Status, c.Problem = Foreign, err.Error()+"; upgrade pcgen"
		} else if err != nil {
			c.Status, c.Problem = Foreign, err.Error()+", so nothing beside it counts as pcgen's; restore it, or move it away with the files it listed"
		}
	}
	if c.Status == Foreign {
		p.Changes = append(p.Changes, c)
		return nil
	}
	for _, name := range keys(unit.Files, last.Files) {
		if err := p.planFile(unit, name, last, filepath.Dir(c.at)); err != nil {
			return err
		}
	}
	switch data := unit.Manifest(); {
	case len(unit.Files) == 0 && c.before == nil:
		return nil
	case len(unit.Files) == 0:
		c.Status, err = Outdated, c.unlink()
	case c.before == nil:
		c.Status, c.after = Missing, &content{data, publicFile}
	case !manifest.Matches(c.before.data, manifest.Hash(data)):
		c.Status, c.after = Outdated, c.before.replaced(data, publicFile)
	}
	p.Changes = append(p.Changes, c)
	return err
}

const notOurs = "pcgen did not write this file and will not replace it; move or rename it, and try again"

// planFile plans one file of a unit. last is the installed manifest, if any, and home its folder with links resolved.
func (p *ChangeSet) planFile(unit manifest.Unit, name string, last manifest.Manifest, home string) error {
	data, wanted := unit.Files[name]
	written := last.Files[name]
	if taken := p.find(path.Join(unit.Dir, name)); taken != nil {
		if wanted {
			taken.after = taken.before.replaced(data, publicFile)
		}
		return nil
	}
	c, err := p.look(path.Join(unit.Dir, name), File)
	switch {
	case err != nil:
		return err
	case c.Status == Foreign:
	case c.before == nil && written == "" && len(last.Files) > 0:
		c.Status = Outdated // the installation is whole, and from before this file was part of one
	case c.before == nil:
		c.Status = Missing
	case written == "":
		c.Status, c.Problem = Foreign, notOurs
	case wanted && manifest.Matches(c.before.data, manifest.Hash(data)):
	case manifest.Matches(c.before.data, written):
		c.Status = Outdated
	case c.at != filepath.Join(home, filepath.FromSlash(name)):
		c.Status, c.Problem = Foreign, "it leads to "+c.at+", which pcgen did not write; remove the link, and try again"
	default:
		c.Status = Edited
	}
	switch {
	case !wanted && (c.Status == Foreign || c.Status == Missing):
		return nil
	case !wanted:
		err = c.unlink()
	case c.Status != Foreign && c.Status != Current:
		c.after = c.before.replaced(data, publicFile)
	}
	p.Changes = append(p.Changes, c)
	return err
}

// planState plans a file in the installation's state folder; nil data is no file.
func (p *ChangeSet) planState(name string, data []byte) error {
	c := Change{Name: name, Path: p.dest.statePath(name), Kind: State, Status: Current}
	var err error
	c.at, c.before, err = follow(c.Path)
	if data != nil {
		c.after = &content{data, privateFile}
	}
	if c.Action() != None {
		c.Status = Outdated
	}
	p.Changes = append(p.Changes, c)
	return err
}

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
