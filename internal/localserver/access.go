package localserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"pcgen/internal/cli"
	"pcgen/internal/system/problem"
)

// access is the file in which the guard, the plugins and the commands find the token.
type access struct {
	URL   string `json:"url"`
	Token string `json:"token"`
}

func (s Server) accessPath() string { return s.path("access.json") }

// access is empty for a Server that is not private yet. The next start replaces a damaged file.
func (s Server) access() (found access) {
	if _, err := readRecord(s.accessPath(), &found); err != nil {
		return access{}
	}
	return found
}

// usualAccessPath is where a host looks that lacks this terminal's XDG_STATE_HOME, as one on a desktop may.
func (s Server) usualAccessPath() string {
	state, err := s.env.With(map[string]string{"XDG_STATE_HOME": ""}).StateDir()
	if err != nil {
		return s.accessPath()
	}
	return filepath.Join(state, folderName, filepath.Base(s.accessPath()))
}

// renewPlugins comes before the first token, which would lock out a plugin that does not know of it.
func (s Server) renewPlugins(ctx context.Context, url string) error {
	if s.access().Token != "" || s.RenewPlugins == nil {
		return nil
	}
	return s.RenewPlugins(ctx, url)
}

// grantAccess makes the token, unless there is one.
func (s Server) grantAccess(ctx context.Context, url string) error {
	if err := s.renewPlugins(ctx, url); err != nil {
		return err
	}
	old := s.access()
	// The secret filter knows the prefix.
	if wanted := (access{url, cmp.Or(old.Token, "pcgen_"+rand.Text()+rand.Text())}); wanted != old {
		if err := writeRecord(s.accessPath(), wanted); err != nil {
			return err
		}
	}
	if usual := s.usualAccessPath(); os.MkdirAll(filepath.Dir(usual), privateFolder) == nil {
		_ = os.Symlink(s.accessPath(), usual) // it is the file itself, or there already; doctor names a host that lacks it
	}
	return errors.Join(os.Chmod(s.dir, privateFolder), os.Chmod(s.accessPath(), privateFile))
}

func (s Server) revokeAccess() error {
	if target, _ := os.Readlink(s.usualAccessPath()); target == s.accessPath() {
		_ = os.Remove(s.usualAccessPath()) // it leads nowhere from now on
	}
	return os.RemoveAll(s.accessPath())
}

// Token is the result of token.
type Token struct {
	Token string `json:"token"`
	URL   string `json:"url"`
}

func (t *Token) Print(w io.Writer) { cli.Printf(w, "%s\n", t.Token) }

// Token gives it for clients other than pcgen's, which need no more than the file.
func (s Server) Token() (*Token, error) {
	if _, err := s.mustLoad(); err != nil {
		return nil, err
	}
	found := s.access()
	if found.Token == "" {
		return nil, problem.Errorf("the Server has no token yet").WithRemedy("Run 'pcgen server start', which makes it private")
	}
	return &Token{found.Token, found.URL}, nil
}
