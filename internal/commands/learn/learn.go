// Package learn is "pcgen learn". The core of each host finds what is unread and reads it. This package puts their
// steps in one order, asks, and says how it went.
package learn

import (
	"context"
	"errors"
	"os"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/hosts/host"
	"pcgen/internal/system/problem"
)

// Options are the command's flags.
type Options struct{ History, DryRun, Yes, Retry bool }

// outcome is as in templates/runtime/learning/learn.ts.
type outcome struct {
	Kind, Message   string
	Added, Repeated int
}

// leaseWait is a little longer than the lease of a process that was killed lasts.
const leaseWait = 17 * time.Second

// Run gives a report also when it is stopped halfway.
func Run(ctx context.Context, hosts []host.Host, o Options, tell func(string)) (cli.Result, error) {
	cores, err := start(ctx, hosts, tell)
	if err != nil {
		return nil, err
	}
	defer cores.close()
	r := &Report{History: o.History, DryRun: o.DryRun, Readers: []Reader{}, Skipped: []Skipped{}, Failures: []Failure{}, titles: map[string]string{}}
	steps, err := cores.plan(ctx, o, r, tell)
	if err == nil {
		err = cores.addStanding(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	r.addPlan(steps)
	if o.DryRun || len(steps) == 0 {
		return r, nil
	}
	if o.History && r.CapLeft > 0 {
		if err := r.confirm(ctx, o.Yes); err != nil {
			return r, err
		}
	}
	err = r.takeAll(ctx, steps, cores.take, leaseWait)
	return r, errors.Join(err, cores.addStanding(context.WithoutCancel(ctx), r))
}

func (r *Report) confirm(ctx context.Context, isAgreed bool) error {
	asker := cli.NewAsker(false)
	if !isAgreed && !asker.CanAsk() {
		return problem.BadInput(errors.New("nothing was sent, as there is no terminal to ask in")).WithRemedy("Add --yes to send this.")
	} else if !asker.CanAsk() {
		return nil
	}
	r.printPlan(os.Stderr)
	if r.wasShown = true; !isAgreed && !asker.ConfirmLoss(ctx, "\nSend these prompts?") {
		return errors.New("nothing was sent")
	}
	return nil
}

// takeAll tries no provider again that has failed, and goes on with the others.
func (r *Report) takeAll(ctx context.Context, steps []step, take func(context.Context, step) (outcome, error), patience time.Duration) error {
	r.hasBegun = true
	progress := cli.NewProgress(os.Stderr, "Reading", len(steps))
	defer progress.End()
	// By provider, or by reader after a trial.
	failed := map[string]bool{}
	for _, s := range steps {
		if failed[s.provider()] || failed[s.reader()] {
			continue
		}
		got, err := take(ctx, s)
		for until := time.Now().Add(patience); err == nil && got.Kind == "busy" && time.Now().Before(until); {
			patience = 0 // one that is still held after that belongs to a host that is running
			select {
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
			got, err = take(ctx, s)
		}
		switch {
		case ctx.Err() != nil:
			r.Stopped = "interrupt"
			return errors.New("interrupted")
		case err != nil:
			r.Stopped = "error"
			return err
		case got.Kind == "read":
			r.Read, r.Left, r.Added, r.Repeated = r.Read+s.Prompts, r.Left-s.Prompts, r.Added+got.Added, r.Repeated+got.Repeated
		case got.Kind == "capped":
			r.Stopped = "cap"
			return r.failure()
		case got.Kind == "off":
			r.Stopped = "error"
			return problem.Errorf("learning or memory was turned off meanwhile").WithRemedy("'pcgen status' says how to turn it on.")
		case got.Kind == "away":
			r.Stopped = "error"
			return problem.Errorf("the Server failed, and a lesson cannot be checked without it: %s", got.Message).WithRemedy("'pcgen doctor' says how to mend that.")
		case got.Kind == "failed trial":
			failed[s.reader()] = true
			r.Failures = append(r.Failures, Failure{s.Host, s.Reader.Provider, got.Message, true})
		case got.Kind == "failed":
			failed[s.provider()] = true
			r.Failures = append(r.Failures, Failure{s.Host, s.Reader.Provider, got.Message, false})
		}
		progress.Add(1)
	}
	return r.failure()
}

func (r *Report) failure() error {
	if len(r.Failures) == 0 {
		return nil
	}
	return cli.Finding("%s: %s", r.Failures[0].Provider, r.Failures[0].Message)
}
