package erase

import (
	"io"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/localserver"
	"pcgen/internal/system/safetext"
)

// Report is the result of erase.
type Report struct {
	// Erased is false for a dry run, after a no, and when nothing was found.
	Erased bool               `json:"erased"`
	Items  []localserver.Item `json:"items"`
	// Staying are entries that say more than the text, or were learned from a prompt among the items.
	Staying []localserver.Item `json:"staying"`
	// Preferences hold the text, and stay.
	Preferences []memory.Preference `json:"preferences,omitempty"`
	// Elsewhere counts what holds the text in other projects, and Sharers are those that have this project's Scope.
	Elsewhere int      `json:"in_other_projects"`
	Sharers   []string `json:"shared_with"`
	// InHistory counts the prompts that go from this machine's history. Items has those that lie nowhere else.
	InHistory int `json:"in_history"`
	// InHostsFiles counts the past conversations that stay in the hosts' own files, and are not learned from.
	InHostsFiles int `json:"in_hosts_files"`
	// OnlyHere says that the Server cannot be erased from, and keeps what it has.
	OnlyHere bool `json:"only_on_this_machine"`
	// Backups are cleaned. Unclean ones cannot be and are still there, unlike the Deleted ones.
	Backups []string `json:"backups"`
	Unclean []string `json:"unclean_backups"`
	Deleted []string `json:"deleted_backups"`

	isInDatabase, isOfProject, wasShown bool
	chosenScope, preferencesFile        string
}

func newReport(found localserver.Findings, at place, o Options) *Report {
	r := &Report{
		Items: found.Items, Staying: found.Staying, Elsewhere: found.Elsewhere, Sharers: found.Sharers, Backups: found.Backups,
		Unclean: found.Unreadable, Deleted: []string{}, isInDatabase: found.IsInDatabase, isOfProject: o.Project,
	}
	for _, key := range found.Waiting {
		r.Items = append(r.Items, localserver.Item{What: "waiting prompt", Text: at.Waiting[key], Excerpt: memory.OneLine(at.Waiting[key], maxExcerpt)})
	}
	if at.From == "bind" || at.From == "variable" {
		r.chosenScope = at.Scope
	}
	return r
}

func (r *Report) isEmpty() bool {
	return !r.isInDatabase && len(r.Items)+len(r.Backups)+r.InHostsFiles == 0
}

const (
	// maxShown is for each sort of item. --json has them all.
	maxShown   = 20
	maxExcerpt = 140
)

func printItems(w io.Writer, items []localserver.Item) {
	var sorts []string
	bySort := map[string][]localserver.Item{}
	for _, item := range items {
		if bySort[item.What] = append(bySort[item.What], item); !slices.Contains(sorts, item.What) {
			sorts = append(sorts, item.What)
		}
	}
	for _, sort := range sorts {
		all := bySort[sort]
		for _, item := range all[:min(maxShown, len(all))] {
			name := strings.TrimSpace(sort + " " + memory.Entry{ID: item.ID}.ShortID())
			if item.OnlyInBackup {
				name += ", only in a backup"
			}
			cli.Printf(w, "  %-16s  %s\n", safetext.Line(name), memory.OneLine(item.Excerpt, maxExcerpt))
		}
		if len(all) > maxShown {
			cli.Printf(w, "  and %d more of the sort %q, which --dry-run --json lists\n", len(all)-maxShown, sort)
		}
	}
}

func printPaths(w io.Writer, heading string, paths []string) {
	if len(paths) > 0 {
		cli.Printf(w, "%s\n  %s\n", heading, strings.Join(paths, "\n  "))
	}
}

func (r *Report) printFindings(w io.Writer, verb string) {
	switch {
	case r.isEmpty():
		cli.Printf(w, "Nothing was found to erase.\n")
	case r.OnlyHere:
		cli.Printf(w, "%s, from this machine alone:\n", verb)
	case r.isOfProject:
		cli.Printf(w, "%s this project's Scope, with all that it holds:\n", verb)
	default:
		cli.Printf(w, "%s:\n", verb)
	}
	printItems(w, r.Items)
	if r.InHostsFiles > 0 {
		cli.Printf(w, "  what 'pcgen learn --history' may read of %s, though your hosts keep their own copies\n", cli.Count(r.InHostsFiles, "past conversation"))
	}
	if r.InHistory > 0 && !r.OnlyHere {
		cli.Printf(w, "That includes %s in this machine's history.\n", cli.Count(r.InHistory, "prompt"))
	}
	printPaths(w, "The same goes for these backups:", r.Backups)
	if r.isOfProject && r.chosenScope != "" {
		cli.Printf(w, "The Scope %s was chosen by hand, so other projects may use it too.\n", safetext.Line(r.chosenScope))
	}
	if r.isOfProject {
		printPaths(w, "It is also the Scope of:", r.Sharers)
	}
	if len(r.Staying) > 0 {
		cli.Printf(w, "These entries stay, though they hold the text among other words, or were learned from it:\n")
		printItems(w, r.Staying)
	}
	if r.Elsewhere > 0 {
		cli.Printf(w, "Other projects hold the text in %s, which '--matching TEXT --all-projects' reaches.\n", cli.Count(r.Elsewhere, "place"))
	}
}

const beyondReach = `pcgen cannot reach your hosts' transcripts and open conversations, your shell's history, exports, backups that you moved or
made elsewhere, what a model's provider was sent, or the disk's freed blocks. Change a secret that was stored.`

func (r *Report) Print(w io.Writer) {
	switch {
	case r.wasShown && !r.Erased:
		return
	case r.wasShown:
		cli.Printf(w, "Erased.\n")
	case r.Erased:
		r.printFindings(w, "Erased")
	default:
		r.printFindings(w, "This would erase")
	}
	if len(r.Preferences) > 0 {
		cli.Printf(w, "%s\n", preferencesNote(r.preferencesFile, r.Preferences))
	}
	printPaths(w, "Deleted these backups, which could not be cleaned:", r.Deleted)
	printPaths(w, "These backups may hold the text, and cannot be cleaned, as they are damaged or of another release. --delete-backups deletes them:", r.Unclean)
	if r.Erased && r.isOfProject {
		cli.Printf(w, "The project's next prompt starts a new Memory, unless you run 'pcgen disable'.\n")
	}
	if r.Erased && !r.OnlyHere {
		cli.Printf(w, "\n%s\n", beyondReach)
	}
}
