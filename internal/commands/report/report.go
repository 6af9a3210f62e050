// Package report sums up the advisor's use from the lines that the plugins record.
package report

import (
	"bufio"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
)

// Report is the output of 'pcgen report --json'.
type Report struct {
	Days     int       `json:"days"`
	Since    time.Time `json:"since"`
	Calls    int       `json:"calls"`
	Sessions int       `json:"sessions"`

	ByHost    Counts `json:"by_host"`
	ByOutcome Counts `json:"by_outcome"`
	ByError   Counts `json:"by_error"`
	ByMode    Counts `json:"by_mode"`
	ByTrigger Counts `json:"by_trigger"`
	ByEffort  Counts `json:"by_effort"`
	ByModel   Counts `json:"by_model"`
	// PerDay has every day of the period, oldest first.
	PerDay []Day `json:"per_day"`

	// LatencyMs covers the calls that got advice. Each of these three is nil when no call gives a figure.
	LatencyMs    *Spread `json:"latency_ms"`
	InputTokens  *Spread `json:"input_tokens"`
	OutputTokens *Spread `json:"output_tokens"`

	Coverage Coverage `json:"coverage"`
	// DamagedLines were skipped. Having no date, they may lie outside the period.
	DamagedLines int `json:"damaged_lines"`
	// Files are those that were read.
	Files []string `json:"files"`
}

type Counts map[string]int

type Day struct {
	Date  string `json:"date"`
	Calls int    `json:"calls"`
}

type Spread struct {
	Calls  int   `json:"calls"`
	Median int64 `json:"median"`
	P95    int64 `json:"p95"`
	Max    int64 `json:"max"`
	Total  int64 `json:"total"`
}

// Coverage counts the sessions with ten or more tool calls by other models than the advisor, and those of them that got advice.
type Coverage struct {
	Eligible  int `json:"eligible"`
	Consulted int `json:"consulted"`
}

const answered = "advisor_response"

type session struct{ host, id string }

// tally holds a number for each call and a name for each session, and never a line.
type tally struct {
	Report
	now                       time.Time
	perDay                    Counts
	latency, input, output    []int64
	called, eligible, advised map[session]bool
}

// Read covers the given number of days up to now, whose time zone says where a day ends.
func Read(files []string, now time.Time, days int) (Report, error) {
	t := tally{
		Report: Report{
			Days: days, Since: now.AddDate(0, 0, -days).Truncate(time.Second), Files: []string{},
			ByHost: Counts{}, ByOutcome: Counts{}, ByError: Counts{}, ByMode: Counts{}, ByTrigger: Counts{}, ByEffort: Counts{}, ByModel: Counts{},
		},
		now: now, perDay: Counts{}, called: map[session]bool{}, eligible: map[session]bool{}, advised: map[session]bool{},
	}
	reader := bufio.NewReaderSize(nil, maxLine)
	for _, path := range files {
		if err := t.addFile(path, reader); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Report{}, err
		}
	}
	return t.finish(), nil
}

func (t *tally) addFile(path string, reader *bufio.Reader) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	damaged, err := scan(file, reader, t.add)
	t.DamagedLines += damaged
	t.Files = append(t.Files, path)
	return err
}

func (t *tally) add(l line) {
	// ocAdvisor's lines name no host.
	s := session{cmp.Or(l.Host, "opencode"), cmp.Or(l.RootSessionID, l.SessionID)}
	// Advice from before the period still counts for a session that went on into it.
	if l.Outcome == answered {
		t.advised[s] = true
	}
	switch {
	case l.TS.Before(t.Since):
	case l.Record == "session":
		t.eligible[s] = true
	case l.Record == "":
		t.addCall(l, s)
	}
}

func (t *tally) addCall(l line, s session) {
	t.Calls++
	if s.id != "" {
		t.called[s] = true
	}
	t.ByHost[s.host]++
	t.ByOutcome[cmp.Or(l.Outcome, "unknown")]++
	t.ByMode[cmp.Or(l.Mode, "general")]++
	t.ByTrigger[cmp.Or(l.Trigger, "other")]++
	t.ByEffort[cmp.Or(l.Effort, "unset")]++
	t.ByModel[cmp.Or(l.Model, "unknown")]++
	if l.ErrorType != "" {
		t.ByError[l.ErrorType]++
	}
	// A clock that was ahead must not take a call off the chart.
	at := slices.MinFunc([]time.Time{l.TS, t.now}, time.Time.Compare)
	t.perDay[at.In(t.now.Location()).Format(time.DateOnly)]++
	if l.Outcome == answered {
		t.latency = appendKnown(t.latency, l.LatencyMs)
	}
	t.input, t.output = appendKnown(t.input, l.InputTokens), appendKnown(t.output, l.OutputTokens)
}

func appendKnown(values []int64, value *float64) []int64 {
	if value == nil {
		return values
	}
	return append(values, int64(*value))
}

func (t *tally) finish() Report {
	t.Sessions = len(t.called)
	year, month, today := t.now.Date()
	for back := t.Days; back >= 0; back-- {
		date := time.Date(year, month, today-back, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		t.PerDay = append(t.PerDay, Day{date, t.perDay[date]})
	}
	t.LatencyMs, t.InputTokens, t.OutputTokens = spreadOf(t.latency), spreadOf(t.input), spreadOf(t.output)
	for s := range t.eligible {
		t.Coverage.Eligible++
		if t.advised[s] {
			t.Coverage.Consulted++
		}
	}
	return t.Report
}

// spreadOf takes the upper of two middle values, as ocAdvisor's report does.
func spreadOf(values []int64) *Spread {
	n := len(values)
	if n == 0 {
		return nil
	}
	slices.Sort(values)
	s := &Spread{Calls: n, Median: values[n/2], P95: values[n*95/100], Max: values[n-1]}
	for _, value := range values {
		s.Total += value
	}
	return s
}
