//go:build e2e

// Package recall measures how often "pcgen recall" finds the entry that bears on a prompt, and in how many bytes.
package recall

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/score"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

var (
	dir     = flag.String("sets", score.OwnSets(), "folder of sets")
	servers = flag.String("servers", "default", "Servers, with commas: default, embeddings, or an older release")
	modes   = flag.String("modes", "server,wide", "values of RECALL_MODE, with commas")
	misses  = flag.Bool("misses", false, "list the prompts that recalled no relevant entry")
)

func TestMain(m *testing.M) {
	os.Exit(world.Main(m))
}

func BenchmarkRecall(b *testing.B) {
	sets := score.Read(b, *dir)
	for name := range strings.SplitSeq(*servers, ",") {
		b.Run(name, func(b *testing.B) {
			trial := score.Start(b, serverOptions(b, name), sets)
			var columns []column
			for mode := range strings.SplitSeq(*modes, ",") {
				columns = append(columns, column{mode, trial.Run(b, mode)})
			}
			printTable(name, sets, columns)
			if *misses {
				printMisses(columns)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func serverOptions(b *testing.B, name string) server.Options {
	switch name {
	case "default":
		return server.Options{}
	case "embeddings":
		home := sandbox.NewHome(b)
		script := filepath.Join(sandbox.Root(), "e2e", "bench", "recall", "embedder.py")
		embedder := home.Start(b, home.Dir, sandbox.Pinned(b, "embedder/bin/python"), script, sandbox.Pinned(b, "embedder/model"))
		return server.Options{Embedder: embedder.URL(b)}
	default:
		return server.Options{Release: name}
	}
}
