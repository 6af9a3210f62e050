package secret

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestSharedVectors(t *testing.T) {
	data, err := os.ReadFile("../../testdata/vectors/secrets.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors struct {
		Cases []struct{ Text, Redacted string }
	}
	// The file breaks up its secrets, so that scanners do not take them for real.
	if err := json.Unmarshal([]byte(strings.ReplaceAll(string(data), "¦", "")), &vectors); err != nil || len(vectors.Cases) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	for _, c := range vectors.Cases {
		if got := Redact(c.Text); got != c.Redacted {
			t.Errorf("Redact(%q) = %q; want %q", c.Text, got, c.Redacted)
		}
	}
}
