package memory

import (
	"slices"
	"strconv"
	"testing"
)

func TestEntriesOnOneSubjectArePaired(t *testing.T) {
	var entries []checkedEntry
	for i, e := range []Entry{
		{Text: "Install Python packages with pip."},
		{Text: "We use uv for packages here, never pip."},
		{Text: "Sessions last 24 hours."},
		{Text: "A session expires after 30 minutes."},
		{Text: "Indent with tabs.", Paths: []string{"api"}},
		{Text: "Indent with spaces.", Paths: []string{"web"}},
		{Text: "Indent with two spaces.", Paths: []string{"api/docs"}},
		{Text: "Never deploy on Fridays."},
		{Text: "Never log a password."},
	} {
		e.ID = strconv.Itoa(i)
		entries = append(entries, checkedEntry{Entry: e})
	}
	var got []string
	for _, p := range closePairs(entries) {
		got = append(got, p[1].ID+p[0].ID)
	}
	if slices.Sort(got); !slices.Equal(got, []string{"01", "23", "46"}) {
		t.Errorf("the pairs are %v", got)
	}
}
