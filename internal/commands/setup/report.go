package setup

import (
	"io"
	"os"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/install"
)

// Report is what setup, rollback or uninstall did to one host.
type Report struct {
	Host      string        `json:"host,omitempty"`
	ConfigDir string        `json:"config_dir,omitempty"`
	DryRun    bool          `json:"dry_run"`
	Changed   bool          `json:"changed"`
	Changes   []changedFile `json:"changes"`
	Notices   []string      `json:"notices"`
	Plugin    *pluginReport `json:"plugin,omitempty"`

	// The config folder follows each heading.
	headingIfChanged, headingIfNot string
	// beforeChange and afterChange are work in the private store, which no rollback takes back.
	beforeChange, afterChange func() error
	// finished is false after an error, which is then all that the text form shows.
	finished bool
}

// newReport is empty, with lists that JSON shows as such.
func newReport(dryRun bool) *Report {
	return &Report{DryRun: dryRun, Changes: []changedFile{}, Notices: []string{}}
}

type changedFile struct {
	Path   string         `json:"path"`
	Kind   install.Kind   `json:"kind"`
	Status install.Status `json:"status"`
	Action install.Action `json:"action"`
	Diff   string         `json:"diff,omitempty"`
	Backup string         `json:"backup,omitempty"`

	name string
}

func (r *Report) list(changes *install.ChangeSet, result install.Result) {
	for _, c := range changes.Changes {
		file := changedFile{Path: c.Path, Kind: c.Kind, Status: c.Status, Action: c.Action(), Backup: result.Edits[c.Path], name: c.Name}
		if r.DryRun || c.Kind == install.Config {
			file.Diff = c.Diff()
		}
		if c.Kind != install.State || file.Backup != "" {
			r.Changes = append(r.Changes, file)
		}
	}
	if len(result.Spared) > 0 {
		r.Notices = append(r.Notices, "These backups hold text of yours, so they are not pruned. Delete them when you no longer need it:\n  "+
			strings.Join(result.Spared, "\n  "))
	}
}

func (r *Report) hasPending() bool {
	return slices.ContainsFunc(r.Changes, func(c changedFile) bool { return c.Action != install.None })
}

// print lists the changes. isBrief leaves out the new files, where more important words follow.
func (r *Report) print(w io.Writer, isBrief bool) {
	pending := slices.DeleteFunc(slices.Clone(r.Changes), func(c changedFile) bool { return c.Action == install.None })
	switch {
	case !r.Changed:
		cli.Printf(w, "%s %s\n", r.headingIfNot, r.ConfigDir)
	case r.DryRun:
		cli.Printf(w, "Would change %s\n", r.ConfigDir)
	default:
		cli.Printf(w, "%s %s\n", r.headingIfChanged, r.ConfigDir)
	}
	if r.Changed && len(pending) == 0 {
		cli.Printf(w, "  update  the remembered choices\n")
	}
	for _, c := range pending {
		if isBrief && c.Action == install.Create && c.Kind != install.Config {
			continue
		}
		cli.Printf(w, "  %s  %s%s\n", c.Action, c.name, c.remark(r.DryRun))
		for line := range strings.Lines(c.Diff) {
			cli.Printf(w, "          %s\n", strings.TrimRight(line, "\r\n"))
		}
	}
	for _, notice := range r.Notices {
		cli.Printf(w, "\n%s\n", notice)
	}
}

func (c changedFile) remark(dryRun bool) string {
	switch {
	case c.Backup != "":
		return "\n          Your version is kept in " + c.Backup
	case c.Status == install.Edited && dryRun:
		return " (your version would be kept in a backup)"
	case c.Status == install.FromUpstream:
		return " (from PowerContext's installer)"
	}
	return ""
}

// listProgram lists the copy of pcgen that the host starts.
func (r *Report) listProgram(path string) {
	file := changedFile{Path: path, Kind: install.State, Status: install.Outdated, Action: install.Update, name: path}
	if _, err := os.Stat(path); err != nil {
		file.Status, file.Action = install.Missing, install.Create
	}
	r.Changes = append(r.Changes, file)
}
