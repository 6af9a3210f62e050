package outdir

import (
	"io"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"pcgen/generator"
	"pcgen/internal/cli"
)

// Report is the result of generate.
type Report struct {
	Dir             string   `json:"dir"`
	ContractVersion string   `json:"contract_version"`
	Tools           []string `json:"tools"`
	// Differences are those that were found and, unless the folder was only checked, removed.
	Differences []Difference `json:"differences"`

	checked bool
}

// Generate makes a folder hold every host's files. With check it writes nothing, and fails if it would have to.
func Generate(contract, policy generator.Input, dir string, check bool, tell func(string)) (cli.Result, error) {
	debug.SetGCPercent(400) // most of what it allocates is needed until the process ends
	g, err := generator.New(contract, policy, generator.Saved{})
	if err != nil {
		return nil, err
	}
	unit, err := g.All()
	if err != nil {
		return nil, err
	}
	for _, note := range g.Notes() {
		tell("Note: " + note)
	}
	differences, err := Compare(dir, unit)
	if err == nil && !check {
		err = Apply(dir, differences)
	}
	if err != nil {
		return nil, err
	}
	report := Report{dir, unit.Origin.ContractVersion, g.Tools(), append([]Difference{}, differences...), check}
	if check && len(differences) > 0 {
		return report, cli.Finding("%s is out of date", dir)
	}
	return report, nil
}

func (r Report) Print(w io.Writer) {
	if r.checked {
		r.printDifferences(w)
	} else {
		r.printWritten(w)
	}
}

func (r Report) printWritten(w io.Writer) {
	written := 0
	for _, d := range r.Differences {
		switch path := filepath.Join(r.Dir, d.Name); {
		case d.Status != Stale:
			written++
			if d.Edited {
				cli.Printf(w, "Replaced %s. Your edit is kept in %s; make such changes in a policy file.\n", path, filepath.Join(r.Dir, d.Backup))
			}
		case d.Foreign:
			cli.Printf(w, "Kept %s, which is no longer generated but was edited.\n", path)
		default:
			cli.Printf(w, "Removed %s, which is no longer generated.\n", path)
		}
	}
	outcome := "Wrote " + cli.Count(written, "file") + " in " + r.Dir
	if written == 0 {
		outcome = r.Dir + " is up to date"
	}
	cli.Printf(w, "%s: %s for API %s.\n", outcome, cli.Count(len(r.Tools), "tool"), r.ContractVersion)
}

func (r Report) printDifferences(w io.Writer) {
	if len(r.Differences) == 0 {
		cli.Printf(w, "%s is up to date.\n", r.Dir)
		return
	}
	for _, d := range r.Differences {
		if name := filepath.Join(r.Dir, d.Name); d.Status == Changed {
			cli.Printf(w, "%s", udiff.Unified(name, name+" (generated)", strings.ReplaceAll(string(d.Have), "\r\n", "\n"), string(d.Want)))
		}
	}
	for _, d := range r.Differences {
		cli.Printf(w, "%-8s %s\n", d.Status, filepath.Join(r.Dir, d.Name))
	}
	cli.Printf(w, "%s is out of date. Run the same command without --check.\n", r.Dir)
}
