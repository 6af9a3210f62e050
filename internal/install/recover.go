package install

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/system/owner"
	"pcgen/internal/system/problem"
)

// journal names the backup of a change that has begun and not ended.
type journal struct {
	Version int    `json:"version"`
	Backup  string `json:"backup"`
}

func (d Destination) journalPath() string { return filepath.Join(d.Shared, "unfinished.json") }

// Lock waits until no other pcgen is changing an installation, and undoes a change that one left unfinished.
// It tells the user of both through say.
func (d Destination) Lock(ctx context.Context, say func(string)) (unlock func(), err error) {
	if err := owner.MkdirAll(d.Shared, privateFolder); err != nil {
		return nil, problem.Errorf("cannot make pcgen's state folder: %w", err).WithRemedy("XDG_STATE_HOME can name another place")
	}
	lock := flock.New(filepath.Join(d.Shared, "install.lock"))
	owner.Touch(lock.Path(), privateFile)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		say("Waiting for another pcgen to finish.")
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	unlock = func() { _ = lock.Unlock() } // the lock ends with the process in any case
	message, err := d.undo()
	if err != nil {
		unlock()
		return nil, problem.Errorf("an interrupted change cannot be undone: %w", err).
			WithRemedy("Mend that and try again, or delete %s to leave things as they are", d.journalPath())
	}
	if message != "" {
		say(message)
	}
	return unlock, nil
}

// Recover undoes an interrupted change, of any host, and tells the user through say. When there is none it writes nothing.
func (d Destination) Recover(ctx context.Context, say func(string)) error {
	if _, err := os.Lstat(d.journalPath()); err != nil {
		return nil // a state folder that cannot be read is the concern of whoever needs it
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	unlock, err := d.Lock(ctx, say)
	if err == nil {
		unlock()
	}
	return err
}

// undo reverses the change that the journal names. It can itself be interrupted and repeated.
func (d Destination) undo() (message string, err error) {
	var note journal
	if err := decodeRecord(d.journalPath(), &note); isMissing(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	b, err := readBackup(note.Backup)
	if err != nil && !isMissing(err) { // without an index, the change had touched nothing
		return "", err
	}
	message = "A setup, rollback or uninstall was interrupted, and has now been undone."
	for i := range b.Entries { // first, to free their room
		if err := d.disk.remove(b.stagedPath(i)); err != nil {
			return "", err
		}
	}
	needed := false
	for i, e := range slices.Backward(b.Entries) {
		restored, err := d.restore(b, i)
		if err != nil {
			return "", err
		}
		if !restored && e.Edited {
			needed = true
			message += fmt.Sprintf("\n%s has changed since, and stays as it is. Your earlier text is in %s", e.At, b.copyPath(e))
		}
	}
	d.disk.removeEmpty(b.Folders)
	if !needed {
		if err := d.disk.remove(filepath.Join(b.dir, indexName)); err != nil {
			return "", err
		}
	}
	if err := d.disk.remove(d.journalPath()); err != nil {
		return "", err
	}
	d.prune()
	return message, nil
}

// restore puts one file back as it was. One that the user has written since is left, and reported as not restored;
// of a config file, only pcgen's edits are then taken back.
func (d Destination) restore(b *backup, i int) (restored bool, err error) {
	e := b.Entries[i]
	c := Change{}
	if c.before, err = read(e.At); err != nil {
		return false, err
	}
	switch now := c.before.digest(); {
	case now == e.Before:
		return true, nil
	case now == e.After:
		if c.after, err = b.original(e); err != nil {
			return false, err
		}
		restored = true
	case e.Kind != Config || c.before == nil:
		return false, nil
	default:
		wanted := d.editsIn(b.ConfigsBefore, e.Name).Wanted()
		if slices.ContainsFunc(wanted, func(edit jsonedit.Edit) bool { return edit.Element && edit.Matches == nil }) {
			return false, nil // another host's element, which could be added a second time
		}
		_, err := c.edit(d.editsIn(b.ConfigsAfter, e.Name), wanted)
		if safe := err == nil && c.Status != Edited; !safe || c.Action() == None {
			return false, nil
		}
	}
	if c.after == nil {
		return restored, d.disk.remove(e.At)
	}
	return restored, d.disk.write(e.At, b.stagedPath(i), c.after, e.folderMode())
}
