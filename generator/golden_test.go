package generator

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"pcgen/internal/system/problem"
)

const goldenfiles = "../goldenfiles"

// goldenOutputs are the files that follow from the contract and the tools alone, so that an edit to the runtime rewrites none.
var goldenOutputs = []string{"plan/routes.ts", "plan/schemas.ts", "plan/tools.ts", "routes/routes.go", "opencode/skills/project-context/SKILL.md"}

// fixture reads a case's file with that stem. Without one it gives what is built in.
func fixture(t testing.TB, name, stem string) Input {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(goldenfiles, name, stem+".*"))
	if len(paths) == 0 {
		return Input{}
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return Input{filepath.Base(paths[0]), data}
}

// A case is a folder with a contract, a policy or both, or with an old and a new contract.
// "go test ./generator -run Golden -update" writes what is expected of it.
func TestGolden(t *testing.T) {
	cases, err := os.ReadDir(goldenfiles)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range cases {
		name := entry.Name()
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			golden := goldie.New(t, goldie.WithFixtureDir(filepath.Join(goldenfiles, name, "expected")))
			results, err := runCase(t, name)
			if isBad := problem.IsBadInput(err); isBad != strings.HasPrefix(name, "error-") || err != nil && !isBad {
				t.Fatalf("bad input: %v, error: %v", isBad, err)
			} else if isBad {
				checkPlaceAndRemedy(t, err)
				results = map[string]string{"error": err.Error() + "\n"}
			}
			for file, text := range results {
				golden.Assert(t, file, []byte(text))
			}
		})
	}
}

func runCase(t *testing.T, name string) (map[string]string, error) {
	if older := fixture(t, name, "old"); older.Name != "" {
		changes, err := Diff(older, fixture(t, name, "new"), fixture(t, name, "policy"))
		var text strings.Builder
		for _, f := range changes.Findings {
			fmt.Fprintf(&text, "%s %s %s: %s\n", f.Level, f.ID, f.Subject, f.Detail)
		}
		return map[string]string{"findings": text.String()}, err
	}
	g, err := New(fixture(t, name, "contract"), fixture(t, name, "policy"), Saved{})
	if err != nil {
		return nil, err
	}
	all, err := g.All()
	results := map[string]string{
		"files": strings.Join(slices.Sorted(maps.Keys(all.Files)), "\n") + "\n",
		"notes": strings.Join(g.Notes(), "\n") + "\n",
	}
	for _, file := range goldenOutputs {
		results[filepath.Base(file)] = string(all.Files[file])
	}
	return results, err
}
