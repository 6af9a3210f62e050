package provenance

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"pcgen/internal/commands/memory/intake"
)

// maxRenames is how often a file is followed to a new name.
const maxRenames = 5

// place is the project's checkout, or a folder outside it. It reads what its files say, now and in commits.
type place struct {
	*repository
	top string
	// mark names it, with its machine and its branch.
	mark    string
	options Options
	// files are all that entries came from, or that are being imported. One may say what another has dropped.
	files []string
	// renamed has the present names of those that were moved.
	renamed map[string]string

	versions map[at]*version
	byText   map[[2]string]*version
	said     map[string]map[string]bool
	history  map[string][]change
}

// version is a file with one text.
type version struct {
	name, text string
	// isUnreadable is set for a file that is there, but of which nothing is known.
	isUnreadable bool
	digests      map[string]intake.Entry
	lines        *intake.Lines
}

func newPlace(r *repository, top string, o Options) *place {
	return &place{
		repository: r, top: top, mark: shortHash(o.Name, top, r.branch), options: o, renamed: map[string]string{},
		versions: map[at]*version{}, byText: map[[2]string]*version{}, said: map[string]map[string]bool{},
	}
}

func (p *place) nameOf(file string) string { return filepath.Join(p.top, filepath.FromSlash(file)) }

func (p *place) isGone(file string) bool {
	info, err := os.Stat(p.nameOf(file))
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir()
}

// settle is called once, when all files are known.
func (p *place) settle() {
	p.files = slices.Compact(slices.Sorted(slices.Values(p.files)))
	for moved, i := p.files, 0; i < maxRenames; i++ {
		renamed := p.renames(slices.DeleteFunc(slices.Clone(moved), func(file string) bool { return !p.isGone(file) }))
		maps.Copy(p.renamed, renamed)
		moved = slices.Collect(maps.Values(renamed))
		p.files = append(p.files, moved...)
	}
}

// namesOf gives a file's name, and each that it was given after it.
func (p *place) namesOf(file string) []string {
	names := []string{file}
	for next := p.renamed[file]; next != "" && !slices.Contains(names, next); next = p.renamed[next] {
		names = append(names, next)
	}
	return names
}

func (p *place) presentName(file string) string {
	names := p.namesOf(file)
	return names[len(names)-1]
}

// load reads many versions with one process.
func (p *place) load(wanted []at) {
	if wanted = slices.DeleteFunc(wanted, func(one at) bool { return p.versions[one] != nil }); len(wanted) > 0 {
		for i, text := range p.texts(wanted) {
			p.keep(wanted[i], text)
		}
	}
}

func (p *place) keep(one at, text string) {
	key := [2]string{one.file, text}
	p.byText[key] = cmp.Or(p.byText[key], &version{name: p.nameOf(one.file), text: text})
	p.versions[one] = p.byText[key]
}

// version gives a file in a commit, or for "" as it is now.
func (p *place) version(commit, file string) *version {
	one := at{commit, file}
	switch {
	case p.versions[one] != nil:
	case commit != "":
		wanted := []at{one}
		for _, other := range p.files {
			wanted = append(wanted, at{commit, other})
		}
		p.load(wanted)
	case p.isGone(file):
		p.keep(one, "")
	default:
		if text, err := intake.ReadText(p.nameOf(file)); err != nil {
			p.versions[one] = &version{isUnreadable: true}
		} else {
			p.keep(one, text)
		}
	}
	return p.versions[one]
}

// entriesOf gives what a version says, by the digests.
func (p *place) entriesOf(v *version) map[string]intake.Entry {
	if v.digests == nil && v.text != "" {
		entries, err := intake.EntriesIn(v.name, v.text, p.options.Private)
		p.failure, v.digests = cmp.Or(p.failure, err), map[string]intake.Entry{}
		for _, entry := range entries {
			v.digests[digestOf(entry.Text, entry.Paths)] = entry
		}
	}
	return v.digests
}

// says tells whether any of the files says an entry, in a commit or for "" now.
func (p *place) says(commit, digest string) bool {
	if p.said[commit] == nil {
		p.said[commit] = map[string]bool{}
		for _, file := range p.files {
			for digest := range p.entriesOf(p.version(commit, file)) {
				p.said[commit][digest] = true
			}
		}
	}
	return p.said[commit][digest]
}

// holds tells whether a version says an entry, or has the lines of one that names no file.
func (p *place) holds(v *version, e *Entry) bool {
	if e.Provenance.File != "" {
		_, isSaid := p.entriesOf(v)[e.key()]
		return isSaid
	} else if v.lines == nil {
		v.lines = intake.LinesOf(v.name, v.text, p.options.Kind)
	}
	return v.text != "" && v.lines.Make(e.Kind, e.Text)
}

// changesOf gives the main branch's changes to a file, as far as this checkout has them.
func (p *place) changesOf(file string) []change {
	if p.history == nil && p.base != "" {
		p.history = p.changes(p.base, p.files)
		var wanted []at
		for _, file := range p.files {
			for _, one := range p.history[file] {
				wanted = append(wanted, at{one.commit, file})
			}
		}
		p.load(wanted)
	}
	return p.history[file]
}

// removal gives the main branch's change that last took an entry out of a file.
func (p *place) removal(file string, e *Entry) (removal change, isFound bool) {
	for _, name := range slices.Backward(p.namesOf(file)) {
		changes := p.changesOf(name)
		for i, one := range changes {
			if p.holds(p.version(one.commit, name), e) {
				return changes[max(i-1, 0)], i > 0
			}
		}
	}
	return change{}, false
}
