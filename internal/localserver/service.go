package localserver

import (
	"context"
	"os"

	"pcgen/internal/problem"
)

// serviceMark exists while the registration with the user's service manager is pcgen's.
func (s Server) serviceMark() string { return s.path("service") }

// registration is the file that the Server's "service install" writes.
func (s Server) registration() (string, error) {
	switch s.env.GOOS {
	case "darwin":
		return s.env.Home("Library/LaunchAgents/com.oceanbase.powercontext.plist")
	case "windows":
		return s.env.XDG("LOCALAPPDATA", "AppData/Local", "PowerContext/Services/personal-server.xml")
	}
	return s.env.XDG("XDG_CONFIG_HOME", ".config", "systemd/user/powercontext.service")
}

// hasManager asks what the Server would ask, without the five seconds that it takes to load.
func (s Server) hasManager(ctx context.Context) bool {
	if s.env.GOOS == "darwin" || s.env.GOOS == "windows" {
		return true
	}
	_, err := s.output(ctx, nil, "systemctl", "--user", "show-environment")
	return err == nil
}

// startService has the service manager start the Server, now and at each login. When it cannot, it says why.
func (s Server) startService(ctx context.Context, with program) (isStarted bool) {
	detached := func(why string) bool {
		if ctx.Err() == nil {
			s.tell(why + ", so the Server runs detached. After a reboot, run 'pcgen server start'.")
		}
		return false
	}
	if !s.hasManager(ctx) {
		return detached("This machine has no service manager for your user")
	} else if file, _ := s.registration(); exists(file) && !exists(s.serviceMark()) {
		return detached("You have a PowerContext service of your own (" + file + ")")
	}
	err := os.WriteFile(s.serviceMark(), nil, privateFile)
	if err == nil {
		_, err = s.output(ctx, nil, with.Path, "service", "install", "--start-on-login", "--env-file", s.settingsPath())
	}
	if err == nil && s.isRunning(ctx) {
		return true
	}
	_ = s.removeService(context.WithoutCancel(ctx), with) // the next stop tries again
	if err != nil {
		return detached("The service did not start (" + err.Error() + ")")
	}
	return detached("The service did not start")
}

// removeService also stops it. The Server's own "service stop" would leave a registration that refuses new settings.
func (s Server) removeService(ctx context.Context, with program) error {
	if !exists(s.serviceMark()) {
		return nil
	}
	if file, _ := s.registration(); exists(file) {
		if _, err := s.output(ctx, nil, with.Path, "service", "uninstall"); err != nil {
			return problem.Errorf("the Server's service was not removed: %w", err).
				WithRemedy("Run this from a login session, which reaches your service manager. Or else stop the service, and delete %s", file)
		}
	}
	return os.Remove(s.serviceMark())
}
