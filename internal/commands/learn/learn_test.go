package learn

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"
)

func stepOf(conversation, provider string, at int64) step {
	s := step{Host: "pi", Conversation: conversation, From: at, To: at, Prompts: 2, TypedTo: "big", TrialSteps: 3}
	s.Reader.Provider, s.Reader.ID = provider, "small"
	return s
}

func TestTheNewestConversationComesFirstAndOneThatFailedLast(t *testing.T) {
	t.Parallel()
	failed := stepOf("failed", "a", 9)
	failed.HasFailed = true
	var got []int64
	for _, s := range ordered([]step{failed, stepOf("old", "a", 2), stepOf("long", "a", 5), stepOf("long", "a", 1)}) {
		got = append(got, s.From)
	}
	if !slices.Equal(got, []int64{1, 5, 2, 9}) {
		t.Errorf("the order is %v", got)
	}
}

func TestARunGoesAsFarAsItCan(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		outcomes    []string
		taken, says string
		fails       bool
	}{
		"all is read":        {[]string{"read", "read", "read"}, "123", "Read 6 prompts: 3 new lessons.", false},
		"the cap":            {[]string{"read", "capped"}, "12", "cap is reached, with 4 prompts left", false},
		"a failing provider": {[]string{"failed", "read"}, "13", "a failed, and was sent no more: why", true},
		"a failed trial":     {[]string{"failed trial", "read"}, "13", "'pcgen learn --retry'", true},
		"the Server":         {[]string{"read", "away"}, "12", "With 4 prompts left, 'pcgen learn --history' goes on", true},
		"a killed run":       {[]string{"busy", "read", "read", "read"}, "1123", "Read 6 prompts", false},
		"a running host":     {[]string{"busy", "read", "busy", "read"}, "1123", "With 2 prompts left", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			steps, taken := []step{stepOf("1", "a", 0), stepOf("2", "a", 0), stepOf("3", "b", 0)}, ""
			r := &Report{History: true, CapLeft: 5}
			r.addPlan(steps)
			err := r.takeAll(t.Context(), steps, func(_ context.Context, s step) (outcome, error) {
				taken += s.Conversation
				return outcome{Kind: c.outcomes[len(taken)-1], Message: "why", Added: 1}, nil
			}, time.Hour)
			var text strings.Builder
			r.Print(&text)
			for _, want := range []string{c.says, "That is 9 requests", "has room for 5,"} {
				if taken != c.taken || (err != nil) != c.fails || !strings.Contains(text.String(), want) {
					t.Errorf("took %s, gave %v, and must say %q:\n%s", taken, err, want, &text)
				}
			}
		})
	}
}
