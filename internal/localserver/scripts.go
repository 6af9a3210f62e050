package localserver

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"

	"pcgen/internal/manifest"
	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/selfcopy"
)

// scripts run on the Server's own Python, which spares pcgen a SQLite of its own.
//
//go:embed python/*.py
var scripts embed.FS

func (s Server) script(name string) string { return s.path("python", name) }

// supervisor is the copy of pcgen that keeps the Server running.
func (s Server) supervisor() string { return selfcopy.In(s.dir, s.env.GOOS) }

// launcherDigest tells whether a Server was started with today's launcher.
func launcherDigest() string {
	launcher, _ := scripts.ReadFile("python/launcher.py")
	guard, _ := scripts.ReadFile("python/guard.py")
	return manifest.Hash(append(launcher, guard...))
}

// placeScripts writes only what differs, so that a full disk keeps no command from working.
func (s Server) placeScripts() error {
	names, _ := fs.Glob(scripts, "python/*")
	err := os.MkdirAll(s.script(""), privateFolder)
	for _, name := range names {
		wanted, _ := scripts.ReadFile(name)
		if placed, _ := os.ReadFile(s.path(name)); err == nil && !bytes.Equal(placed, wanted) {
			err = atomicfile.Write(s.path(name), wanted, privateFile)
		}
	}
	return err
}

// placeLauncher puts in place all that a start needs.
func (s Server) placeLauncher() error {
	if err := s.placeScripts(); err != nil || selfcopy.IsCurrent(s.supervisor()) {
		return err
	}
	return selfcopy.Place(s.supervisor())
}

var errDamaged = errors.New("is damaged")

// damagedCode is the exit code with which database.py says so.
const damagedCode = 65

// sqlite runs one action of database.py.
func (s Server) sqlite(ctx context.Context, with program, result any, action string, paths ...string) error {
	return s.runScript(ctx, with, "database.py", nil, result, action, paths...)
}

// runScript gives the input on a pipe, since others can see a command line.
func (s Server) runScript(ctx context.Context, with program, name string, input, result any, action string, paths ...string) error {
	if err := s.placeScripts(); err != nil {
		return err
	}
	cmd := s.command(ctx, nil, with.Python, append([]string{s.script(name), action}, paths...)...)
	data, _ := json.Marshal(input) // strings, and collections of them
	cmd.Stdin = bytes.NewReader(data)
	output, err := outputOf(ctx, cmd)
	if err == nil && result != nil {
		err = json.Unmarshal(output, result)
	}
	exit, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case exit != nil && exit.ExitCode() == damagedCode:
		return fmt.Errorf("%s %w (%w)", paths[0], errDamaged, err)
	}
	return fmt.Errorf("%s: %w", paths[0], err)
}
