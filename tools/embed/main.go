// Command embed writes the files that pcgen would be too slow to make each time it needs them: the engine's bytecode, the default
// plan and the plugins' bundles. With -check it only says whether they are fresh. Run it from the repository's top folder.
package main

import (
	"bytes"
	"flag"
	"log"
	"os"

	"github.com/evanw/esbuild/pkg/api"

	"pcgen/generator"
	"pcgen/internal/engine"
	"pcgen/internal/manifest"
)

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "write nothing, and exit 1 if a file is out of date")
	flag.Parse()
	g, err := generator.New(generator.Input{}, generator.Input{}, generator.Saved{})
	must(err)
	files := map[string][]byte{"internal/engine/core.bytecode": bytecode(), "internal/installed/default-plan.json": defaultPlan(g)}
	bundles, err := g.Prebuilt()
	must(err)
	for name, code := range bundles {
		files["out/bundles/"+name] = code
	}
	for path, want := range files {
		have, _ := os.ReadFile(path) // a missing file is out of date
		switch {
		case bytes.Equal(have, want):
		case *check:
			log.Fatalf("%s is out of date. Run 'make generate'.", path)
		default:
			must(os.WriteFile(path, want, 0o644))
		}
	}
}

func bytecode() []byte {
	return engine.Pack(compile("main.ts"), compile("server-main.ts"))
}

func compile(script string) []byte {
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"templates/runtime/" + script}, TsconfigRaw: "{}",
		Bundle: true, Format: api.FormatIIFE, Platform: api.PlatformNeutral, Target: api.ES2023,
		MinifyWhitespace: true, MinifySyntax: true, Banner: map[string]string{"js": `"use strict";`},
	})
	if len(built.Errors) > 0 {
		log.Fatal(api.FormatMessages(built.Errors, api.FormatMessagesOptions{})[0])
	}
	compiled, err := engine.Compile(string(built.OutputFiles[0].Contents))
	must(err)
	return compiled
}

func defaultPlan(g *generator.Generator) []byte {
	units, err := g.Units("opencode") // every host has the same plan
	must(err)
	return units[0].Files[manifest.PlanFile]
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
