package install

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"pcgen/internal/system/problem"
)

// Result is what Apply kept.
type Result struct {
	// Edits maps the Path of each file that held text of the user's to the copy that holds it now.
	Edits map[string]string
	// Spared lists the backups that are past the limit, and were not deleted because they hold an edit.
	Spared []string
}

// Apply makes the pending changes, or none of them. The destination must have been locked since before the plan was made.
func (p *ChangeSet) Apply() (Result, error) {
	if err := p.Blocked(); err != nil {
		return Result{}, err
	}
	if len(p.Pending()) == 0 && bytes.Equal(encodeRecord(p.old.Configs).data, encodeRecord(p.next.Configs).data) {
		return Result{}, nil
	}
	d, number := p.dest, slices.Max(append(p.dest.backupNumbers(), p.old.Backup))+1
	b := &backup{
		Version: formatVersion, Previous: p.old.Backup, Token: rand.Text()[:8], Folders: p.newFolders(),
		ConfigsBefore: p.old.Configs, ConfigsAfter: p.next.Configs, dir: d.backupDir(number),
	}
	if p.rollsBack == nil { // a rollback restores the earlier record instead
		p.next.Backup = number
		p.next.Folders = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.next.Folders, b.Folders))))
		if err := p.planState(recordName, encodeRecord(p.next).data); err != nil {
			return Result{}, err
		}
	}
	changes := p.Pending()
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.applyOrder(), b.applyOrder()) })
	result := Result{}
	for _, c := range changes {
		e := entry{Name: c.Name, Kind: c.Kind, At: c.realPath, Before: c.before.digest(), After: c.after.digest()}
		if c.before != nil {
			e.Mode, e.Edited = c.before.mode, c.Status == Edited && !c.before.isLink()
		}
		if e.Edited {
			setKey(&result.Edits, c.Path, b.copyPath(e))
		}
		b.Entries = append(b.Entries, e)
	}
	if err := d.commit(b, changes); err != nil {
		if _, undoErr := d.undo(); undoErr != nil {
			return Result{}, problem.Errorf("%w, and the change could not be undone yet: %w", err, undoErr).
				WithRemedy("Mend that; the next pcgen command undoes it")
		}
		failure := problem.From(err)
		return Result{}, failure.WithRemedy("Nothing was changed. %s", cmp.Or(failure.Remedy, "Mend that, and try again"))
	}
	d.disk.removeEmpty(p.removableFolders())
	result.Spared = d.prune()
	return result, nil
}

// applyOrder puts removals first, so that a host never finds the old plugin or Skill beside the new one.
func (c Change) applyOrder() int {
	switch {
	case c.Kind == State:
		return 3
	case c.Kind == Config:
		return 2
	case c.Action() == Remove:
		return 0
	}
	return 1
}

// commit does the change between writing the journal and removing it. While the journal exists, undo can reverse it.
func (d Destination) commit(b *backup, changes []Change) error {
	note := encodeRecord(journal{formatVersion, b.dir})
	if err := d.disk.write(d.journalPath(), d.journalPath()+".tmp", note, privateFolder); err != nil {
		return err
	}
	for i, c := range changes {
		if c.before == nil {
			continue
		}
		copied := b.copyPath(b.Entries[i])
		if err := d.disk.create(copied, &content{c.before.data, privateFile}, privateFolder); err != nil {
			return err
		}
		d.disk.syncFolder(filepath.Dir(copied))
	}
	index := filepath.Join(b.dir, indexName)
	if err := d.disk.write(index, index+".tmp", encodeRecord(b), privateFolder); err != nil {
		return err
	}
	// Everything is staged before anything is replaced, so a full disk is met while nothing needs undoing.
	for i, c := range changes {
		if c.after == nil {
			continue
		}
		if err := d.disk.create(b.stagedPath(i), c.after, b.Entries[i].folderMode()); err != nil {
			return cannotWrite(c, err)
		}
	}
	for i, c := range changes {
		now, err := read(c.realPath)
		switch {
		case err != nil:
		case now.digest() != c.before.digest():
			return problem.Errorf("%s was changed by another program while pcgen ran", c.Path).WithRemedy("Try again")
		case c.after == nil:
			err = d.disk.remove(c.realPath)
		default:
			err = d.disk.rename(b.stagedPath(i), c.realPath)
		}
		if err != nil {
			return cannotWrite(c, err)
		}
	}
	return d.disk.remove(d.journalPath())
}

// cannotWrite names the user's file and the cause, without the staged name.
func cannotWrite(c Change, err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return problem.Errorf("cannot %s %s: %w", c.Action(), c.Path, err).WithRemedy("Check that %s is writable and has room", filepath.Dir(c.realPath))
}

// newFolders lists the folders that the plan must make outside the state folder.
func (p *ChangeSet) newFolders() (folders []string) {
	for _, c := range p.Pending() {
		for dir := filepath.Dir(c.realPath); c.Kind != State && dir != filepath.Dir(dir) && !slices.Contains(folders, dir); dir = filepath.Dir(dir) {
			if _, err := os.Lstat(dir); !isMissing(err) {
				break
			}
			folders = append(folders, dir)
		}
	}
	return folders
}

// removableFolders lists the folders that may go if they are empty: those that pcgen made, and those of removed files
// below the host's own top-level folders.
func (p *ChangeSet) removableFolders() []string {
	folders := slices.Clone(p.old.Folders)
	for _, c := range p.Pending() {
		for dir := path.Dir(c.Name); c.Action() == Remove && dir != "."; dir = path.Dir(dir) {
			if c.Kind == State {
				folders = append(folders, p.dest.statePath(dir))
			} else if strings.Contains(dir, "/") {
				folders = append(folders, p.dest.path(dir))
			}
		}
	}
	return folders
}
