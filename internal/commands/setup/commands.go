package setup

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"

	"pcgen/internal/cli"
	"pcgen/internal/commands/changes"
	"pcgen/internal/commands/doctor"
	"pcgen/internal/hosts"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

// Found gives each host that is on the PATH or is set up.
func Found() ([]host.Host, error) {
	var found []host.Host
	var missing []string
	for _, site := range installed.Sites(hosts.All()) {
		program := site.Host.Program()
		if _, err := exec.LookPath(program.Command); err == nil || len(site.Manifests()) > 0 {
			found = append(found, site.Host)
		}
		missing = append(missing, program.Command)
	}
	if found == nil {
		return nil, problem.BadInput(fmt.Errorf("no host was found: %s is not on the PATH", cli.List(missing, "or"))).
			WithRemedy("Install one, or name a host that you will install later: %s", cli.List(hosts.Names(), "or"))
	}
	return found, nil
}

// LacksServer tells whether the hosts would look for a Server on this machine, and find none.
func LacksServer(ctx context.Context, selected []host.Host, local localserver.Server) bool {
	sought := Sought(ctx, selected)
	if known := local.Known(); known != nil && sought.URL != "" && len(Installed(selected)) == 0 {
		sought.URL = known.URL
	}
	return sought.URL != "" && !local.Answers(ctx, sought)
}

// Setup installs the plugins. With start it first starts the local Server, and ends with doctor's verdict. Without, it
// still renews a Server that an earlier pcgen started.
func (s *Summary) Setup(ctx context.Context, selected []host.Host, o Options, local localserver.Server, start *localserver.Options, tell func(string)) (err error) {
	o.Local, o.silent = local.Known(), silentServers{}
	isNew := isNewHome()
	if o.Learn != nil && !*o.Learn && !s.DryRun { // a no holds whatever fails below
		if err := saveLearning(ctx, false); err != nil {
			return err
		}
	}
	if start != nil && s.DryRun {
		s.notices = append(s.notices, "A real run would also start the Server, and point at it each host that has no other.")
	} else if start != nil {
		// A fault in the flags or the policy should not wait for an installation.
		err := (&Summary{IsOfOne: s.IsOfOne, DryRun: true}).Apply(ctx, selected, o.offline().Install, tell)
		if problem.IsBadInput(err) {
			return err
		} else if err == nil { // the selected ones are set up in a moment
			local.RenewPlugins = renewer(selected, tell)
		}
		start.Sought = Sought(ctx, selected)
		if s.server, err = local.Start(ctx, *start); err != nil {
			return err
		}
		o.Local = s.server
	}
	err = s.Apply(ctx, selected, o.Install, tell)
	err = cmp.Or(err, s.settleLearning(ctx, o.Learn, isNew))
	if !s.DryRun {
		if start == nil {
			var renewErr error
			s.server, renewErr = local.Renew(ctx)
			err = cmp.Or(err, renewErr)
		}
		if s.server != nil {
			err = cmp.Or(err, followMove(ctx, s.server, tell))
		}
		s.notices = append(s.notices, apart(ctx, hosts.All())...)
	}
	if err != nil || start == nil || s.DryRun {
		return err
	}
	tell("Checking that each host loads its plugin.")
	if s.verdict, err = doctor.Diagnose(ctx, selected, true); err != nil {
		return err
	}
	return s.verdict.Err()
}

// offline leaves out what needs the Server.
func (o Options) offline() Options {
	if o.isOffline = true; o.Contract != nil && o.Contract.FromServer {
		o.Contract = nil
	}
	return o
}

// UninstallAll removes each installation, and says what is left.
func (s *Summary) UninstallAll(ctx context.Context, local localserver.Server, tell func(string)) error {
	var selected []host.Host
	for _, site := range installed.Sites(hosts.All()) {
		if site.WasSetUp() {
			selected = append(selected, site.Host)
		}
	}
	err := s.Apply(ctx, selected, Uninstall, tell)
	left := "These are left:"
	if selected == nil {
		left = "No host is set up. " + left
	}
	if known := local.Known(); known != nil {
		left += fmt.Sprintf("\n  the Server at %s, which 'pcgen server uninstall' removes\n  all Memory, in %s", known.URL, known.DataDir)
	} else {
		left += "\n  all Memory, on its Server"
	}
	state, _ := platform.Current().StateDir()
	s.notices = append(s.notices, left+"\n  backups for 'pcgen rollback HOST', logs and each project's choices, in "+state)
	return err
}

// Upgrade moves the local Server to a release, and fits to it the plugins that use it.
func (s *Summary) Upgrade(ctx context.Context, local localserver.Server, release string, tell func(string)) (err error) {
	if s.server, err = local.Upgrade(ctx, release); err != nil {
		return err
	}
	var using []host.Host
	for _, site := range Installed(hosts.All()) {
		if looksAt(ctx, site, s.server.URL) {
			using = append(using, site.Host)
		}
	}
	if s.isQuiet = true; len(using) > 0 {
		if s.diff, err = changes.Compare(ctx, [2]string{"installed", "server"}, "", using[0].Name()); err != nil {
			s.notices = append(s.notices, "Warning: the two APIs were not compared: "+err.Error())
		}
	}
	err = s.Apply(ctx, using, Options{Local: s.server}.Install, tell)
	if slices.ContainsFunc(s.hosts, func(outcome hostOutcome) bool { return outcome.hasPending() }) {
		s.notices = append(s.notices, "The plugins are regenerated. Restart their hosts.")
	}
	return err
}
