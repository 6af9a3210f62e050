// Command pcgen generates, installs and checks PowerContext plugins for coding agents.
// This package only reads flags and hands results to package cli.
package main

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/system/problem"
)

func main() {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals, received := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		first := <-signals
		signal.Stop(signals) // so a second one ends pcgen at once
		received <- first
		cancel(errors.New("interrupted"))
	}()
	code := run(ctx, os.Args[1:])
	if ctx.Err() != nil {
		// The command has cleaned up. Whoever stopped it expects a shell's code for that, not one that means a finding.
		if first := <-received; first != os.Interrupt {
			code = 128 + int(first.(syscall.Signal))
		}
	}
	os.Exit(code)
}

// program is one run of pcgen.
type program struct {
	// result is what the command gave, if it got that far.
	result cli.Result
}

// run is the one path by which a result or an error leaves pcgen.
func run(ctx context.Context, args []string) int {
	p, out, started := &program{}, &cli.Output{Writer: os.Stdout}, false
	root := p.rootCommand(out)
	root.SetArgs(args)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if started = err == nil; started && !maps.Equal(cmd.Annotations, startedByHosts) {
			undoInterrupted(cmd.Context())
		}
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	asJSON, _ := cmd.Flags().GetBool("json") // a command without the flag prints no JSON
	if err != nil && !started {
		err = problem.BadInput(err).WithRemedy("Run '%s --help' for usage", cmd.CommandPath())
		// Parsing may have stopped before the flag.
		asJSON = asJSON || slices.ContainsFunc(args, jsonFlag.MatchString)
	}
	return cli.Finish(out, os.Stderr, asJSON, p.result, err)
}

var jsonFlag = regexp.MustCompile(`^--json(=(1|t|T|true|True|TRUE))?$`)

// setWork gives a command its work, and the flag --json. The work may give a result beside an error.
func (p *program) setWork(cmd *cobra.Command, work func(ctx context.Context, args []string) (cli.Result, error)) *cobra.Command {
	cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		p.result, err = work(cmd.Context(), args)
		return err
	}
	return cmd
}

// undoInterrupted runs before every command. A failure stops only those that change an installation, which try again.
// All hosts share one note of an unfinished change, so any site will do.
func undoInterrupted(ctx context.Context) {
	for _, name := range hosts.Names() {
		if site, err := hosts.Locate(name); err == nil {
			if err := site.Recover(ctx, tell); err != nil {
				tell("Warning: " + err.Error())
			}
			return
		}
	}
}

// tell prints what is no part of a command's result.
func tell(message string) { cli.Printf(os.Stderr, "%s\n", message) }
