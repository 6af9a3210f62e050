package report

import (
	"bufio"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pcgen/internal/system/platform"
)

// In this zone, 23:30 UTC is already the next day.
var now = time.Date(2030, 3, 10, 12, 0, 0, 0, time.FixedZone("east", 3600))

const (
	oldLines = `{"ts":"2030-03-04T09:00:00.000Z","sessionId":"a","mode":"plan","trigger":"before_approach","effort":"max","outcome":"advisor_response","errorType":null,"latencyMs":41000,"inputTokens":null,"outputTokens":null,"gate":{"x":1}}
{"ts":"2030-03-04T23:30:00.000Z","sessionId":null,"mode":"general","trigger":"other","effort":null,"outcome":"no_session","errorType":"no_session","latencyMs":2}
{"ts":"2029-01-01T00:00:00.000Z","sessionId":"resumed","outcome":"advisor_response","latencyMs":999999}
`
	newLines = `{"ts":"2030-03-09T10:00:00.000Z","sessionId":"child","mode":"debug","trigger":"stuck","effort":"max","outcome":"advisor_response","latencyMs":20000,"inputTokens":52000,"outputTokens":900,"version":1,"host":"opencode","model":"p/wise","rootSessionId":"b"}
{"ts":"2030-03-09T11:00:00.000Z","sessionId":"c","mode":"debug","trigger":"followup","effort":"high","outcome":"error","errorType":"timeout","latencyMs":300000,"version":1,"host":"opencode","model":"p/wise"}
{"ts":"2030-03-09T12:00:00.000Z","sessionId":"c","mode":"general","trigger":"other","effort":"high","outcome":"advisor_response","latencyMs":9500,"inputTokens":6000,"outputTokens":300,"version":1,"host":"claude-code","model":"opus"}
{"ts":"2030-03-09T10:00:00.000Z","version":1,"record":"session","host":"opencode","sessionId":"b"}
{"ts":"2030-03-09T10:30:00.000Z","version":1,"record":"session","host":"opencode","sessionId":"b"}
{"ts":"2030-03-09T10:00:00.000Z","version":1,"record":"session","host":"opencode","sessionId":"c"}
{"ts":"2030-03-09T10:00:00.000Z","version":1,"record":"session","host":"opencode","sessionId":"resumed"}
{"ts":"2029-03-09T10:00:00.000Z","version":1,"record":"session","host":"opencode","sessionId":"ended"}
{"ts":"2030-03-09T10:00:00.000Z","version":2,"record":"a later kind"}
`
)

func read(t *testing.T, days int, text string) Report {
	t.Helper()
	path := filepath.Join(t.TempDir(), "lines.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Read([]string{path, path + ".absent"}, now, days)
	if err != nil {
		t.Fatal(err)
	}
	r.Files = nil
	return r
}

func TestText(t *testing.T) {
	const want = `5 calls to the advisor from 4 sessions in the last 7 days

Host        opencode 4, claude-code 1
Outcome     advisor_response 3, error 1, no_session 1
Error       no_session 1, timeout 1
Mode        debug 2, general 2, plan 1
Trigger     other 2, before_approach 1, followup 1, stuck 1
Effort      high 2, max 2, unset 1
Model       p/wise 2, unknown 2, opus 1

Latency     median 20.0 s, 95th percentile 41.0 s, longest 41.0 s
Tokens in   58,000 in 2 calls, median 52,000
Tokens out  1,200 in 2 calls, median 900
Per day     2030-03-03 ·▃▃···█·
            most on 2030-03-09: 3
Coverage    2 of 3 sessions with 10 or more tool calls got advice (66%)
Skipped     1 damaged line
`
	if got := read(t, 7, oldLines+newLines+`{"ts":"2030-03-`).Text(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNoCalls(t *testing.T) {
	if text := read(t, 1, oldLines).Text(); !strings.HasPrefix(text, "The advisor was not called in the last day.") {
		t.Error(text)
	}
}

func TestAnEditorsSaveChangesNothing(t *testing.T) {
	saved := "\uFEFF" + strings.TrimSpace(strings.ReplaceAll(oldLines+newLines, "\n", "\r\n\r\n"))
	if got, want := read(t, 30, saved), read(t, 30, oldLines+newLines); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestDamagedLinesAreCountedAndCostNoOther(t *testing.T) {
	const call = `{"ts":"2030-03-09T10:00:00Z"`
	want := read(t, 30, oldLines+newLines)
	want.DamagedLines = 1
	for _, damaged := range []string{
		"null", "[]", "7", "{}", "\x00\xff", `{"ts":"yesterday"}`, call, call + `,"mode":3}`, call + `,"latencyMs":-1}`,
		call + `,"inputTokens":1e300}`, strings.Repeat("x", maxLine) + call + "}", strings.Repeat("x", 3*maxLine),
	} {
		if got := read(t, 30, oldLines+damaged+"\n"+newLines); !reflect.DeepEqual(got, want) {
			t.Errorf("with %.40q: got %+v", damaged, got)
		}
	}
}

func TestEveryCallIsOnTheChart(t *testing.T) {
	r := read(t, 400, `{"ts":"2029-02-03T11:00:01Z"}`+"\n"+`{"ts":"2029-02-03T10:59:59Z"}`+"\n"+`{"ts":"2031-01-01T00:00:00Z"}`)
	if first, last := r.PerDay[0], r.PerDay[400]; r.Calls != 2 || first != (Day{"2029-02-03", 1}) || last != (Day{"2030-03-10", 1}) {
		t.Errorf("%d calls, from %v to %v", r.Calls, first, last)
	}
}

func TestNamesStayText(t *testing.T) {
	text := read(t, 30, `{"ts":"2030-03-09T10:00:00Z","model":"x\u001b[2J\nCoverage"}`).Text()
	if !strings.Contains(text, `"x\x1b[2J\nCoverage" 1`) {
		t.Error(text)
	}
}

func TestFiles(t *testing.T) {
	home := filepath.Join(t.TempDir(), "a [b]")
	records := filepath.Join(home, ".local", "state", "pcgen", "advisor")
	if err := os.MkdirAll(filepath.Join(records, "folder.jsonl"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"one.jsonl", "notes.txt"} {
		if err := os.WriteFile(filepath.Join(records, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	env := map[string]string{"HOME": home, "XDG_DATA_HOME": "/elsewhere"}
	got, err := Files(platform.Env{GOOS: "linux", Getenv: func(name string) string { return env[name] }})
	want := []string{filepath.Join(home, ".local/share/opencode/ocAdvisor-metrics.jsonl"), filepath.Join(records, "one.jsonl")}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func BenchmarkScan(b *testing.B) {
	text, reader := strings.Repeat(newLines, 1000), bufio.NewReaderSize(nil, maxLine)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if damaged, err := scan(strings.NewReader(text), reader, func(line) {}); damaged > 0 || err != nil {
			b.Fatal(damaged, err)
		}
	}
}
