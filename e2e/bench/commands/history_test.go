//go:build e2e

package commands

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// fillJournal spreads prompts evenly over the last days, ten to a conversation. The oldest of the last month's is about a watcher.
func fillJournal(b *testing.B, folder string, count, days int) {
	b.Helper()
	sandbox.Must(b, os.RemoveAll(folder))
	step, hasWatcher := time.Duration(days)*24*time.Hour/time.Duration(count), false
	for i := range count {
		at := time.Now().Add(-step * time.Duration(count-i))
		text := fmt.Sprintf("Why does job %d of the billing queue retry so often? Look at the worker's log, and tell me what you would change first. Keep the present limits, and add a test for whatever you find.", i)
		if !hasWatcher && time.Since(at) < 27*24*time.Hour {
			text, hasWatcher = "Why does the watcher drop events?", true
		}
		record := sandbox.Object{
			"version": 1, "at": at.UnixMilli(), "branch": "main", "model": sandbox.Object{"id": "a-model"}, "host": "codex",
			"session": fmt.Sprintf("%036d", i/10), "message": fmt.Sprintf("%036d", i), "text": text,
		}
		sandbox.Write(b, filepath.Join(folder, fmt.Sprintf("%013d-%012d-%d-%d", at.UnixMilli(), i/10, i, len(text))), sandbox.JSON(record))
	}
}

func medianOf(count int, measure func() time.Duration) time.Duration {
	times := make([]time.Duration, count)
	for i := range times {
		times[i] = measure()
	}
	slices.Sort(times)
	return times[count/2].Round(time.Millisecond)
}

// median goes by the clock.
func median(count int, work func()) time.Duration {
	return medianOf(count, func() time.Duration {
		began := time.Now()
		work()
		return time.Since(began)
	})
}

// BenchmarkHistory runs Claude Code, whose sandbox reaches files most slowly. It gives log's CPU time, with Git's.
func BenchmarkHistory(b *testing.B) {
	const count = 20_000
	w := world.New(b, host.ClaudeCode, world.Options{})
	dir := w.Project(b)
	w.Open(b, dir).Say("A first prompt")
	w.Proxy.Await(b, proxy.Capture, "A first prompt")
	folders, _ := filepath.Glob(w.Home.Path(".local/state/pcgen/store/v1/folders/journal-*"))
	log := func(expected string, args ...string) time.Duration {
		return medianOf(7, func() time.Duration {
			cmd := w.Home.Command(b.Context(), dir, "pcgen", append([]string{"log"}, args...)...)
			if output, err := cmd.Output(); err != nil || !strings.Contains(string(output), expected) {
				b.Fatalf("%v: %v\n%.500s", args, err, output)
			}
			return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		})
	}
	tool := func() time.Duration {
		args := sandbox.Object{"query": "watcher", "since": time.Now().AddDate(0, -1, 0).Format(time.DateOnly)}
		chat := w.Open(b, dir)
		return median(3, func() {
			if result := chat.Use("pc_history", args).Result(); !strings.Contains(result, "watcher drop") && !strings.Contains(result, "were not searched") {
				b.Fatalf("%.500s", result)
			}
		})
	}
	turn := func() time.Duration {
		chat := w.Open(b, dir)
		return median(21, func() { chat.Say("Why does the queue retry?") })
	}
	turn() // warms the host up
	fmt.Printf("\nA turn with a new journal: %v.\n", turn())
	fmt.Printf("| %d prompts in | log | A search of the last month | Of all time | pc_history, the last month | A turn |\n|---|---|---|---|---|---|\n", count)
	for _, days := range []int{365, 28} {
		fillJournal(b, folders[0], count, days)
		month := log("watcher drop", "watcher", "--since", "1 month")
		fmt.Printf("| %d days | %v | %v | %v | %v | %v |\n", days, log("billing"), month, log("watcher drop", "watcher"), tool(), turn())
	}
	b.ReportMetric(0, "ns/op")
}
