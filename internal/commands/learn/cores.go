package learn

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/project"
	"pcgen/internal/engine"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/manifest"
	"pcgen/internal/system/problem"
)

// step is one request, as in templates/runtime/commands/learn-plan.ts.
type step struct {
	Host         string `json:"host"`
	Conversation string `json:"conversation"`
	From         int64  `json:"from"`
	To           int64  `json:"to"`
	Prompts      int    `json:"prompts"`
	TypedTo      string `json:"typedTo"`
	Reader       struct {
		Provider string `json:"provider"`
		ID       string `json:"id"`
	} `json:"reader"`
	IsAssumed  bool `json:"isAssumed"`
	TrialSteps int  `json:"trialSteps"`
	HasFailed  bool `json:"hasFailed"`
}

func (s step) provider() string { return s.Host + "\x00" + s.Reader.Provider }
func (s step) reader() string   { return s.provider() + "\x00" + s.Reader.ID }

type served struct {
	host    host.Host
	core    installed.Core
	service *engine.Service
}

func (s served) ask(ctx context.Context, request map[string]any, result any) error {
	return s.core.Server.Explain(s.service.Ask(ctx, request, result))
}

// cores has one for each host. A host that pcgen is not set up in has past conversations too, and borrows the first.
type cores []served

func start(ctx context.Context, hosts []host.Host, tell func(string)) (all cores, err error) {
	own, err := project.Cores(ctx, hosts, tell)
	if err != nil {
		return nil, err
	}
	for _, core := range own {
		all = append(all, served{core.Host, core, core.ServeLearning()})
	}
	for _, site := range installed.Sites(hosts) {
		if len(site.Manifests()) == 0 && !slices.ContainsFunc(own, func(c installed.Core) bool { return c.Host == site.Host }) {
			all = append(all, served{site.Host, all[0].core, all[0].service})
		}
	}
	return all, nil
}

func (all cores) close() {
	for _, s := range all {
		s.service.Close()
	}
}

func (all cores) manifests() (paths []string) {
	for _, s := range all {
		for dir := range s.core.Manifests() {
			paths = append(paths, filepath.Join(s.core.Config, dir, manifest.Name))
		}
	}
	return paths
}

// plan gives the steps of all hosts. It fails when no host may learn here.
func (all cores) plan(ctx context.Context, o Options, r *Report, tell func(string)) (steps []step, err error) {
	ticker := cli.NewTicker(os.Stderr)
	defer ticker.End()
	var off []string
	for _, s := range all {
		_, _ = fmt.Fprintf(ticker, "Looking through %s's conversations", s.host.Program().Title)
		var made struct {
			project.Project
			LearningOffBy string
			Steps         []step
			Skipped       []Skipped
			FirstSetup    int64
		}
		question := map[string]any{"kind": "plan", "host": s.host.Name(), "history": o.History, "retry": o.Retry, "dryRun": o.DryRun, "manifests": all.manifests()}
		switch err := s.ask(ctx, question, &made); {
		case err != nil:
			return nil, err
		case !made.Enabled:
			return nil, problem.Errorf("memory is off in %s%s, so nothing is learned", made.Project, made.WhyOff()).WithRemedy("'pcgen enable' turns it on.")
		case made.LearningOffBy != "":
			off = append(off, fmt.Sprintf("learning is off in %s %s", s.host.Program().Title, installed.WhyNoLearning(s.host, made.LearningOffBy)))
		case made.FirstSetup > 0:
			r.FirstSetup = time.UnixMilli(made.FirstSetup)
		}
		steps, r.Skipped = append(steps, made.Steps...), append(r.Skipped, made.Skipped...)
		r.titles[s.host.Name()] = s.host.Program().Title
	}
	if len(off) == len(all) {
		return nil, problem.Errorf("%s", off[0])
	}
	ticker.End()
	for _, why := range off {
		tell("Note: " + why + ".")
	}
	return ordered(steps), nil
}

// ordered has the newest conversation first, and each from its start. One that has failed comes last, or it would stop
// each run at the same place.
func ordered(steps []step) []step {
	rank, ends := map[bool]int{true: 1}, map[string]int64{}
	for _, s := range steps {
		ends[s.Conversation] = max(ends[s.Conversation], s.To)
	}
	return slices.SortedStableFunc(slices.Values(steps), func(a, b step) int {
		return cmp.Or(rank[a.HasFailed]-rank[b.HasFailed], cmp.Compare(ends[b.Conversation], ends[a.Conversation]), cmp.Compare(a.From, b.From))
	})
}

func (all cores) take(ctx context.Context, s step) (got outcome, err error) {
	own := all[slices.IndexFunc(all, func(one served) bool { return one.host.Name() == s.Host })]
	err = own.ask(ctx, map[string]any{"kind": "take", "step": s}, &got)
	return got, err
}

// addStanding notes what is left of the cap, and how many lessons wait.
func (all cores) addStanding(ctx context.Context, r *Report) error {
	var now struct {
		Left, Waiting int
		FreeAt        int64
	}
	if err := all[0].ask(ctx, map[string]any{"kind": "standing"}, &now); err != nil {
		return err
	}
	if r.CapLeft, r.Waiting = now.Left, now.Waiting; now.Left == 0 {
		r.CappedUntil = time.UnixMilli(now.FreeAt)
	}
	return nil
}
