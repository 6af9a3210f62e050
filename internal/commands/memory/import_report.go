package memory

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/system/safetext"
)

// A summary shows this many new entries, and names this many of the files that were passed over for one reason.
const (
	shownEntries = 10
	shownFiles   = 5
)

// Imported is the result of import. In a dry run, each list has what would be done.
type Imported struct {
	DryRun bool           `json:"dry_run"`
	Added  []intake.Entry `json:"added"`
	// Preferences are kept on this machine, and not in Memory.
	Preferences []ImportedPreference `json:"preferences,omitempty"`
	// Dropped were forgotten, as their files do not say them. Mended were an earlier pcgen's, and were given their paths.
	Dropped []Outdated `json:"dropped"`
	Mended  []Outdated `json:"mended"`
	// Kept would be among those two, but for their reasons.
	Kept []Outdated `json:"kept"`
	// Present, Forgotten and Edited count the entries that were skipped, as Memory has or had their words.
	Present   int `json:"present"`
	Forgotten int `json:"forgotten"`
	Edited    int `json:"edited"`
	// Pinned and Triggered count the entries that were there, and lacked only their pin or some triggers.
	Pinned    int `json:"pinned"`
	Triggered int `json:"triggered"`
	// Refused cannot be saved, LeftOut hold nothing in force, and PassedOver lie in a folder and were not named.
	Refused    []intake.Skip `json:"refused"`
	LeftOut    []intake.Skip `json:"left_out"`
	PassedOver []intake.Skip `json:"passed_over"`

	// isSummary is set for what comes before the question, and wasShown for the result after it.
	isSummary, wasShown bool
}

// Outdated is an entry that is not as its file has it.
type Outdated struct {
	ID   string `json:"id"`
	File string `json:"file"`
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Fault is "unsaid", "misread" or "unlimited", and Reason tells why the entry was kept.
	Fault  string `json:"fault"`
	Reason string `json:"reason,omitempty"`
}

func newImported(found intake.Found, isDryRun bool) *Imported {
	return &Imported{
		DryRun: isDryRun, Added: []intake.Entry{}, Dropped: []Outdated{}, Mended: []Outdated{}, Kept: []Outdated{},
		Refused: []intake.Skip{}, LeftOut: found.LeftOut, PassedOver: append([]intake.Skip{}, found.PassedOver...),
	}
}

// lineOrID ends a place.
var lineOrID = regexp.MustCompile(`:\w+$`)

func (c importChange) outdated(reason string) Outdated {
	one := Outdated{c.ID, c.Place, c.Kind, c.Text, "unsaid", reason}
	if c.isMisread {
		one.Fault = "misread"
	} else if c.Outcome == "unlimited" {
		one.Fault, one.File = "unlimited", c.File
	}
	return one
}

func (r *Imported) keep(one importChange, reason string) {
	r.Kept = append(r.Kept, one.outdated(reason))
}

func (r *Imported) withoutLosses(changes []importChange, reason string) []importChange {
	return slices.DeleteFunc(changes, func(one importChange) bool {
		if one.isLoss() {
			r.keep(one, reason)
		}
		return one.isLoss()
	})
}

func (r *Imported) recordAll(changes []importChange) {
	for _, one := range changes {
		r.record(one, "")
	}
}

func (r *Imported) record(one importChange, refusal string) {
	switch {
	case one.Outcome == "moved": // it is counted as present, whatever became of its stamp
	case refusal != "":
		r.Refused = append(r.Refused, intake.Skip{Place: one.Place, Reason: refusal})
	case one.Outcome == "unpinned":
		r.Pinned++
	case one.Outcome == "untriggered":
		r.Triggered++
	case one.Outcome == "dropped":
		r.Dropped = append(r.Dropped, one.outdated(""))
	case one.Outcome == "unlimited":
		r.Mended = append(r.Mended, one.outdated(""))
	default:
		r.Added = append(r.Added, one.Entry)
	}
}

func (r *Imported) refusal() error {
	if len(r.Refused) == 0 {
		return nil
	}
	return cli.Finding("%s could not be imported", countEntries(len(r.Refused)))
}

func (r *Imported) lossQuestion() string {
	var parts []string
	if len(r.Dropped) > 0 {
		parts = append(parts, "forget the "+countEntries(len(r.Dropped))+" that the files do not say")
	}
	if len(r.Mended) > 0 {
		parts = append(parts, "give "+countEntries(len(r.Mended))+" the paths that the files name")
	}
	question := cli.List(parts, "and")
	return strings.ToUpper(question[:1]) + question[1:] + "?"
}

