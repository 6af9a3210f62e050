package provenance

import (
	"context"
	"slices"
	"strings"

	"pcgen/internal/commands/memory/intake"
)

// Changed is an imported file that no longer says what Memory has from it.
type Changed struct {
	// File is its present name from the project's top, and Name its full one.
	File, Name string
	// Kind is the one that it seems to have been imported with, or empty if its headings decided.
	Kind    string
	IsGone  bool
	Added   []intake.Entry
	Dropped []Dropped
}

// ChangedFiles takes all of Memory. It starts few processes while no file has changed, and passes over what differs only
// because this checkout is behind.
func ChangedFiles(ctx context.Context, o Options, entries []*Entry) (changed []Changed, err error) {
	f := Follow(ctx, o, entries, nil, nil)
	p, known, byFile := f.project, map[string]*Entry{}, map[string][]*Entry{}
	for _, e := range entries {
		if known[e.key()] == nil || known[e.key()].IsForgottenByImport {
			known[e.key()] = e
		}
		if !e.IsForgotten && f.placeOf(e) == p {
			name := p.presentName(e.Provenance.File)
			byFile[name] = append(byFile[name], e)
		}
	}
	f.entries = slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return e.Provenance.File == "" })
	for name := range byFile {
		f.named = append(f.named, file{p, name})
	}
	slices.SortFunc(f.named, func(a, b file) int { return strings.Compare(a.path, b.path) })
	dropped := map[string][]Dropped{}
	for _, one := range f.Dropped(nil) {
		if one.Doubt == "" || p.base != "" && p.says(p.base, one.key()) {
			dropped[one.File] = append(dropped[one.File], one)
		}
	}
	for _, one := range f.named {
		found := Changed{File: one.path, Name: p.nameOf(one.path), IsGone: p.isGone(one.path), Dropped: dropped[p.nameOf(one.path)]}
		for digest, entry := range p.entriesOf(p.version("", one.path)) {
			e := known[digest]
			if e == nil && !f.edited[digest] && p.isNew(digest, byFile[one.path]) || e != nil && e.IsForgottenByImport && f.isSaidAgain(e) {
				found.Added = append(found.Added, entry)
			}
		}
		slices.SortFunc(found.Added, func(a, b intake.Entry) int { return strings.Compare(a.Text, b.Text) })
		if len(found.Added)+len(found.Dropped) > 0 {
			found.Kind = givenKind(byFile[one.path], p.entriesOf(p.version("", one.path)))
			changed = append(changed, found)
		}
	}
	return changed, ctx.Err()
}

// givenKind is the kind that all of a file's entries have, though the file suggests another for one of them.
func givenKind(saved []*Entry, said map[string]intake.Entry) (kind string) {
	for _, e := range saved {
		if e.Kind != saved[0].Kind {
			return ""
		} else if entry, isSaid := said[e.Provenance.Digest]; isSaid && entry.Kind != e.Kind {
			kind = e.Kind
		}
	}
	return kind
}

// isSaidAgain is false for an entry whose import was undone, since that was a person's choice.
func (f *Follower) isSaidAgain(e *Entry) bool {
	return e.Provenance.File != "" && f.MayReturn(e.ID, e.Provenance)
}

// isNew is false for an entry that the file had when its others were imported, such as one that was refused.
func (p *place) isNew(digest string, others []*Entry) bool {
	return !slices.ContainsFunc(others, func(e *Entry) bool {
		from := e.Provenance
		if !p.has(p.head, from.Commit) {
			return from.isShared() && p.base != "" && p.says(p.base, digest) // this checkout may be behind
		}
		_, wasSaid := p.entriesOf(p.version(from.Commit, from.File))[digest]
		return wasSaid
	})
}
