package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/problem"
)

const (
	fileName    = "projects.json"
	fileVersion = 1
	lockTimeout = 10 * time.Second
)

// Choices is what the user has decided for one project on this machine. The plugins read it at each prompt.
type Choices struct {
	// Enabled is nil when the policy decides.
	Enabled *bool `json:"enabled,omitempty"`
	// Scopes maps a Server's URL to the Scope that the project is bound to there.
	Scopes map[string]string `json:"scopes,omitempty"`
}

// On tells whether memory is on, under a policy that does or does not make projects opt-in.
func (c Choices) On(optIn bool) bool {
	if c.Enabled != nil {
		return *c.Enabled
	}
	return !optIn
}

// Bind attaches the project to a Scope on one Server or, with no id, detaches it.
func (c *Choices) Bind(serverURL, scopeID string) {
	if scopeID == "" {
		delete(c.Scopes, serverURL)
		return
	}
	if c.Scopes == nil {
		c.Scopes = map[string]string{}
	}
	c.Scopes[serverURL] = scopeID
}

type file struct {
	Version  int                `json:"version"`
	Projects map[string]Choices `json:"projects"`
}

// Choices reads the project's entry in the state folder.
func (p Project) Choices(stateDir string) (Choices, error) {
	all, err := read(filepath.Join(stateDir, fileName))
	return all.Projects[p.ID], err
}

func read(path string) (file, error) {
	var all file
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file{Version: fileVersion}, nil
	} else if err != nil {
		return all, fmt.Errorf("%w\nMake the file readable: memory is off in every project until then", err)
	}
	const remedy = "Correct the file, or delete it to forget what enable, disable and --bind saved"
	switch err := jsonedit.Decode(data, &all); {
	case all.Version > fileVersion: // before err, as a newer format may give a field another type
		return all, problem.BadInput(fmt.Errorf("%s has version %d, and this pcgen reads version %d\nUpgrade pcgen", path, all.Version, fileVersion))
	case err != nil:
		return all, problem.BadInput(fmt.Errorf("%s:%w\n%s", path, err, remedy))
	case all.Version != fileVersion:
		return all, problem.BadInput(fmt.Errorf("%s is empty, or lacks \"version\": %d\n%s", path, fileVersion, remedy))
	}
	return all, nil
}

// Choose changes the project's entry. A plugin that reads meanwhile sees the whole old file or the whole new one.
func (p Project) Choose(ctx context.Context, stateDir string, change func(*Choices)) error {
	if err := os.MkdirAll(stateDir, 0o700); err != nil {
		return err
	}
	path := filepath.Join(stateDir, fileName)
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	all, err := read(path)
	if err != nil {
		return err
	}
	if all.Projects == nil {
		all.Projects = map[string]Choices{}
	}
	choices := all.Projects[p.ID]
	change(&choices)
	all.Projects[p.ID] = choices
	if choices.Enabled == nil && len(choices.Scopes) == 0 {
		delete(all.Projects, p.ID)
	}
	data, _ := json.MarshalIndent(all, "", "  ") // strings and booleans always marshal
	return replace(path, append(data, '\n'))
}

// replace writes by rename, and through a link into a dotfile repository.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	staged, err := os.CreateTemp(filepath.Dir(path), "."+fileName+"-")
	if err != nil {
		return err
	}
	defer os.Remove(staged.Name())
	_, err = staged.Write(data)
	if err = errors.Join(err, staged.Sync(), staged.Close()); err != nil {
		return err
	}
	return os.Rename(staged.Name(), path)
}
