package setup

import (
	"context"
	"errors"
	"io"

	"pcgen/internal/cli"
	"pcgen/internal/commands/changes"
	"pcgen/internal/commands/doctor"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

// Summary is the result of a command that changes the installations of one host or of several.
type Summary struct {
	// IsOfOne gives the JSON of that host's Report, in place of a list.
	IsOfOne bool
	DryRun  bool

	hosts   []hostOutcome
	notices []string
	server  *localserver.Status
	diff    *changes.Report
	verdict *doctor.Report
	// isQuiet leaves out what the plugins do, which an earlier setup has told.
	isQuiet bool
	// needsRestart tells that learning was turned on, which a running host does not notice.
	needsRestart bool
}

type hostOutcome struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
	*Report
}

// Apply does the action to each host. One that fails holds up no other.
func (s *Summary) Apply(ctx context.Context, hosts []host.Host, action Action, tell func(string)) error {
	var failures []error
	for _, h := range hosts {
		outcome := hostOutcome{Report: newReport(s.DryRun)}
		site, err := installed.Locate(h, platform.Current())
		if err == nil {
			err = run(ctx, site, action, outcome.Report, tell)
		}
		if outcome.OK = err == nil; !outcome.OK && s.IsOfOne {
			failures = append(failures, err)
		} else if !outcome.OK {
			outcome.Host, outcome.Error = h.Name(), err.Error()
			failures = append(failures, problem.Errorf("%s: %w", h.Name(), problem.From(err)))
		}
		s.hosts = append(s.hosts, outcome)
	}
	if len(failures) == 1 {
		return failures[0]
	}
	return errors.Join(failures...)
}

func (s *Summary) MarshalJSON() ([]byte, error) {
	type rest struct {
		Server *localserver.Status `json:"server,omitempty"`
		Diff   *changes.Report     `json:"diff,omitempty"`
		Checks []doctor.Check      `json:"checks,omitempty"`
	}
	others := rest{Server: s.server, Diff: s.diff}
	if s.verdict != nil {
		others.Checks = s.verdict.Checks
	}
	if !s.IsOfOne {
		return cli.Marshal(struct {
			Hosts   []hostOutcome `json:"hosts"`
			Notices []string      `json:"notices"`
			rest
		}{append([]hostOutcome{}, s.hosts...), append([]string{}, s.notices...), others}), nil
	}
	one := *newReport(s.DryRun)
	if len(s.hosts) > 0 {
		one = *s.hosts[0].Report
	}
	one.Notices = append(one.Notices, s.notices...)
	return cli.Marshal(struct {
		Report
		rest
	}{one, others}), nil
}

// plugins are those that the result describes.
func (s *Summary) plugins() (plugins []*pluginReport) {
	for _, outcome := range s.hosts {
		if outcome.finished && outcome.Plugin != nil && !s.isQuiet {
			plugins = append(plugins, outcome.Plugin)
		}
	}
	return plugins
}

func (s *Summary) Print(w io.Writer) {
	gap := ""
	part := func() {
		cli.Printf(w, "%s", gap)
		gap = "\n"
	}
	if s.server != nil {
		part()
		s.server.Print(w)
	}
	if s.diff != nil {
		part()
		s.diff.Print(w)
	}
	plugins, isChanged := s.plugins(), s.needsRestart
	for _, outcome := range s.hosts {
		if outcome.finished && (!s.isQuiet || outcome.hasPending()) {
			part()
			outcome.print(w, s.verdict != nil)
		}
		isChanged = isChanged || outcome.Changed
	}
	if plugins != nil {
		part()
		cli.Printf(w, "%s", closing(plugins))
	}
	for _, notice := range s.notices {
		part()
		cli.Printf(w, "%s\n", notice)
	}
	if s.verdict != nil {
		part()
		cli.Printf(w, "Doctor's verdict:\n")
		s.verdict.Troubles().Print(w)
	}
	if plugins != nil && !s.DryRun && (s.verdict == nil || s.verdict.Err() == nil) {
		part()
		cli.Printf(w, "%s\n%s", nextStep(plugins, s.verdict != nil, isChanged, s.server != nil), historyOffer(plugins))
	}
}
