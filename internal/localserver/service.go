package localserver

import (
	"context"
	"os"

	"pcgen/internal/system/problem"
)

const serviceName = "pcgen-server"

// serviceMark exists while pcgen's supervisor is registered to start at login.
func (s Server) serviceMark() string { return s.path("login-service") }

// upstreamMark exists while the Server's own service is pcgen's. A release before the token registered that one.
func (s Server) upstreamMark() string { return s.path("service") }

func (s Server) startsAtLogin() bool { return exists(s.serviceMark()) || exists(s.upstreamMark()) }

// upstreamService is the file that the Server's "service install" writes.
func (s Server) upstreamService() (string, error) {
	switch s.env.GOOS {
	case "darwin":
		return s.env.Home("Library/LaunchAgents/com.oceanbase.powercontext.plist")
	case "windows":
		return s.env.XDG("LOCALAPPDATA", "AppData/Local", "PowerContext/Services/personal-server.xml")
	}
	return s.env.XDG("XDG_CONFIG_HOME", ".config", "systemd/user/powercontext.service")
}

// startService has the service manager start the supervisor, now and at each login. When it cannot, it says why.
func (s Server) startService(ctx context.Context) (isStarted bool) {
	detached := func(why string) bool {
		if ctx.Err() == nil {
			s.tell(why + ", so the Server runs detached. After a reboot, run 'pcgen server start'.")
		}
		return false
	}
	if !s.hasManager(ctx) {
		return detached("This machine has no service manager for your user")
	} else if file, _ := s.upstreamService(); exists(file) {
		return detached("You have a PowerContext service of your own (" + file + ")")
	}
	err := os.WriteFile(s.serviceMark(), nil, privateFile)
	if err == nil {
		err = s.register(ctx)
	}
	if err != nil {
		_ = s.removeService(context.WithoutCancel(ctx), program{}) // the next stop tries again
		return detached("The service did not start (" + err.Error() + ")")
	}
	return true
}

// removeService also stops it.
func (s Server) removeService(ctx context.Context, with program) (err error) {
	if exists(s.serviceMark()) {
		err = s.unregister()
	} else if file, _ := s.upstreamService(); exists(s.upstreamMark()) && exists(file) {
		if _, err = s.output(ctx, nil, with.Path, "service", "uninstall"); err != nil {
			return problem.Errorf("the Server's service was not removed: %w", err).
				WithRemedy("Run this from a login session, which reaches your service manager. Or else stop the service, and delete %s", file)
		}
	}
	if err != nil {
		return problem.Errorf("the service %s was not removed: %w", serviceName, err).WithRemedy("Run this from a login session, which reaches your service manager")
	}
	if err := os.RemoveAll(s.serviceMark()); err != nil {
		return err
	}
	return os.RemoveAll(s.upstreamMark())
}
