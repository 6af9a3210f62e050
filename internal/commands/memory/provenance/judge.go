package provenance

import (
	"slices"
	"time"
)

// doubt says why this checkout may not have the newer word on an entry that a file no longer says, or gives "".
// The main branch decides. Only what it never had is left to the checkout and the branch that imported it.
func (p *place) doubt(file string, e *Entry) string {
	from := e.Provenance
	says := func(commit string) bool {
		return commit != "" && (p.says(commit, e.key()) || from.File == "" && p.holds(p.version(commit, file), e))
	}
	switch {
	case says(p.base) && says(p.head):
		return "the change is not committed"
	case says(p.base):
		return "the change is not in " + p.main + " yet"
	case says(p.tip):
		return "this checkout is behind " + p.main + ", which says it"
	case from.Checkout == p.mark && p.goesOnFrom(from.Commit):
		return ""
	case from.isShared() && p.has(p.base, from.Commit):
		return ""
	case p.head != "" && p.main == "":
		return "Git does not know the main branch here ('git remote set-head origin --auto' tells it)"
	}
	// Its commit was squashed or rebased, or it had none. The main branch must then have said it, and dropped it since.
	savedAt, err := time.Parse(time.RFC3339Nano, e.SavedAt)
	removal, isFound := p.removal(file, e)
	switch {
	case isFound && (p.follows(removal.commit, from.Commit) || err == nil && removal.time.After(savedAt)):
		return ""
	case p.isShallow:
		return "this clone is too shallow to tell which is newer ('git fetch --unshallow' mends that)"
	case from.Checkout != "":
		return "it was imported from another checkout or branch, whose work is not merged here"
	}
	return "it may come from a newer commit than this checkout has"
}

// goesOnFrom is for a commit of this checkout's own branch, which may have been amended or rebased since. A detached head
// is no branch, and may show anyone's work by now.
func (p *place) goesOnFrom(commit string) bool {
	if p.branch == "HEAD" {
		return p.has(p.head, commit)
	}
	return commit == p.head || !p.has(commit, p.head)
}

// unsettled says why a file may not be the one that teammates have, or gives "". One that Git lacks is nobody else's.
func (p *place) unsettled(file string) string {
	if p.head == "" {
		return ""
	}
	now, committed := p.version("", file).text, p.version(p.head, file).text
	differs := func(commit string) bool { return commit == "" || p.version(commit, file).text != now }
	switch {
	case committed == "" && (p.tip == "" || p.version(p.tip, file).text == ""):
		return ""
	case committed != now:
		return "the file has changes that are not committed"
	case differs(p.base) || differs(p.tip):
		return "the file is not as the main branch has it"
	}
	return ""
}

// isBetter tells whether an entry that a file says should take that file's provenance. One that the main branch has
// said is never handed to a single checkout.
func (p *place) isBetter(now Provenance, e *Entry) bool {
	was := e.Provenance
	switch {
	case !now.isShared() || e.IsKept && !p.has(p.base, was.Commit):
		return false
	case !was.isShared() || e.IsKept || e.isEdited():
		return true
	case was.Commit == now.Commit && was.File == now.File || !p.has(p.base, was.Commit):
		return false
	case !p.holds(p.version(p.base, was.File), e):
		return true
	}
	// It was dropped and said again, so a clone that has only seen it go must not count as newer.
	return slices.ContainsFunc(p.changesOf(was.File), func(one change) bool {
		return p.follows(one.commit, was.Commit) && !p.holds(p.version(one.commit, was.File), e)
	})
}
