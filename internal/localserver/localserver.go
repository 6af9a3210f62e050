// Package localserver installs, starts and migrates a personal PowerContext Server. The plugin never does.
//
// A database is never migrated in place: change.go has the steps that make a change safe, and migrate.go the Server's
// own commands that it runs on a copy. The Server runs behind python/guard.py, as a child of the supervisor.
package localserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/jsonc"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

const (
	// formatVersion is that of the record, the journal and a database's label.
	formatVersion = 1
	folderName    = "server"
	privateFolder = 0o700
	privateFile   = 0o600
)

// Server is the personal Server of one user, whether it exists yet or not.
type Server struct {
	env platform.Env
	// dir has all but the data.
	dir  string
	tell func(string)
	// RenewPlugins is called before the Server at a URL gets its first token. After an error it gets none.
	RenewPlugins func(ctx context.Context, url string) error
}

// Locate touches no file. tell is given each step of the work.
func Locate(env platform.Env, tell func(string)) (Server, error) {
	state, err := env.StateDir()
	if err != nil {
		return Server{}, problem.BadInput(err)
	}
	return Server{env: env, dir: filepath.Join(state, folderName), tell: tell}, nil
}

func (s Server) path(names ...string) string {
	return filepath.Join(append([]string{s.dir}, names...)...)
}

func (s Server) recordPath() string   { return s.path("server.json") }
func (s Server) settingsPath() string { return s.path("server.env") }

// record is what pcgen remembers beside the Server's own settings.
type record struct {
	Program program `json:"program"`
	AtLogin bool    `json:"at_login"`
	// Launcher is the digest of the one that it was last started with.
	Launcher string `json:"launcher,omitempty"`
	// Started has the settings of the last start, masked. The file may have been edited since.
	Started settings `json:"started"`
	// EarlierURLs are those that it has had, so that setup knows a host that still has one.
	EarlierURLs []string `json:"earlier_urls,omitempty"`
}

// setup is all that a start needs.
type setup struct {
	record
	Settings settings `json:"settings,omitempty"`
}

// load gives nil when pcgen has no Server.
func (s Server) load() (*setup, error) {
	var found setup
	exists, err := readRecord(s.recordPath(), &found.record)
	if err == nil && exists {
		found.Settings, err = readSettings(s.settingsPath())
	}
	if err != nil || !exists {
		return nil, err
	} else if found.Started == nil {
		found.Started = found.Settings.masked()
	}
	return &found, nil
}

// mustLoad is load for a command that needs a Server.
func (s Server) mustLoad() (*setup, error) {
	found, err := s.load()
	if err == nil && found == nil {
		err = noServer()
	}
	return found, err
}

// mustWork is mustLoad for a command that needs the Server's Python, and installs none.
func (s Server) mustWork(ctx context.Context) (*setup, error) {
	found, err := s.mustLoad()
	if err == nil && !s.works(ctx, found.Program) {
		err = problem.Errorf("%s no longer runs the Server", found.Program.Python).WithRemedy("Run 'pcgen server start', which installs it again")
	}
	return found, err
}

// save forgets the Server when given nil.
func (s Server) save(wanted *setup, comments ...string) error {
	if wanted == nil {
		return errors.Join(os.RemoveAll(s.recordPath()), os.RemoveAll(s.settingsPath()), s.revokeAccess())
	}
	if err := wanted.Settings.write(s.settingsPath(), comments...); err != nil {
		return err
	}
	return writeRecord(s.recordPath(), wanted.record)
}

func readRecord(path string, into any) (exists bool, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return true, err
	}
	var header struct{ Version int }
	tree, err := jsonc.Parse(data)
	if err == nil {
		tree.Standardize()
		err = cmp.Or(json.Unmarshal(tree.Pack(), &header), json.Unmarshal(tree.Pack(), into))
	}
	switch {
	case err != nil:
		return true, problem.Errorf("%s %w: %w", path, errDamaged, err).WithRemedy("Delete it, and run 'pcgen server start'. It holds no Memory")
	case header.Version > formatVersion:
		return true, problem.Errorf("%s was written by a newer pcgen", path).WithRemedy("Upgrade pcgen")
	}
	return true, nil
}

func writeRecord(path string, value any) error {
	fields := map[string]any{"version": formatVersion}
	data, _ := json.Marshal(value) // records hold only strings, numbers and collections of them
	_ = json.Unmarshal(data, &fields)
	data, _ = json.MarshalIndent(fields, "", "  ")
	return atomicfile.Write(path, append(data, '\n'), privateFile)
}

// locked runs work while no other pcgen changes the Server, after it has dealt with a change that was interrupted.
func (s Server) locked(ctx context.Context, work func() error) error {
	if err := os.MkdirAll(s.dir, privateFolder); err != nil {
		return problem.Errorf("cannot make pcgen's state folder: %w", err).WithRemedy("XDG_STATE_HOME can name another place")
	}
	lock := flock.New(s.path("lock"))
	held, err := lock.TryLock()
	if err == nil && !held {
		s.tell("Waiting for another pcgen to finish with the Server.")
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	if err := s.recover(ctx); err != nil {
		return err
	}
	return work()
}

// Recover deals with a change that was interrupted, which may have left the Server stopped.
func (s Server) Recover(ctx context.Context) error {
	return s.locked(ctx, func() error { return nil })
}

// defaultDataDir is where "powercontext server run" keeps its data, so that what it has stored is found.
func defaultDataDir(env platform.Env) (string, error) {
	if dir, err := env.Folder(dataVariable); dir != "" || err != nil {
		return dir, err
	}
	switch env.GOOS {
	case "darwin":
		return env.Home("Library/Application Support/powercontext")
	case "windows":
		return env.XDG("LOCALAPPDATA", "AppData/Local", "powercontext")
	}
	return env.XDG("XDG_DATA_HOME", ".local/share", "powercontext")
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
