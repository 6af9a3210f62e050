//go:build e2e

package commands

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

const checkFiles, checkCommits, checkEntries = 50_000, 2000, 5000

func sourceFile(n int) string { return fmt.Sprintf("services/s%d/pkg%d/unit%d.py", n%100, n/100%25, n) }

// history is for "git fast-import". Each commit changes five files, and every fourth moves or removes one.
func history() string {
	var stream strings.Builder
	write := func(n, version int) {
		text := fmt.Sprintf("def unit%d():\n    return %d\n", n, version)
		fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", sourceFile(n), len(text), text)
	}
	for commit := range checkCommits + 1 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Test <test@git.test> %d +0000\ndata 0\n", 1_700_000_000+commit)
		switch {
		case commit == 0:
			for n := range checkFiles + checkCommits/8 {
				write(n, 0)
			}
		case commit%8 == 0:
			fmt.Fprintf(&stream, "D %s\n", sourceFile(commit))
		case commit%4 == 0:
			fmt.Fprintf(&stream, "R %s moved/part%d.py\n", sourceFile(commit), commit)
		}
		for n := range 5 {
			write(10_000+commit*5+n, commit)
		}
	}
	return stream.String()
}

// BenchmarkCheck has every entry name a file: by its whole path, by its name alone, or by one that it never had.
func BenchmarkCheck(b *testing.B) {
	home := sandbox.NewHome(b)
	home.Link(b, "pcgen", world.Binary(b))
	home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = server.Start(b, server.Options{}).URL
	dir := home.Clone(b, "https://git.test/acme/shop.git")
	home.Feed(b, history(), dir, "git", "fast-import", "--quiet", "--force").OK(b)
	home.Git(b, dir, "checkout", "-qf", "main")

	var entries strings.Builder
	for n := 1; n <= checkEntries; n++ {
		name := sourceFile(n)
		switch n % 10 {
		case 2, 3, 7:
			name = filepath.Base(name)
		case 9:
			name = fmt.Sprintf("planned/unit%d.go", n)
		}
		fmt.Fprintf(&entries, "- Keep the retries in %s idempotent, since the gateway of region %d sends each request twice.\n", name, n%17)
	}
	commitNotes := func(text string) {
		sandbox.Write(b, filepath.Join(dir, "notes.md"), text)
		home.Git(b, dir, "add", "notes.md")
		home.Git(b, dir, "commit", "-q", "-m", "Notes")
	}
	commitNotes(entries.String())
	if output, err := home.Command(b.Context(), dir, "pcgen", "memory", "import", "notes.md").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%.500s", err, output)
	}

	median := func(expected string, args ...string) string {
		times := make([]float64, 5)
		for i := range times {
			start := time.Now()
			ran := home.Run(b, dir, "pcgen", args...)
			if times[i] = time.Since(start).Seconds(); !strings.Contains(ran.Stdout, expected) {
				b.Fatalf("%v does not print %q:\n%s%s", args, expected, ran.Stdout[max(0, len(ran.Stdout)-500):], ran.Stderr)
			}
		}
		slices.Sort(times)
		return fmt.Sprintf("%.2f s (%.2f to %.2f)", times[2], times[0], times[4])
	}
	fmt.Printf("\nChecking, with a target of 5 s: %s. Listing: %s. Recalling a stale entry: %s.\n",
		median("Checked 5000 entries: 500 findings.", "memory", "check"), median("unit1.py", "memory", "list"),
		median("was moved to `moved/part12.py`", "recall", "what about unit12.py?"))
	commitNotes(strings.Replace(entries.String(), "twice", "thrice", 1))
	fmt.Printf("Checking after a change to the imported file: %s.\n", median("501 findings.", "memory", "check"))
	b.ReportMetric(0, "ns/op")
}
