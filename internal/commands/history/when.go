package history

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tj/go-naturaldate"

	"pcgen/internal/system/problem"
)

// span is the time that a person names: a whole day or month, or an instant, which ends where it starts.
type span struct{ start, end time.Time }

// The library passes over words that it does not know, and would take "2 wks" for two o'clock. So it is given only the first two.
var (
	namedDay = regexp.MustCompile(`^(?:today|yesterday|(?:last )?(?:mon|tues|wednes|thurs|fri|satur|sun)day)$`)
	timeAgo  = regexp.MustCompile(`^(?:last |past )?(\d{1,4}|one|two|three|four|five|six|seven|eight|nine|ten)? ?(minute|hour|day|week|month|year)s?(?: ago)?$`)
	article  = regexp.MustCompile(`^an? `)
	ordinal  = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
)

// layouts are the ways to write a date, with how many months and days it lasts. 03/04 is left out, as it means two days.
var layouts = []struct {
	names        []string
	months, days int
}{
	{[]string{time.RFC3339, "2006-1-2 15:04", "2006-1-2T15:04", "2006-1-2 15:04:05", "2006-1-2T15:04:05"}, 0, 0},
	{[]string{"2006-1-2", "2006/1/2", "Jan 2", "January 2", "2 Jan", "2 January", "Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006"}, 0, 1},
	{[]string{"2006-1", "Jan", "January", "Jan 2006", "January 2006"}, 1, 0},
}

// parseWhen reads a time in the past, in the zone of now.
func parseWhen(flag, text string, now time.Time) (span, error) {
	words := strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " "))
	words = ordinal.ReplaceAllString(article.ReplaceAllString(words, "1 "), "$1")
	for _, layout := range layouts {
		for _, name := range layout.names {
			if at, err := time.ParseInLocation(name, strings.ToUpper(words), now.Location()); err == nil {
				at = withYear(at, now)
				return span{at, at.AddDate(0, layout.months, layout.days)}, nil
			}
		}
	}
	// The library counts 24 hours to a day, which from noon is right across a change of the clocks too.
	ago, from := timeAgo.FindStringSubmatch(words), midnight(now).Add(12*time.Hour)
	if ago != nil {
		words = cmp.Or(ago[1], "1") + " " + ago[2] + " ago"
	}
	if ago != nil && (ago[2] == "minute" || ago[2] == "hour") {
		at, err := naturaldate.Parse(words, now)
		return span{at, at}, err
	} else if ago != nil || namedDay.MatchString(words) {
		at, err := naturaldate.Parse(words, from)
		return span{midnight(at), midnight(at).AddDate(0, 0, 1)}, err
	}
	return span{}, problem.BadInput(fmt.Errorf("%s cannot take %q", flag, text)).
		WithRemedy(`Give a date such as %s, or words such as yesterday, tuesday or "2 weeks".`, now.Format(time.DateOnly))
}

// withYear puts a date that names no year in the last twelve months.
func withYear(at, now time.Time) time.Time {
	if at.Year() != 0 {
		return at
	} else if at = at.AddDate(now.Year(), 0, 0); at.After(now) {
		return at.AddDate(-1, 0, 0)
	}
	return at
}

func midnight(at time.Time) time.Time {
	return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, at.Location())
}