func (r *Imported) Print(w io.Writer) {
	if !r.wasShown {
		r.printDetails(w)
	} else {
		printSkips(w, "refused", r.Refused)
	}
	r.printPreferences(w)
	verb, forgot, mended := "Imported", "Forgot %d.", "Mended %d."
	if r.DryRun {
		verb, forgot, mended = "Would import", "Would forget %d.", "Would mend %d."
	}
	parts := []string{verb + " " + countEntries(len(r.Added)) + "."}
	for _, count := range []struct {
		format string
		n      int
	}{
		{forgot, len(r.Dropped)},
		{mended, len(r.Mended)},
		{"Already there: %d.", r.Present},
		{"Forgotten earlier: %d.", r.Forgotten},
		{"Edited since: %d.", r.Edited},
		{"Pinned again: %d.", r.Pinned},
		{"Given new triggers: %d.", r.Triggered},
		{"Refused: %d.", len(r.Refused)},
		{"Kept unlike their files: %d.", len(r.Kept)},
	} {
		if count.n > 0 {
			parts = append(parts, fmt.Sprintf(count.format, count.n))
		}
	}
	cli.Printf(w, "%s\n", strings.Join(parts, " "))
	if r.wasShown && len(r.Added)+len(r.Dropped)+len(r.Mended) > 0 {
		cli.Printf(w, "'pcgen memory import --undo' takes this back.\n")
	}
}

func (r *Imported) printDetails(w io.Writer) {
	for i, entry := range r.Added {
		if r.isSummary && i == shownEntries {
			cli.Printf(w, "… and %d more, which --dry-run prints. In all:\n", len(r.Added)-i)
			printFiles(w, r.Added)
		}
		if !r.DryRun || r.isSummary && i == shownEntries {
			break
		}
		cli.Printf(w, "%s  [%s] %s%s\n", safetext.Line(entry.Place), OneLine(entry.Kind, 0), OneLine(entry.Text, 0), fieldsNote(entry.When, entry.Paths))
	}
	printSkips(w, "left out", r.LeftOut)
	printSkips(w, "refused", r.Refused)
	cli.Printf(w, "%s", passedOverNote(r.PassedOver))
	forgot, mended := "Forgotten", "Mended"
	if r.DryRun {
		forgot, mended = "To forget", "To mend"
	}
	printOutdated(w, forgot, r.Dropped)
	printOutdated(w, mended, r.Mended)
	printOutdated(w, "Kept", r.Kept)
}

func printSkips(w io.Writer, verb string, skips []intake.Skip) {
	for _, skip := range skips {
		cli.Printf(w, "%s: %s, as %s\n", safetext.Line(skip.Place), verb, skip.Reason)
	}
}

// printFiles counts each file's entries by their kinds.
func printFiles(w io.Writer, entries []intake.Entry) {
	counts := map[string]map[string]int{}
	for _, entry := range entries {
		file := lineOrID.ReplaceAllString(entry.Place, "")
		if counts[file] == nil {
			counts[file] = map[string]int{}
		}
		counts[file][OneLine(entry.Kind, 0)]++
	}
	for _, file := range slices.Sorted(maps.Keys(counts)) {
		var kinds []string
		for _, kind := range slices.Sorted(maps.Keys(counts[file])) {
			kinds = append(kinds, fmt.Sprintf("%d [%s]", counts[file][kind], kind))
		}
		cli.Printf(w, "  %s: %s\n", safetext.Line(file), strings.Join(kinds, ", "))
	}
}

var faults = map[string]string{
	"unsaid":    "%s no longer says this.",
	"misread":   "An earlier pcgen read this from %s, which is read otherwise now.",
	"unlimited": "An earlier pcgen saved this from %s without paths.",
}

func printOutdated(w io.Writer, fate string, entries []Outdated) {
	last := ""
	for _, one := range entries {
		heading := fmt.Sprintf(faults[one.Fault], safetext.Line(one.File)) + " " + fate
		if one.Reason != "" {
			heading += ", as " + safetext.Line(one.Reason)
		}
		if heading != last {
			cli.Printf(w, "%s:\n", heading)
		}
		last = heading
		cli.Printf(w, "  %s  [%s] %s\n", shortID(one.ID), OneLine(one.Kind, 0), OneLine(one.Text, 0))
	}
}

func passedOverNote(skips []intake.Skip) string {
	if len(skips) == 0 {
		return ""
	}
	var note strings.Builder
	byReason := map[string][]string{}
	for _, skip := range skips {
		byReason[skip.Reason] = append(byReason[skip.Reason], safetext.Line(skip.Place))
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		names := byReason[reason]
		if len(names) > shownFiles {
			names = append(names[:shownFiles], fmt.Sprintf("%d more", len(names)-shownFiles))
		}
		fmt.Fprintf(&note, "Passed over, as %s: %s\n", reason, cli.List(names, "and"))
	}
	return note.String() + "To import such a file, name it: pcgen memory import FILE...\n"
}
