//go:build unix

package localserver

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kardianos/service"
)

// The library's own unit is wanted by a target that a user's manager lacks, and leaves a "%" in a path unescaped.
const systemdUnit = `[Unit]
Description={{Description}}

[Service]
{{range Arguments}}{{.}}
{{end}}Restart=on-failure
RestartSec=5

[Install]
WantedBy=default.target
`

// registerPatience is how long a manager may take to start a program.
const registerPatience = 10 * time.Second

func (s Server) hasManager(ctx context.Context) bool {
	if s.env.GOOS == "darwin" {
		return true
	}
	_, err := s.output(ctx, nil, "systemctl", "--user", "show-environment")
	return err == nil
}

// unitLines give systemd the command and the PATH, on which a new Python or uv is looked for.
func unitLines(argv []string, path string) []string {
	quoted := func(word string) string { return strings.ReplaceAll(strconv.Quote(word), "%", "%%") }
	command := []string{quoted(argv[0])}
	for _, word := range argv[1:] {
		command = append(command, strings.ReplaceAll(quoted(word), "$", "$$"))
	}
	return []string{"ExecStart=" + strings.Join(command, " "), "Environment=" + quoted("PATH="+path)}
}

func (s Server) loginService() (service.Service, error) {
	argv, path := s.supervisorCommand(), s.env.Getenv("PATH")
	config := &service.Config{
		Name: serviceName, Description: "pcgen's personal PowerContext Server", Executable: argv[0], Arguments: argv[1:], EnvVars: map[string]string{"PATH": path},
		Option: service.KeyValue{"UserService": true, "RunAtLoad": true, "KeepAlive": false, "LogDirectory": s.dir, "SystemdScript": systemdUnit},
	}
	// The library would take whatever runs as process 1, and only these two have services for a user.
	systems := service.AvailableSystems()
	at := slices.IndexFunc(systems, func(one service.System) bool {
		return one.String() == "linux-systemd" || one.String() == "darwin-launchd"
	})
	if at < 0 {
		return nil, service.ErrNoServiceSystemDetected
	} else if s.env.GOOS == "linux" {
		config.Arguments = unitLines(argv, path)
	}
	return systems[at].New(nil, config)
}

func (s Server) register(ctx context.Context) error {
	login, err := s.loginService()
	if err != nil {
		return err
	}
	_ = login.Uninstall() // one is left when pcgen's state folder was deleted
	if err := login.Install(); err != nil {
		return err
	} else if err := login.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(registerPatience); !exists(s.startLog()); time.Sleep(pollInterval) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return errors.New("it ran nothing")
		}
	}
	return nil
}

func (s Server) unregister() error {
	login, err := s.loginService()
	if err != nil {
		return err
	}
	_ = login.Stop() // its processes are ended in any case
	if err := login.Uninstall(); err != nil && exists(s.serviceFile()) {
		return err
	}
	return nil
}

func (s Server) serviceFile() string {
	below := ".config/systemd/user/" + serviceName + ".service"
	if s.env.GOOS == "darwin" {
		below = "Library/LaunchAgents/" + serviceName + ".plist"
	}
	file, _ := s.env.Home(below)
	return file
}
