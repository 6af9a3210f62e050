package provenance

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/commands/memory/intake"
)

// Options say where a Follower works, and how it reads.
type Options struct {
	// Root is the project's top, and Name tells that from any other machine's.
	Root, Name string
	Kind       string
	Private    intake.PrivateRule
}

// Follower holds Memory's entries against their files.
type Follower struct {
	project *place
	// outside has the folders outside the project, by their full names.
	outside map[string]*place
	// named are the files that are being imported, and folders those in which deleted files count too.
	named, folders []file
	entries        []*Entry
	byID           map[string]*Entry
	edited         map[string]bool
}

// file is a path in a place. One outside the project starts with a slash.
type file struct {
	*place
	path string
}

// Follow takes files and folders as the user named them.
func Follow(ctx context.Context, o Options, entries []*Entry, files, folders []string) *Follower {
	top := intake.RealPath(o.Root)
	f := &Follower{project: newPlace(openRepository(ctx, top), top, o), outside: map[string]*place{}, entries: entries, byID: map[string]*Entry{}, edited: map[string]bool{}}
	for _, name := range files {
		one := f.locate(name)
		f.named, one.files = append(f.named, one), append(one.files, one.path)
	}
	for _, name := range folders {
		f.folders = append(f.folders, f.locateIn(intake.RealPath(name), ""))
	}
	for _, e := range entries {
		if f.byID[e.ID] = e; e.isEdited() {
			f.edited[e.Provenance.Digest] = true
		} else if p := f.placeOf(e); p != nil && !e.IsForgotten {
			p.files = append(p.files, e.Provenance.File)
		}
	}
	f.project.settle()
	for _, p := range f.outside {
		p.settle()
	}
	return f
}

func (f *Follower) locate(name string) file {
	return f.locateIn(intake.RealPath(filepath.Dir(name)), filepath.Base(name))
}

func (f *Follower) locateIn(dir, base string) file {
	if inside, err := filepath.Rel(f.project.top, filepath.Join(dir, base)); err == nil && filepath.IsLocal(inside) {
		return file{f.project, filepath.ToSlash(inside)}
	} else if f.outside[dir] == nil {
		f.outside[dir] = newPlace(&repository{}, dir, f.project.options)
	}
	return file{f.outside[dir], "/" + base}
}

// placeOf is nil for an entry that names no file, or one in a folder that this import does not read.
func (f *Follower) placeOf(e *Entry) *place {
	if from := e.Provenance.File; filepath.IsLocal(from) {
		return f.project
	}
	for _, p := range f.outside {
		if p.mark == e.Provenance.Checkout && path.Dir(e.Provenance.File) == "/" {
			return p
		}
	}
	return nil
}

// Of gives the provenance of an entry that was just read.
func (f *Follower) Of(entry intake.Entry) Provenance {
	if entry.File == "" {
		return Provenance{}
	}
	one, digest := f.locate(entry.File), digestOf(entry.Text, entry.Paths)
	if one.base != "" {
		if _, isShared := one.entriesOf(one.version(one.base, one.path))[digest]; isShared {
			return Provenance{File: one.path, Commit: one.base, Digest: digest}
		}
	}
	return Provenance{File: one.path, Commit: one.head, Digest: digest, Checkout: one.mark}
}

// WasEdited tells whether Memory has an entry that was this one before an edit.
func (f *Follower) WasEdited(entry intake.Entry) bool {
	return f.edited[digestOf(entry.Text, entry.Paths)]
}

// MayReturn tells whether a file says an entry again, and does not merely still say it.
func (f *Follower) MayReturn(id string, now Provenance) bool {
	was := f.byID[id].Provenance
	return was.File == "" || now.File != "" && (was.Commit == "" || f.project.has(f.project.head, was.Commit))
}

// HasMoved tells whether an entry in force should be given this provenance.
func (f *Follower) HasMoved(id string, now Provenance) bool {
	return f.byID[id] != nil && f.project.isBetter(now, f.byID[id])
}

// IsFollowed is false for an entry that a person has written or edited.
func (f *Follower) IsFollowed(id string) bool { return f.byID[id] != nil && f.byID[id].isFollowed() }

// Unsettled says why a file is no ground for changing an earlier pcgen's entry, or gives "".
func (f *Follower) Unsettled(name string) string {
	one := f.locate(name)
	return one.unsettled(one.path)
}

// Dropped is an entry that its file does not say.
type Dropped struct {
	*Entry
	// File is its full name.
	File string
	// IsMisread tells that the file has its words, and an earlier pcgen cut them otherwise.
	IsMisread bool
	// Doubt says why it must stay, and follows the word "as". It is empty when this checkout has the newer word.
	Doubt string
	// Mark is its provenance once it is forgotten.
	Mark Provenance
}

// Dropped gives the entries that the named files and folders no longer say. Those in isSaid are known to be said.
func (f *Follower) Dropped(isSaid map[string]bool) (dropped []Dropped) {
	for _, e := range f.entries {
		if !e.isFollowed() || isSaid[e.ID] {
			continue
		}
		one, isMisread := f.fileOf(e)
		if one.place == nil || one.says("", e.key()) || f.project.says("", e.key()) || one.version("", one.presentName(one.path)).isUnreadable {
			continue
		}
		found := Dropped{e, one.nameOf(one.presentName(one.path)), isMisread, "", Provenance{File: one.path, Commit: one.base, Digest: e.key()}}
		if isMisread {
			found.Doubt = one.unsettled(one.path)
		} else {
			found.Doubt = one.doubt(one.path, e)
		}
		// A teammate's own file, such as CLAUDE.local.md, is none of this checkout's business.
		if found.Doubt != "" && e.Provenance.Checkout != "" && one.isGone(one.path) && len(one.changesOf(one.path)) == 0 {
			continue
		}
		dropped = append(dropped, found)
	}
	for i := range dropped {
		if f.project.failure != nil {
			dropped[i].Doubt = f.project.failure.Error()
		}
	}
	slices.SortStableFunc(dropped, func(a, b Dropped) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Doubt, b.Doubt), cmp.Compare(a.Text, b.Text))
	})
	return dropped
}

// fileOf gives an entry's file if this import speaks for it. An entry that names none is looked for in the named files.
func (f *Follower) fileOf(e *Entry) (one file, isMisread bool) {
	if e.Provenance.File == "" {
		return f.fileWithLinesOf(e)
	} else if one = (file{f.placeOf(e), e.Provenance.File}); one.place == nil {
		return file{}, false
	}
	for _, name := range one.namesOf(one.path) {
		isIn := func(folder file) bool {
			return folder.place == one.place && (folder.path == "." || folder.path == "/" || strings.HasPrefix(name+"/", folder.path+"/"))
		}
		if slices.Contains(f.named, file{one.place, name}) || slices.ContainsFunc(f.folders, isIn) && one.isGone(one.presentName(name)) {
			return one, false
		}
	}
	return file{}, false
}

func (f *Follower) fileWithLinesOf(e *Entry) (one file, isMisread bool) {
	if len(e.Paths) > 0 {
		return file{}, false
	}
	for _, one := range f.named {
		if one.holds(one.version("", one.path), e) {
			return one, true
		}
	}
	for _, one := range f.named {
		if slices.ContainsFunc(one.changesOf(one.path), func(c change) bool { return one.holds(one.version(c.commit, one.path), e) }) {
			return one, false
		}
	}
	return file{}, false
}
