package status

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/installed"
	"pcgen/internal/system/problem"
)

// Learning is whether the hosts learn in this project, and what the learner has spent on this machine in the last week.
type Learning struct {
	// Enabled tells that some host learns here.
	Enabled bool      `json:"enabled"`
	Off     []HostOff `json:"off"`

	Requests              int       `json:"requests"`
	RequestsWithoutTokens int       `json:"requests_without_tokens"`
	InputTokens           int       `json:"input_tokens"`
	OutputTokens          int       `json:"output_tokens"`
	CappedUntil           time.Time `json:"capped_until,omitzero"`
	FailedTrials          []struct {
		Host     string `json:"host"`
		Provider string `json:"provider"`
		Model    string `json:"model"`
		Fault    string `json:"fault"`
	} `json:"failed_trials"`
	FailingProviders []struct {
		Host       string    `json:"host"`
		Provider   string    `json:"provider"`
		Failures   int       `json:"failures"`
		Error      string    `json:"error"`
		RestsUntil time.Time `json:"rests_until,omitzero"`
	} `json:"failing_providers"`
	// Error says why the learner's records cannot be read.
	Error string `json:"error,omitempty"`
}

// HostOff is a host that does not learn here.
type HostOff struct {
	Host string `json:"host"`
	// By is "memory", "outdated", or a LearningOffBy of templates/runtime/core/settings/learning.ts.
	By string `json:"by"`

	why string
}

var learningUsageCommand = installed.Command[installed.None, Learning]("learningUsage")

// addLearning never fails the status, since memory works without the learner.
func (s *Status) addLearning(ctx context.Context, cores []installed.Core) {
	l := &s.Learning
	l.Off = []HostOff{}
	note := func(err error) {
		if err != nil {
			l.Error = problem.From(err).Cause.Error()
		}
	}
	note(learningUsageCommand.Run(ctx, cores[0], installed.None{}, l))
	for _, core := range cores {
		by := "memory"
		if s.Enabled {
			note(installed.LearningOffBy.Run(ctx, core, installed.None{}, &by))
		}
		if by == "" && core.PredatesFolderMarks() {
			by = "outdated"
		}
		if l.Enabled = l.Enabled || by == ""; by != "" {
			l.Off = append(l.Off, HostOff{core.Host.Name(), by, installed.WhyNoLearning(core.Host, by)})
		}
	}
}

func (l Learning) lines() []string {
	lines := l.switches()
	if l.Error != "" {
		return append(lines, "its records cannot be read: "+memory.OneLine(l.Error, 200))
	}
	if l.Enabled || l.Requests > 0 {
		lines = append(lines, l.usage())
	}
	if !l.Enabled {
		return lines
	}
	const layout = "2006-01-02 15:04"
	if !l.CappedUntil.IsZero() {
		lines = append(lines, "the day's cap is reached, until "+l.CappedUntil.Local().Format(layout))
	}
	for _, t := range l.FailedTrials {
		lines = append(lines, memory.OneLine(fmt.Sprintf("%s: %s is not used, as %s in its trial", t.Host, t.Model, t.Fault), 200)+". 'pcgen learn --retry' tries again")
	}
	for _, p := range l.FailingProviders {
		line := memory.OneLine(fmt.Sprintf("%s: the last %d requests to %s failed (%s)", p.Host, p.Failures, p.Provider, strings.ReplaceAll(p.Error, "_", " ")), 200)
		if !p.RestsUntil.IsZero() {
			line += ". None is sent until " + p.RestsUntil.Local().Format(layout) + ", unless you run 'pcgen learn'"
		}
		lines = append(lines, line)
	}
	return lines
}

// switches names hosts only where they differ.
func (l Learning) switches() (lines []string) {
	var reasons []string
	hosts := map[string][]string{}
	for _, off := range l.Off {
		if !slices.Contains(reasons, off.why) {
			reasons = append(reasons, off.why)
		}
		hosts[off.why] = append(hosts[off.why], off.Host)
	}
	if l.Enabled {
		lines = []string{"on"}
	} else if len(reasons) == 1 {
		return []string{"off, " + reasons[0]}
	}
	for _, why := range reasons {
		lines = append(lines, "off in "+cli.List(hosts[why], "and")+", "+why)
	}
	return lines
}

func (l Learning) usage() string {
	if l.Requests == 0 {
		return "no request in the last week"
	}
	text := cli.Count(l.Requests, "request") + " in the last week"
	if l.RequestsWithoutTokens < l.Requests {
		text += fmt.Sprintf(", %d tokens in and %d out", l.InputTokens, l.OutputTokens)
	}
	if l.RequestsWithoutTokens > 0 {
		text += fmt.Sprintf(" (no count of tokens for %d)", l.RequestsWithoutTokens)
	}
	return text
}
