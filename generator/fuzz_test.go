package generator

import (
	"bytes"
	"os"
	"regexp"
	"testing"

	"pcgen/internal/system/problem"
)

var startsWithPlace = regexp.MustCompile(`^.+:\d+:\d+: .`)

func checkPlaceAndRemedy(t *testing.T, err error) {
	t.Helper()
	if e := problem.From(err); !e.BadInput || e.Remedy == "" || !startsWithPlace.MatchString(e.Cause.Error()) {
		t.Fatalf("an error that does not blame the input, or has no place or no remedy: %v", err)
	}
}

func addFixtures(f *testing.F, stem string) {
	cases, _ := os.ReadDir(goldenfiles)
	for _, entry := range cases {
		if input := fixture(f, entry.Name(), stem); input.Name != "" {
			f.Add(input.Data)
		}
	}
}

// generates checks that any input has one of two outcomes: files, or an error with a place and a remedy.
func generates(t *testing.T, contract, policy Input) bool {
	g, err := New(contract, policy, Saved{})
	if err != nil {
		checkPlaceAndRemedy(t, err)
		return false
	}
	if _, err := g.All(); err != nil {
		t.Fatal(err)
	}
	return true
}

func FuzzContract(f *testing.F) {
	addFixtures(f, "contract")
	policy, other := policyOf("tools: {pc_find: {description: Finds., operations: [find, prepare_context]}}"), fixture(f, "keywords-3.0", "contract")
	f.Fuzz(func(t *testing.T, data []byte) {
		contract := Input{"contract", data}
		if !generates(t, contract, policy) {
			return
		}
		pulled, err := WireFacts(contract)
		if again, againErr := WireFacts(Input{"pulled", pulled}); err != nil || againErr != nil || !bytes.Equal(pulled, again) {
			t.Fatalf("a pulled contract changes when pulled again: %v %v\n%s", err, againErr, pulled)
		}
		if changes, err := Diff(contract, Input{"pulled", pulled}, policy); err != nil || len(changes.Findings) > 0 {
			t.Fatalf("a contract differs from its wire facts: %v %v", changes.Findings, err)
		}
		if _, err := Diff(other, contract, policy); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzPolicy(f *testing.F) {
	addFixtures(f, "policy")
	contract := fixture(f, "policy-changes", "contract")
	f.Fuzz(func(t *testing.T, data []byte) {
		if !generates(t, contract, Input{"policy", data}) {
			return
		}
		shown, err := EffectivePolicy(Input{"policy", data})
		if err != nil || !generates(t, contract, Input{"shown", shown}) {
			t.Fatalf("the shown policy is not valid: %v\n%s", err, shown)
		}
	})
}
