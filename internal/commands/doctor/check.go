// Package doctor finds out whether an installation works, and says how to mend it.
//
// Findings are values. Their ids are public and never renamed; docs/reference/doctor.md lists them.
package doctor

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/system/problem"
)

// Status is a check's verdict.
type Status string

// Only Failed makes doctor exit with 1.
const (
	Passed  Status = "ok"
	Warned  Status = "warn"
	Failed  Status = "fail"
	Skipped Status = "skip"
)

// Check is one finding.
type Check struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix"`

	quiet bool
}

// Pass is a check that found nothing wrong.
func Pass(id, detail string) Check { return Check{ID: id, Status: Passed, Detail: detail} }

// Warn is a check that found something which works, but not as the user may expect.
func Warn(id, detail, fix string) Check {
	return Check{ID: id, Status: Warned, Detail: detail, Fix: fix}
}

// Fail is a check that found something which does not work.
func Fail(id, detail, fix string) Check {
	return Check{ID: id, Status: Failed, Detail: detail, Fix: fix}
}

// Skip is a check that could not be made.
func Skip(id, why string) Check { return Check{ID: id, Status: Skipped, Detail: why} }

// Quiet keeps a check out of the text form, though not out of the JSON, unless it warns or fails.
func (c Check) Quiet() Check {
	c.quiet = c.Status == Passed || c.Status == Skipped
	return c
}

// failure turns an error into a check, with its remedy as the fix.
func failure(id string, err error) Check {
	p := problem.From(err)
	return Fail(id, p.Cause.Error(), strings.TrimSuffix(cmp.Or(p.Remedy, "Mend that, and run doctor again"), ".")+".")
}

// Report is the result of doctor.
type Report struct {
	Checks []Check `json:"checks"`
	// Colour is for a terminal.
	Colour bool `json:"-"`
}

// Err is not nil when a check failed.
func (r Report) Err() error {
	var failed []string
	for _, c := range r.Checks {
		if c.Status == Failed {
			failed = append(failed, c.ID)
		}
	}
	if failed == nil {
		return nil
	}
	return cli.Finding("%s failed: %s", cli.Count(len(failed), "check"), strings.Join(failed, ", "))
}

// Troubles has only the checks that warn or fail.
func (r Report) Troubles() Report {
	r.Checks = slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Status != Warned && c.Status != Failed })
	return r
}

var colours = map[Status]int{Passed: 32, Warned: 33, Failed: 31, Skipped: 2}

// Print writes the report for a person.
func (r Report) Print(w io.Writer) {
	shown := slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.quiet })
	width, count := 0, map[Status]int{}
	for _, c := range shown {
		width = max(width, len(c.ID))
		count[c.Status]++
	}
	below := "\n" + strings.Repeat(" ", len("warn  ")+width+2)
	for at, c := range shown {
		label := fmt.Sprintf("%-4s", c.Status)
		if r.Colour {
			label = fmt.Sprintf("\x1b[%dm%s\x1b[0m", colours[c.Status], label)
		}
		text := c.Detail
		if c.Fix != "" && at > 0 && c.Fix == shown[at-1].Fix && len(c.Fix) > 80 {
			text += "\nFix: The same."
		} else if c.Fix != "" {
			text += "\nFix: " + c.Fix
		}
		_, _ = io.WriteString(w, label)
		cli.Printf(w, "  %-*s  %s\n", width, c.ID, strings.ReplaceAll(text, "\n", below))
	}
	if len(shown) > 0 {
		cli.Printf(w, "\n")
	}
	if count[Failed]+count[Warned] == 0 {
		cli.Printf(w, "No problems found.\n")
	} else {
		cli.Printf(w, "%s, %s.\n", cli.Count(count[Failed], "failure"), cli.Count(count[Warned], "warning"))
	}
}
