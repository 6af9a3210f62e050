package generator

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func lines(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

// withFind is a contract in which the operation "find" takes the schema S0.
func withFind(t *testing.T, schemas string) Input {
	contract := string(fixture(t, "keywords-3.0", "contract").Data)
	return Input{"c", []byte(strings.Replace(contract, "schemas/Find", "schemas/S0", 1) + schemas)}
}

func to(i int) string { return fmt.Sprintf(`{$ref: "#/components/schemas/S%d"}`, i) }

func TestInputPastALimitIsRefused(t *testing.T) {
	text := func(s string) Input { return Input{"c", []byte(s)} }
	aliases := "a0: &a0 [x, x]\n" + lines(40, func(i int) string { return fmt.Sprintf("a%d: &a%d [*a%d, *a%d]", i+1, i+1, i, i) })
	for name, c := range map[string]struct {
		contract Input
		want     string
	}{
		"size":                {text(strings.Repeat(" ", MaxInputBytes+1)), "larger than 8 MiB"},
		"JSON nesting":        {text(`{"a": /* " */ ` + strings.Repeat("[", MaxInputBytes-20)), "more than 100 levels"},
		"YAML nesting":        {text("a: " + strings.Repeat("[", 200) + strings.Repeat("]", 200)), "more than 100 levels"},
		"endless YAML":        {text("a: " + strings.Repeat("[", 1<<19)), "more than 100 levels"},
		"an alias in itself":  {text("a: &a [*a]"), "more than 100 levels"},
		"alias growth":        {text(aliases), "more than 1000000 values"},
		"aliases of one text": {text("a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 100) + "]"), "more than 8 MiB of text"},
		"a chain of references": {
			withFind(t, lines(3000, func(i int) string { return fmt.Sprintf("    S%d: %s", i, to(i+1)) })+"    S3000: {}\n"), "more than 2000 others",
		},
		"a schema that doubles at each level": {
			withFind(t, lines(60, func(i int) string { return fmt.Sprintf("    S%d: {properties: {a: %s, b: %s}}", i, to(i+1), to(i+1)) })+"    S60: {}\n"),
			"more than 400 values",
		},
	} {
		if _, err := New(c.contract, fixture(t, "keywords-3.0", "policy"), Saved{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestTooManyValuesAreRefusedBeforeTheyTakeMemory(t *testing.T) {
	const count = 1_500_000
	for name, text := range map[string]string{
		"JSON":               `{"a":[` + strings.Repeat("0,", 2*count) + "0]}",
		"JSON objects":       `{"a":[` + strings.Repeat("{},", count) + "0]}",
		"a YAML flow list":   "a: [" + strings.Repeat("0,", 2*count) + "0]",
		"a YAML flow map":    "{" + strings.Repeat("a,", 2*count) + "a}",
		"a YAML block list":  strings.Repeat("-\n", 2*count),
		"a YAML block map":   strings.Repeat("a:\r\n", count),
		"YAML explicit keys": strings.Repeat("?\n", 2*count),
		"YAML documents":     strings.Repeat("---\n", count),
		"YAML aliases":       "a: &a [" + strings.Repeat("0,", 3000) + "]\nb: [" + strings.Repeat("*a, ", 1000) + "]",
	} {
		contract := Input{"c", []byte(text)}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := New(contract, Input{}, Saved{})
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), "more than 1000000 values") {
			t.Errorf("%s: got %v", name, err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 2*MaxInputBytes {
			t.Errorf("%s: the refusal took %d MiB", name, allocated>>20)
		}
	}
}

// Walked naively, each of these would take 2^60 steps or never end.
func TestSharedAndRecursiveSchemasAreHandled(t *testing.T) {
	policy := fixture(t, "keywords-3.0", "policy")
	for _, keyword := range []string{"allOf", "oneOf", "anyOf"} {
		for _, end := range []string{"{properties: {a: {type: string}}}", to(0), fmt.Sprintf("{properties: {a: {allOf: [%s, %s]}}}", to(0), to(1))} {
			contract := withFind(t, lines(60, func(i int) string {
				return fmt.Sprintf("    S%d: {properties: {a: %s}, %s: [%s, %s]}", i, to(61), keyword, to(i+1), to(i+1))
			})+"    S60: "+end+"\n    S61: {type: object}\n")
			_, err := New(contract, policy, Saved{})
			if err != nil && !strings.Contains(err.Error(), "more than 400 values") {
				t.Errorf("%s ending in %s: %v", keyword, end, err)
			}
			if changes, err := Diff(contract, contract, policy); err != nil || len(changes.Findings) > 0 {
				t.Errorf("%s ending in %s differs from itself: %v %v", keyword, end, changes.Findings, err)
			}
		}
	}
}
