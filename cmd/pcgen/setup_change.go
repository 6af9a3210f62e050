package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/internal/cli"
	"pcgen/internal/host"
	"pcgen/internal/hosts"
	"pcgen/internal/install"
)

// changeReport is what setup, rollback and uninstall print, as text or with --json.
type changeReport struct {
	OK        bool          `json:"ok"`
	Error     string        `json:"error,omitempty"`
	Host      string        `json:"host,omitempty"`
	ConfigDir string        `json:"config_dir,omitempty"`
	DryRun    bool          `json:"dry_run"`
	Changed   bool          `json:"changed"`
	Changes   []changedFile `json:"changes"`
	Notices   []string      `json:"notices"`
	Plugin    *pluginReport `json:"plugin,omitempty"`

	// done and idle head the text when something changed and when nothing did. The config folder follows them.
	done, idle string
	// closing ends the text of a real run.
	closing string
}

type changedFile struct {
	Path   string         `json:"path"`
	Kind   install.Kind   `json:"kind"`
	Status install.Status `json:"status"`
	Action install.Action `json:"action"`
	Diff   string         `json:"diff,omitempty"`
	Backup string         `json:"backup,omitempty"`

	name string
}

type planner func(site host.Site, r *changeReport) (*install.ChangeSet, error)

// changing completes a command that plans a change to one host's installation, and shows or applies it.
func changing(cmd *cobra.Command, plan planner) *cobra.Command {
	r := &changeReport{Changes: []changedFile{}, Notices: []string{}}
	cmd.Flags().BoolVar(&r.DryRun, "dry-run", false, "show the changes, and make none")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	names := strings.Join(hosts.Names(), ", ")
	cmd.Long += "\n\nHOST is one of: " + names
	cmd.ValidArgs = hosts.Names()
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one host: %s", names)
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := r.run(cmd, args[0], plan)
		if r.OK = err == nil; !r.OK {
			r.Error = err.Error()
		}
		if *asJSON {
			return errors.Join(err, cli.PrintJSON(cmd.OutOrStdout(), r))
		}
		if r.OK {
			r.print(cmd.OutOrStdout())
		}
		return err
	}
	return cmd
}

func (r *changeReport) run(cmd *cobra.Command, hostName string, makePlan planner) error {
	site, err := hosts.Locate(hostName)
	if err != nil {
		return err
	}
	r.Host, r.ConfigDir = site.Host.Name(), site.Config
	if !r.DryRun {
		unlock, err := site.Lock(cmd.Context(), aside(cmd))
		if err != nil {
			return err
		}
		defer unlock()
	}
	plan, err := makePlan(site, r)
	if err != nil {
		return err
	}
	if err := plan.Blocked(); err != nil {
		r.list(plan, install.Result{})
		return fmt.Errorf("%w\nNothing was changed", err)
	}
	if err := cmd.Context().Err(); err != nil { // once begun, a change runs to its end
		return errors.New("interrupted; nothing was changed")
	}
	var result install.Result
	if !r.DryRun {
		if result, err = plan.Apply(); err != nil {
			return err
		}
	}
	r.Changed = len(plan.Pending()) > 0
	r.list(plan, result)
	return nil
}

func (r *changeReport) list(plan *install.ChangeSet, result install.Result) {
	for _, c := range plan.Changes {
		file := changedFile{Path: c.Path, Kind: c.Kind, Status: c.Status, Action: c.Action(), Backup: result.Edits[c.Path], name: c.Name}
		if r.DryRun || c.Kind == install.Config {
			file.Diff = c.Diff()
		}
		if c.Kind != install.State || file.Backup != "" {
			r.Changes = append(r.Changes, file)
		}
	}
	if len(result.Spared) > 0 {
		r.Notices = append(r.Notices, "These backups hold text of yours, so they are not pruned. Delete them when you no longer need it:\n  "+
			strings.Join(result.Spared, "\n  "))
	}
}

func (r *changeReport) print(w io.Writer) {
	pending := slices.DeleteFunc(slices.Clone(r.Changes), func(c changedFile) bool { return c.Action == install.None })
	switch {
	case !r.Changed:
		cli.Printf(w, "%s %s\n", r.idle, r.ConfigDir)
	case r.DryRun:
		cli.Printf(w, "Would change %s\n", r.ConfigDir)
	default:
		cli.Printf(w, "%s %s\n", r.done, r.ConfigDir)
	}
	if r.Changed && len(pending) == 0 {
		cli.Printf(w, "  update  the remembered choices\n")
	}
	for _, c := range pending {
		cli.Printf(w, "  %s  %s%s\n", c.Action, c.name, c.remark(r.DryRun))
		for line := range strings.Lines(c.Diff) {
			cli.Printf(w, "          %s\n", strings.TrimRight(line, "\r\n"))
		}
	}
	for _, notice := range r.Notices {
		cli.Printf(w, "\n%s\n", notice)
	}
	if !r.DryRun && r.closing != "" {
		cli.Printf(w, "\n%s", r.closing)
	}
}

func (c changedFile) remark(dryRun bool) string {
	switch {
	case c.Backup != "":
		return "\n          Your version is kept in " + c.Backup
	case c.Status == install.Edited && dryRun:
		return " (your version would be kept in a backup)"
	case c.Status == install.Upstreams:
		return " (from PowerContext's installer)"
	}
	return ""
}
