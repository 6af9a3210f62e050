package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"pcgen/internal/cli"
)

// Print implements cli.Result.
func (r Report) Print(w io.Writer) { cli.Printf(w, "%s", r.Text()) }

// Text is the report for a terminal.
func (r Report) Text() string {
	var out strings.Builder
	period := "the last " + strings.TrimPrefix(plural(r.Days, "day"), "1 ")
	row := func(label string, lines ...string) {
		for _, text := range lines {
			fmt.Fprintf(&out, "%-12s%s\n", label, text)
			label = ""
		}
	}
	if r.Calls == 0 {
		fmt.Fprintf(&out, "The advisor was not called in %s. 'pcgen doctor' tells whether it is on and connected.\n", period)
	} else {
		fmt.Fprintf(&out, "%s to the advisor from %s in %s\n\n", plural(r.Calls, "call"), plural(r.Sessions, "session"), period)
		row("Host", r.ByHost.lines()...)
		row("Outcome", r.ByOutcome.lines()...)
		row("Error", r.ByError.lines()...)
		row("Mode", r.ByMode.lines()...)
		row("Trigger", r.ByTrigger.lines()...)
		row("Effort", r.ByEffort.lines()...)
		row("Model", r.ByModel.lines()...)
		out.WriteString("\n")
		row("Latency", latency(r.LatencyMs))
		row("Tokens in", tokens(r.InputTokens))
		row("Tokens out", tokens(r.OutputTokens))
		row("Per day", chart(r.PerDay)...)
	}
	if c := r.Coverage; c.Eligible > 0 {
		row("Coverage", fmt.Sprintf("%s of %s with 10 or more tool calls got advice (%d%%)",
			number(c.Consulted), plural(c.Eligible, "session"), 100*c.Consulted/c.Eligible))
	} else if r.Calls > 0 {
		row("Coverage", "no session with 10 or more tool calls is recorded")
	}
	if r.DamagedLines > 0 {
		row("Skipped", plural(r.DamagedLines, "damaged line"))
	}
	return out.String()
}

func number[N int | int64](n N) string { return message.NewPrinter(language.English).Sprint(n) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

const lineWidth = 68

var plainName = regexp.MustCompile(`^[!-~]{1,60}$`)

// lines lists the names, the most frequent first.
func (c Counts) lines() (lines []string) {
	names := slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], strings.Compare(a, b)) })
	for _, name := range names {
		count := number(c[name])
		if !plainName.MatchString(name) {
			name = fmt.Sprintf("%.60q", name)
		}
		item, last := name+" "+count, len(lines)-1
		if last >= 0 && len(lines[last]+", "+item) <= lineWidth {
			lines[last] += ", " + item
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}

func latency(s *Spread) string {
	if s == nil {
		return "no call got advice"
	}
	seconds := func(ms int64) string { return fmt.Sprintf("%.1f s", float64(ms)/1000) }
	return fmt.Sprintf("median %s, 95th percentile %s, longest %s", seconds(s.Median), seconds(s.P95), seconds(s.Max))
}

func tokens(s *Spread) string {
	if s == nil {
		return "not recorded"
	}
	return fmt.Sprintf("%s in %s, median %s", number(s.Total), plural(s.Calls, "call"), number(s.Median))
}

const daysPerRow = 50

// chart has a bar for each day, and leaves out the rows before the first call.
func chart(days []Day) (rows []string) {
	bars := []rune("·▁▂▃▄▅▆▇█")
	top := slices.MaxFunc(days, func(a, b Day) int { return a.Calls - b.Calls })
	for span := range slices.Chunk(days, daysPerRow) {
		if rows == nil && !slices.ContainsFunc(span, func(day Day) bool { return day.Calls > 0 }) {
			continue
		}
		row := []rune(span[0].Date + " ")
		for _, day := range span {
			row = append(row, bars[(day.Calls*(len(bars)-1)+top.Calls-1)/top.Calls])
		}
		rows = append(rows, string(row))
	}
	return append(rows, fmt.Sprintf("most on %s: %s", top.Date, number(top.Calls)))
}
