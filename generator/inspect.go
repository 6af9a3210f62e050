package generator

import (
	"slices"

	"pcgen/generator/internal/diff"
	"pcgen/generator/internal/plan"
	"pcgen/internal/system/problem"
)

// Finding is one effect of a change of contract.
type Finding struct {
	ID string `json:"id"`
	// Level is "break", "warn" or "info".
	Level string `json:"level"`
	// Subject is a tool, an operation, or "recall", "capture", "flush", "scope", "handoff", "pcgen memory", "server check", "pcgen scope" or "server".
	Subject string `json:"subject"`
	Detail  string `json:"detail"`
}

// Breaks tells whether a call of the older plugin would fail.
func (f Finding) Breaks() bool { return f.Level == diff.Break }

// Changes is what a change of contract does to a plugin that was made before it.
type Changes struct {
	OldVersion string `json:"old_version"`
	NewVersion string `json:"new_version"`
	// Findings come with the most serious first.
	Findings []Finding `json:"findings"`
}

// Without leaves out the findings about some tools.
func (c Changes) Without(tools []string) Changes {
	c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), func(f Finding) bool { return slices.Contains(tools, f.Subject) })
	return c
}

// Diff compares two contracts in terms of a policy's tools.
func Diff(older, newer, policyInput Input) (Changes, error) {
	p, err := parsePolicy(policyInput)
	if err != nil {
		return Changes{}, err
	}
	oldContract, err := parseContract(older)
	if err != nil {
		return Changes{}, err
	}
	newContract, err := parseContract(newer)
	if err != nil {
		return Changes{}, err
	}
	was, err := plan.Build(oldContract, p, plan.Saved{})
	if err != nil {
		return Changes{}, problem.BadInput(err)
	}
	is, err := plan.Build(newContract, p, plan.Saved{})
	if err != nil {
		return Changes{}, problem.BadInput(err)
	}
	changes := Changes{oldContract.Version, newContract.Version, []Finding{}}
	for _, finding := range diff.Compare(was, is, p) {
		changes.Findings = append(changes.Findings, Finding(finding))
	}
	return changes, nil
}

// WireFacts gives a contract as stable YAML, without its prose and examples.
func WireFacts(input Input) ([]byte, error) {
	c, err := parseContract(input)
	if err != nil {
		return nil, err
	}
	text, err := c.Root.YAML()
	return append([]byte("# Wire facts of the PowerContext Server's API, written by \"pcgen contract pull\".\n"), text...), err
}

// EffectivePolicy gives a policy laid over the default, as a policy file.
func EffectivePolicy(input Input) ([]byte, error) {
	p, err := parsePolicy(input)
	if err != nil {
		return nil, err
	}
	return p.Root.YAML()
}
