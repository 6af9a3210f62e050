// Package releasetest holds today's pcgen to what its releases stored and offered. Only tests use it.
//
// Each release has a folder in testdata/released, whose README says what it holds and how to add one.
package releasetest

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Release is the name of a folder in testdata/released.
type Release string

// Root is the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Each runs a subtest for every release, in parallel.
func Each(t *testing.T, test func(*testing.T, Release)) {
	t.Helper()
	homes, err := filepath.Glob(Release("*").path(homeFile))
	if len(homes) == 0 {
		t.Fatalf("no release is recorded (%v)", err)
	}
	for _, home := range homes {
		name := filepath.Base(filepath.Dir(home))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, Release(name))
		})
	}
}

func (r Release) path(name string) string {
	return filepath.Join(Root(), "testdata", "released", string(r), name)
}

// Facts are true statements about one build, a line each, such as "pcgen setup has --policy VALUE".
type Facts []string

// Save records the facts as those of the release.
func (r Release) Save(t testing.TB, topic string, facts Facts) {
	t.Helper()
	lines := slices.Compact(slices.Sorted(slices.Values(facts)))
	r.write(t, topic+".txt", []byte(strings.Join(lines, "\n")+"\n"))
}

// Check fails for each recorded fact of the release that is not among today's.
func (r Release) Check(t testing.TB, topic string, today Facts) {
	t.Helper()
	recorded, err := os.ReadFile(r.path(topic + ".txt"))
	must(t, err)
	for fact := range strings.SplitSeq(strings.TrimSpace(string(recorded)), "\n") {
		if !slices.Contains(today, fact) {
			t.Errorf("no longer true: %s", fact)
		}
	}
}

func (r Release) write(t testing.TB, name string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(r.path(""), 0o755))
	must(t, os.WriteFile(r.path(name), data, 0o644))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
