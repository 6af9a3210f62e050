package engine

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReadPartsKeepsEachPartWithATextOnceAndInOrder(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "parts")
	if must(readParts(partsCall{path, "<>", []string{"a"}})) != nil {
		t.Error("a missing file has parts")
	}
	if err := os.WriteFile(path, []byte("head<>ant<>bee ant<>cat<>dog"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, texts := range map[string][]string{
		"": {"elk"}, "head<>dog": {"g", "head"}, "<>ant<>bee ant": {"bee", "ant"}, "<>cat": {"<>c"},
	} {
		if got := *must(readParts(partsCall{path, "<>", texts})); got != want {
			t.Errorf("%q gives %q, and not %q", texts, got, want)
		}
	}
}
