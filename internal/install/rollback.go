package install

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"pcgen/internal/manifest"
)

// ErrNoBackup means that there is no change left to roll back.
var ErrNoBackup = errors.New("no earlier installation is kept")

// PlanRollback lists the changes that reverse the last setup or uninstall. It writes nothing.
func (d Destination) PlanRollback() (*ChangeSet, error) {
	old, err := d.readRecord()
	if err != nil {
		return nil, err
	}
	b, err := readBackup(d.backupDir(old.Backup))
	if isMissing(err) {
		return nil, ErrNoBackup
	} else if err != nil {
		return nil, err
	}
	p := &ChangeSet{dest: d, old: old, next: record{Configs: b.ConfigsBefore}, rollsBack: b}
	for _, e := range b.Entries {
		if err := p.planReversal(e); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *ChangeSet) planReversal(e entry) error {
	original, err := p.rollsBack.original(e)
	if err != nil {
		return err
	}
	if e.Kind == State {
		if original == nil {
			return p.planState(e.Name, nil)
		}
		return p.planState(e.Name, original.data)
	}
	c, err := p.inspect(e.Name, e.Kind)
	if original.isLink() || strings.HasPrefix(e.After, linkDigest) { // the change was to the link, not through it
		c = Change{Name: e.Name, Path: c.Path, Kind: e.Kind}
		err = c.planRemoval()
		c.after = c.before
	}
	if err != nil {
		return err
	}
	is := func(digest string) bool {
		return c.before.digest() == digest || e.Kind != Config && c.before != nil && manifest.Matches(c.before.data, digest)
	}
	switch {
	case c.Status == Foreign:
	case is(e.Before):
		return nil
	case is(e.After):
		c.Status = Outdated
	case e.Kind == Config:
		_, err = c.edit(p.dest.editsIn(p.old.Configs, e.Name), p.dest.editsIn(p.next.Configs, e.Name).Wanted())
		p.Changes = append(p.Changes, c)
		return err
	case e.Kind == Manifest:
		c.block("it is not as the last change left it, so that change cannot be reversed", "Run setup or uninstall instead")
	case c.before == nil:
		c.Status = Missing
	case p.dest.owns(c):
		c.Status = Edited
	case original == nil:
		return nil
	default:
		c.block(notOurs, moveAway)
	}
	switch {
	case c.Status == Foreign:
	case original == nil:
		err = c.planRemoval()
	case original.isLink() || c.before == nil || c.before.isLink():
		c.after = original
	default:
		c.after = c.before.withData(original.data, original.mode)
	}
	p.Changes = append(p.Changes, c)
	return err
}

// owns reports whether a manifest lists the file, and the file lies in that manifest's folder.
func (d Destination) owns(c Change) bool {
	for dir, m := range d.Manifests() {
		name, below := strings.CutPrefix(c.Name, dir+"/")
		home, err := resolve(d.path(path.Join(dir, manifest.Name)))
		if below && m.Files[name] != "" && err == nil && c.realPath == filepath.Join(filepath.Dir(home), filepath.FromSlash(name)) {
			return true
		}
	}
	return false
}
