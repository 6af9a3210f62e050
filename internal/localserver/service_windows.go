package localserver

import (
	"context"
	"errors"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// A Windows service takes an administrator, so a command in the user's Run key starts the Server at login.
func withRunKey(work func(registry.Key) error) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Run`, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return work(key)
}

func (Server) hasManager(context.Context) bool { return true }

func (s Server) register(context.Context) error {
	err := withRunKey(func(key registry.Key) error {
		return key.SetStringValue(serviceName, windows.ComposeCommandLine([]string{s.supervisor(), "server", "start"}))
	})
	if err != nil {
		return err
	}
	return s.startDetached()
}

func (Server) unregister() error {
	if err := withRunKey(func(key registry.Key) error { return key.DeleteValue(serviceName) }); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
