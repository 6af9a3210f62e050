//go:build e2e

// Package cost measures what the plugin costs the real hosts. docs/performance.md gives the method.
package cost

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/world"
)

const allParts = "starts,turns,outage,scale,files,large"

var parts = flag.String("parts", allParts, "what to measure, separated by commas")

func TestMain(m *testing.M) {
	os.Exit(world.Main(m))
}

func BenchmarkPlugin(b *testing.B) {
	var results table
	for _, kind := range host.Kinds {
		b.Run(kind.Name, func(b *testing.B) {
			results.hosts = append(results.hosts, kind.Name)
			p := newPair(b, kind)
			measure := map[string]func(*table){"starts": p.starts, "turns": p.turns, "outage": p.outage, "scale": p.scale, "files": p.files, "large": p.large}
			for part := range strings.SplitSeq(*parts, ",") {
				if measure[part] == nil {
					b.Fatalf("%q is not one of the parts %s", part, allParts)
				}
				measure[part](&results)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	fmt.Print("\n", &results, "\n")
}

// table has a row for each figure and a column for each host.
type table struct {
	hosts []string
	rows  []row
}

type row struct {
	figure, target string
	cells          []string
}

// set fills the newest host's cell.
func (t *table) set(figure, target, format string, values ...any) {
	at := slices.IndexFunc(t.rows, func(r row) bool { return r.figure == figure })
	if at < 0 {
		at, t.rows = len(t.rows), append(t.rows, row{figure: figure, target: target})
	}
	missing := make([]string, len(t.hosts)-1-len(t.rows[at].cells))
	t.rows[at].cells = append(append(t.rows[at].cells, missing...), fmt.Sprintf(format, values...))
}

func (t *table) String() string {
	text := "| Figure | Target | " + strings.Join(t.hosts, " | ") + " |\n|---|---|" + strings.Repeat("---|", len(t.hosts)) + "\n"
	for _, r := range t.rows {
		text += "| " + r.figure + " | " + r.target + " | " + strings.Join(r.cells, " | ") + " |\n"
	}
	return text
}
