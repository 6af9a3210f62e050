//go:build e2e

// Package recall measures how often "pcgen recall" finds the entry that bears on a prompt, and in how many bytes.
package recall

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/score"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

var (
	dir       = flag.String("sets", score.OwnSets(), "folder of sets")
	servers   = flag.String("servers", "default", "Servers, with commas: default, embeddings, seekdb, or an older release")
	modes     = flag.String("modes", "server,wide,triggers", "with commas: values of RECALL_MODE, which go without triggers, or triggers")
	followUps = flag.String("follow-ups", "", "file of conversations, whose follow-ups are tried on every set")
	misses    = flag.Bool("misses", false, "list the prompts that recalled no relevant entry")
)

func TestMain(m *testing.M) {
	os.Exit(world.Main(m))
}

func BenchmarkRecall(b *testing.B) {
	sets := score.Read(b, *dir)
	if *followUps != "" {
		for i := range sets {
			sets[i].Prompts = slices.DeleteFunc(sets[i].Prompts, func(p score.Prompt) bool { return p.Why == score.FollowUp })
			sets[i].Prompts = append(sets[i].Prompts, score.FollowUps(b, *followUps)...)
		}
	}
	for name := range strings.SplitSeq(*servers, ",") {
		b.Run(name, func(b *testing.B) {
			options := serverOptions(b, name)
			plain := sync.OnceValue(func() *score.Trial { return score.Start(b, options, sets, false) })
			var columns []column
			for mode := range strings.SplitSeq(*modes, ",") {
				if mode == "triggers" {
					columns = append(columns, column{mode, score.Start(b, options, score.WithTriggers(sets), true).Run(b, "")})
				} else {
					columns = append(columns, column{mode, plain().Run(b, mode)})
				}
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
	case "seekdb":
		return server.Options{SeekDB: true}
	case "embeddings":
		home := sandbox.NewHome(b)
		script := filepath.Join(sandbox.Root(), "e2e", "bench", "recall", "embedder.py")
		embedder := home.Start(b, home.Dir, sandbox.Pinned(b, "embedder/bin/python"), script, sandbox.Pinned(b, "embedder/model"))
		return server.Options{Embedder: embedder.URL(b)}
	default:
		return server.Options{Release: name}
	}
}
