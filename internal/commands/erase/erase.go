// Package erase is "pcgen memory erase": it shows what would go from a personal Server and from this machine, asks, and removes it for good.
package erase

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/commands/project"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/system/problem"
)

// Options are the command's arguments. Exactly one of IDs, Matching and Project says what to erase.
type Options struct {
	IDs                  []string
	Matching             *string
	Project, AllProjects bool
	// Yes answers the first question, and DeleteBackups the one about backups that cannot be cleaned.
	Yes, DeleteBackups, DryRun bool
}

// minMatching keeps a slip of the finger from taking nearly everything. Two Chinese characters are a name.
const minMatching = 2

func (o Options) check() error {
	ways := len(slices.DeleteFunc([]bool{len(o.IDs) > 0, o.Matching != nil, o.Project}, func(isGiven bool) bool { return !isGiven }))
	switch {
	case ways != 1:
		return errors.New("give the ids of entries, or --matching TEXT, or --project")
	case o.AllProjects && o.Matching == nil:
		return errors.New("--all-projects needs --matching")
	case o.Matching != nil && utf8.RuneCountInString(strings.TrimSpace(*o.Matching)) < minMatching:
		return fmt.Errorf("--matching needs at least %d characters", minMatching)
	}
	return nil
}

func (o Options) erasure() localserver.Erasure {
	e := localserver.Erasure{Kinds: memory.UsualKinds, IDs: o.IDs, Project: o.Project, Everywhere: o.AllProjects}
	if o.Matching != nil {
		e.Texts = []string{*o.Matching}
	}
	return e
}

// place is where the core finds the project's words.
type place struct {
	Scope, From string
	Names       []string
	// Waiting has the texts of waiting prompts, by the keys of their parts.
	Waiting map[string]string
}

var (
	erasableCommand     = installed.Command[bool, place]("erasable")
	eraseWaitingCommand = installed.Command[[]string, installed.None]("eraseWaiting")
)

func run(ctx context.Context, core installed.Core, local localserver.Server, o Options, tell func(string)) (cli.Result, error) {
	if !localserver.IsPersonal(core.Server, local.Known()) {
		return runHere(ctx, core, o)
	} else if err := local.Recover(ctx); err != nil {
		return nil, err
	}
	found, at, err := find(ctx, core, local, o)
	if err != nil {
		return nil, err
	}
	r := newReport(found, at, o)
	if err := r.addHistory(ctx, core, found); err != nil {
		return nil, err
	}
	if o.DryRun || r.isEmpty() && len(found.Unreadable) == 0 {
		return r, nil
	}
	if !r.isEmpty() {
		if err := confirm(ctx, r, o.Yes); err != nil {
			return r, err
		}
		if r.wasShown { // the hosts have gone on meanwhile
			if found, _, err = find(ctx, core, local, o); err != nil {
				return nil, err
			}
		}
		// What is typed from here on waits for the Server, and is kept.
		if err := eraseHere(ctx, core, found); err != nil {
			return nil, err
		} else if r.Unclean, err = local.Erase(ctx, found); err != nil {
			failure := problem.From(err)
			return nil, failure.WithRemedy("%s", strings.TrimSpace(failure.Remedy+"\nThe text is not erased yet. Run the same command again."))
		}
		r.Erased = true
		if o.Project && at.From == "bind" {
			err = project.BindCommand.Run(ctx, core, "", nil)
		}
	}
	return r, errors.Join(err, r.deleteUnclean(ctx, o.DeleteBackups, tell))
}

func notPersonal(core installed.Core) error {
	remedy := "'pcgen memory forget ID' keeps an entry from being recalled, and 'pcgen disable' stops this project's prompts.\n" +
		"Change a secret that has been stored. Only whoever runs that Server can remove a text from its database and its backups."
	if core.Server.IsLoopback {
		remedy += "\nIf you run it yourself, stop it, and 'pcgen setup --start-server' takes over its data."
	}
	return problem.Errorf("cannot erase from %s: the Server has no way to, and pcgen edits only the files of one that it runs", core.Server.URL).WithRemedy("%s", remedy)
}

func find(ctx context.Context, core installed.Core, local localserver.Server, o Options) (found localserver.Findings, at place, err error) {
	if err := erasableCommand.Run(ctx, core, o.AllProjects, &at); err != nil {
		return found, at, err
	}
	e := o.erasure()
	e.Scope, e.Names = at.Scope, at.Names
	found, err = local.Find(ctx, e, at.Waiting)
	for _, id := range slices.Sorted(maps.Keys(found.Unclear)) {
		if count := found.Unclear[id]; count > 0 {
			return found, at, problem.BadInput(fmt.Errorf("%d ids start with %q", count, id)).WithRemedy("Give more of the id.")
		}
		err = problem.BadInput(fmt.Errorf("no entry's id starts with %q", id)).WithRemedy("'pcgen memory list --all' shows the ids.")
	}
	if err == nil && o.Project && found.IsDefaultScope {
		err = problem.Errorf("this project uses the Server's Default Scope, where PowerContext's own plugins save for every project").
			WithRemedy("Erase from it by id or with --matching, or run 'pcgen scope --unbind' and erase the project's own Scope")
	}
	return found, at, err
}

func canAsk() bool { return cli.IsTerminal(os.Stdin) && cli.IsTerminal(os.Stderr) }

func confirm(ctx context.Context, r *Report, isAgreed bool) error {
	if isAgreed {
		return nil
	} else if !canAsk() {
		return problem.BadInput(errors.New("nothing was erased, as there is no terminal to ask in")).WithRemedy("Add --yes to erase this.")
	}
	r.printFindings(os.Stderr, "This would erase")
	if r.wasShown = true; !cli.ConfirmLoss(ctx, "\nErase this for good? It cannot be undone.") {
		return errors.New("nothing was erased")
	}
	return nil
}

// deleteUnclean has a question of its own, since such a backup also holds what was not to be erased.
func (r *Report) deleteUnclean(ctx context.Context, isAgreed bool, tell func(string)) error {
	var kept []string
	for _, path := range r.Unclean {
		if !isAgreed && (!canAsk() || !cli.ConfirmLoss(ctx, path+" cannot be cleaned. Delete it, with all else that it holds?")) {
			kept = append(kept, path)
		} else if err := localserver.DeleteCopy(path); err != nil {
			kept = append(kept, path)
			tell("Warning: " + err.Error())
		} else {
			r.Deleted = append(r.Deleted, path)
		}
	}
	if r.Unclean = append([]string{}, kept...); kept != nil {
		return cli.Finding("%s could not be cleaned", cli.Count(len(kept), "backup"))
	}
	return nil
}
