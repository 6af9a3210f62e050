package memory

import (
	"io"

	"pcgen/internal/cli"
	"pcgen/internal/system/problem"
)

// printReplaced follows the line of a saved entry with the one that it has replaced, and with those that it might.
func (c Changed) printReplaced(w io.Writer) {
	if old := c.Replaced; old != nil && old.isForgotten() {
		cli.Printf(w, "Forgot %s [%s] %s%s\n", old.ShortID(), OneLine(old.Kind, 0), OneLine(old.Text, 0), fieldsNote("", old.Paths))
		if c.isPinned() {
			cli.Printf(w, "The new entry is pinned. ")
		}
		cli.Printf(w, "'pcgen memory restore %s' brings the old one back.\n", old.ShortID())
	}
	if len(c.Nearest) == 0 {
		return
	}
	cli.Printf(w, "\nNearest to it:\n")
	for _, e := range c.Nearest {
		cli.Printf(w, "  %s  %s[%s] %s%s\n", e.ShortID(), localTime(e.SavedAt, "2006-01-02  "), OneLine(e.Kind, 0), OneLine(e.Text, 200), fieldsNote("", e.Paths))
	}
	cli.Printf(w, "If it makes one of these untrue, run 'pcgen memory edit %s --replaces ID'.\n", c.ShortID())
}

// unfinished is the result of a failed add or edit. There is one only when the entry is saved, but has not replaced the other.
func (c Changed) unfinished(err error) (cli.Result, error) {
	if c.Replaced == nil {
		return nil, err
	}
	c.words, c.Nearest = [2]string{"Saved", "Saved"}, nil
	failure := problem.From(err)
	return c, failure.WithRemedy("%s may still be in force. 'pcgen memory edit %s --replaces %[1]s' finishes this. %[3]s", c.Replaced.ShortID(), c.ShortID(), failure.Remedy)
}
