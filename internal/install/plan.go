package install

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"pcgen/internal/manifest"
	"pcgen/internal/system/problem"
)

// PlanChanges compares the disk with what is wanted. It writes nothing.
func (d Destination) PlanChanges(want Wanted) (*ChangeSet, error) {
	old, err := d.readRecord()
	if err != nil {
		return nil, err
	}
	p := &ChangeSet{dest: d, old: old, next: record{Version: formatVersion}}
	// The config files are planned first, as the manifest names their edits. They are listed after the other files.
	var configs []Change
	for _, name := range sortedKeys(want.Edits, old.Configs) {
		c, err := p.planConfig(name, want.Edits[name])
		if err != nil {
			return nil, err
		}
		configs = append(configs, c)
	}
	if err := p.planUnits(want.Units); err != nil {
		return nil, err
	}
	p.Changes = append(p.Changes, configs...)
	for _, name := range slices.Sorted(maps.Keys(want.State)) {
		if err := p.planState(name, want.State[name]); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// planUnits plans every folder of the layout, and what becomes of upstream's files. The first unit is the plugin.
func (p *ChangeSet) planUnits(wanted []manifest.Unit) error {
	units := map[string]manifest.Unit{}
	for i, unit := range wanted {
		if !slices.Contains(p.dest.Dirs, unit.Dir) {
			return fmt.Errorf("the host's layout has no folder %q", unit.Dir)
		}
		if i == 0 {
			unit.Edits = editNames(p.next.Configs)
		}
		units[unit.Dir] = unit
	}
	installing := len(wanted) > 0
	if installing {
		p.next.Folders = p.old.Folders
		if err := p.takeOver(); err != nil {
			return err
		}
	}
	for _, dir := range p.dest.Dirs {
		unit := units[dir]
		unit.Dir = dir
		if err := p.planUnit(unit); err != nil {
			return err
		}
	}
	if !installing {
		return p.giveBack()
	}
	return nil
}

// Manifests returns the valid manifests in the destination, by folder. None means that pcgen is not installed there.
func (d Destination) Manifests() map[string]manifest.Manifest {
	found := map[string]manifest.Manifest{}
	for _, dir := range d.Dirs {
		if _, file, err := readThroughLinks(d.path(path.Join(dir, manifest.Name))); err == nil && file != nil {
			if m, err := manifest.Parse(file.data); err == nil {
				found[dir] = m
			}
		}
	}
	return found
}

func sortedKeys[A, B any](a map[string]A, b map[string]B) []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(all)
	return slices.Compact(all)
}

// inspect starts a change that leaves a file of the config folder as it is. What cannot be a file of ours is Foreign.
func (p *ChangeSet) inspect(name string, kind Kind) (Change, error) {
	c := Change{Name: name, Path: p.dest.path(name), Kind: kind, Status: Current}
	var err error
	c.realPath, c.before, err = readThroughLinks(c.Path)
	c.after = c.before
	if errors.Is(err, errNotFile) || errors.Is(err, errDangling) || errors.Is(err, errLinkLoop) {
		c.Status, c.Problem = Foreign, problem.From(err)
		return c, nil
	}
	return c, err
}

// planRemoval makes the change remove its path. Of a link that is the link alone: its target is in the user's care.
func (c *Change) planRemoval() (err error) {
	if c.realPath, err = resolve(filepath.Dir(c.Path)); err == nil {
		c.realPath, c.after = filepath.Join(c.realPath, filepath.Base(c.Path)), nil
		c.before, err = read(c.realPath)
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
	c, err := p.inspect(path.Join(unit.Dir, manifest.Name), Manifest)
	if err != nil {
		return err
	}
	var last manifest.Manifest
	if c.before != nil {
		if last, err = manifest.Parse(c.before.data); errors.Is(err, manifest.ErrNewer) {
			c.block(err, "Upgrade pcgen")
		} else if err != nil {
			c.block(err.Error()+", so nothing beside it counts as pcgen's", "Restore the manifest, or move it away with the files it listed")
		}
	}
	if c.Status == Foreign {
		p.Changes = append(p.Changes, c)
		return nil
	}
	for _, name := range sortedKeys(unit.Files, last.Files) {
		if err := p.planFile(unit, name, last, filepath.Dir(c.realPath)); err != nil {
			return err
		}
	}
	switch data := unit.Manifest(); {
	case len(unit.Files) == 0 && c.before == nil:
		return nil
	case len(unit.Files) == 0:
		c.Status, err = Outdated, c.planRemoval()
	case c.before == nil:
		c.Status, c.after = Missing, &content{data, publicFile}
	case !manifest.Matches(c.before.data, manifest.Hash(data)):
		c.Status, c.after = Outdated, c.before.withData(data, publicFile)
	}
	p.Changes = append(p.Changes, c)
	return err
}

const (
	notOurs  = "pcgen did not write this file and will not replace it"
	moveAway = "Move or rename what is in the way"
)

// planFile plans one file of a unit. last is the installed manifest, if any, and home its folder with links resolved.
func (p *ChangeSet) planFile(unit manifest.Unit, name string, last manifest.Manifest, home string) error {
	data, wanted := unit.Files[name]
	written := last.Files[name]
	if taken := p.find(path.Join(unit.Dir, name)); taken != nil {
		if wanted {
			taken.after = taken.before.withData(data, publicFile)
		}
		return nil
	}
	c, err := p.inspect(path.Join(unit.Dir, name), File)
	switch {
	case err != nil:
		return err
	case c.Status == Foreign:
	case c.before == nil && written == "" && len(last.Files) > 0:
		c.Status = Outdated // the installation is whole, and from before this file was part of one
	case c.before == nil:
		c.Status = Missing
	case written == "":
		c.block(notOurs, moveAway)
	case wanted && manifest.Matches(c.before.data, manifest.Hash(data)):
	case manifest.Matches(c.before.data, written):
		c.Status = Outdated
	case c.realPath != filepath.Join(home, filepath.FromSlash(name)):
		c.block("it leads to "+c.realPath+", which pcgen did not write", "Remove the link")
	default:
		c.Status = Edited
	}
	switch {
	case !wanted && (c.Status == Foreign || c.Status == Missing):
		return nil
	case !wanted:
		err = c.planRemoval()
	case c.Status != Foreign && c.Status != Current:
		c.after = c.before.withData(data, publicFile)
	}
	p.Changes = append(p.Changes, c)
	return err
}

// planState plans a file in the installation's state folder; nil data is no file.
func (p *ChangeSet) planState(name string, data []byte) error {
	c := Change{Name: name, Path: p.dest.statePath(name), Kind: State, Status: Current}
	var err error
	c.realPath, c.before, err = readThroughLinks(c.Path)
	if data != nil {
		c.after = &content{data, privateFile}
	}
	if c.Action() != None {
		c.Status = Outdated
	}
	p.Changes = append(p.Changes, c)
	return err
}

// setKey makes the map if need be, so that an empty one stays nil.
func setKey[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
