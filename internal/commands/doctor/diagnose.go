package doctor

import (
	"context"
	"errors"
	"strings"
	"time"

	"pcgen/generator"
	"pcgen/internal/commands/project"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/system/platform"
)

const deadline = 2 * time.Minute

// Diagnose checks each of the hosts that is set up and, with withServers, their Servers. Without, it checks every
// host that it is given, set up or not. Each host must also be a Prober.
func Diagnose(ctx context.Context, hosts []host.Host, withServers bool) (*Report, error) {
	dir, err := project.WorkingDir()
	if err != nil {
		return nil, err
	}
	bounded, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	var setUp []string
	var checks []Check
	var installations []Installation
	for _, h := range hosts {
		site, err := installed.Locate(h, platform.Current())
		if err != nil {
			return nil, err
		}
		if withServers && !site.WasSetUp() {
			continue
		}
		installation := checkHost(bounded, subjectOf(bounded, site, dir), h.(Prober))
		setUp, checks, installations = append(setUp, h.Name()), append(checks, installation.Checks...), append(installations, installation)
	}
	if withServers {
		summary := Pass("hosts", "set up: "+strings.Join(setUp, ", ")).Quiet()
		if setUp == nil {
			summary = Warn("hosts", "no host is set up", "Run 'pcgen setup', which sets up each host that it finds.")
		}
		checks = append(append([]Check{summary}, checks...), checkServers(bounded, installations, installed.ServerOf(hosts))...)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return &Report{Checks: checks}, nil
}

// subjectOf plans the setup that a bare re-run would make, for doctor to judge the site by.
func subjectOf(ctx context.Context, site installed.Site, dir string) Subject {
	s := Subject{Site: site, Dir: dir}
	var recorded installed.Choices
	s.SetupError = func() (err error) {
		if err = site.Recover(ctx, func(string) {}); err != nil {
			return err
		}
		if recorded, err = site.Choices(); err != nil {
			return err
		}
		next := recorded
		g, err := next.NextGenerator(ctx)
		if err != nil {
			return err
		}
		s.generator = g
		s.Advisor, _ = g.Advisor(site.Host.Name())
		if s.Units, err = g.Units(site.Host.Name()); err == nil {
			s.Changes, err = site.PlanSetup(site.Request(s.Units, next, s.Advisor), next)
		}
		return err
	}()
	s.compare = func(served []byte) ([]Break, error) { return breaks(recorded, served) }
	return s
}

// breaks compares the contract that setup used with the one that a Server runs, under the policy that setup used.
func breaks(choices installed.Choices, served []byte) (found []Break, err error) {
	if choices.Contract == nil {
		return nil, errors.New("pcgen has no copy of the contract that setup used")
	}
	contract, policy := choices.UsedInputs("installed")
	changes, err := generator.Diff(contract, generator.Input{Name: "/openapi.json", Data: served}, policy)
	for _, finding := range changes.Without(choices.LeftOut.Tools).Findings {
		if finding.Breaks() {
			found = append(found, Break{User: finding.Subject, Why: finding.Detail})
		}
	}
	return found, err
}
