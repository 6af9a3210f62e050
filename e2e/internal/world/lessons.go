//go:build e2e

package world

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"pcgen/e2e/internal/sandbox"
)

// SeedLessons writes a project's waiting lessons as the learner does, to be shown in this order.
// Each needs an id and a text, and may have a quote and any field of the stored form.
func SeedLessons(t testing.TB, home *sandbox.Home, dir string, lessons ...sandbox.Object) {
	t.Helper()
	var project any
	sandbox.Must(t, json.Unmarshal([]byte(home.Run(t, dir, "pcgen", "scope", "--json").Stdout), &project))
	id, list := sandbox.Text(project, "project"), []any{}
	for at, given := range lessons {
		said := sandbox.Object{"at": 1796000000000 - at*86400000, "quote": sandbox.Text(given, "quote"), "host": "codex", "conversation": "c", "prompt": "p"}
		lesson := sandbox.Object{"kind": "decision", "about": "project", "when": "", "times": 1, "said": []any{said}}
		maps.Copy(lesson, given)
		delete(lesson, "quote")
		list = append(list, lesson)
	}
	key := fmt.Sprintf("lessons-%.16x", sha256.Sum256([]byte(id)))
	sandbox.Write(t, home.Path(".local", "state", "pcgen", "store", "v1", key), sandbox.JSON(sandbox.Object{"version": 1, "owner": sandbox.Object{"id": id}, "list": list}))
}
