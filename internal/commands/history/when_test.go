package history

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestWhenIsReadInThePersonsZone(t *testing.T) {
	t.Parallel()
	zone, err := time.LoadLocation("America/Los_Angeles")
	if err != nil {
		t.Fatal(err)
	}
	// A Wednesday there and a Thursday in Greenwich, three days after the clocks went back.
	now := time.Date(2026, 11, 4, 23, 30, 0, 0, zone)
	for wanted, texts := range map[string][]string{
		"2026-11-04 00:00 to 11-05 00:00": {"today", " Today ", "2026-11-04", "4 nov", "November 4th, 2026", "2026/11/4"},
		"2026-11-03 00:00 to 11-04 00:00": {"yesterday", "tuesday", "Last Tuesday", "1 day", "a day ago"},
		"2026-10-31 00:00 to 11-01 00:00": {"saturday", "4 days ago"},
		"2026-10-28 00:00 to 10-29 00:00": {"wednesday", "last week", "a week", "week"},
		"2026-10-21 00:00 to 10-22 00:00": {"2 weeks", "two weeks ago", "last 2 weeks", "2weeks", "14 days"},
		"2026-10-04 00:00 to 10-05 00:00": {"1 month", "last month", "past month"},
		"2025-11-04 00:00 to 11-05 00:00": {"last year", "12 months"},
		"2025-12-22 00:00 to 12-23 00:00": {"Dec 22", "22 december"},
		"2026-03-01 00:00 to 04-01 00:00": {"march", "2026-03"},
		"2026-11-04 22:30 to 11-04 22:30": {"an hour ago", "60 minutes", "2026-11-04 22:30", "2026-11-05T06:30:00Z"},
	} {
		for _, text := range texts {
			got, err := parseWhen("--since", text, now)
			if shown := got.start.In(zone).Format("2006-01-02 15:04 to ") + got.end.In(zone).Format("01-02 15:04"); err != nil || shown != wanted {
				t.Errorf("%q is %s, not %s: %v", text, shown, wanted, err)
			}
		}
	}
	for _, text := range []string{"", "last tusday", "2 wks", "22", "tomorrow", "next week", "03/04/2026", "2026-02-30", "watcher"} {
		if got, err := parseWhen("--since", text, now); err == nil || !strings.Contains(err.Error(), "--since cannot take") {
			t.Errorf("%q is %v: %v", text, got, err)
		}
	}
}
