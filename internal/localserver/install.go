package localserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/system/problem"
)

// completeMark is in a release's folder once its installation has ended well. A virtual environment cannot be renamed.
const completeMark = "pcgen-complete"

func (s Server) inVenv(venv, name string) string {
	if s.env.GOOS == "windows" {
		return filepath.Join(venv, "Scripts", name+".exe")
	}
	return filepath.Join(venv, "bin", name)
}

// install puts a release from PyPI into a folder of its own.
func (s Server) install(ctx context.Context, n need) (found program, err error) {
	uv, _ := exec.LookPath("uv")
	interpreter, err := s.choosePython(ctx, n, uv != "")
	if err != nil {
		return found, err
	}
	if err := os.MkdirAll(s.path("releases"), privateFolder); err != nil {
		return found, err
	}
	venv, err := os.MkdirTemp(s.path("releases"), n.release+"-")
	if err != nil {
		return found, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(venv) // the next start removes what is left
		}
	}()
	wanted := "powercontext[cli,server]==" + n.release
	steps := [][]string{
		{interpreter, "-m", "venv", venv},
		{s.inVenv(venv, "python"), "-m", "pip", "install", "--no-input", "--disable-pip-version-check", wanted},
	}
	if uv != "" {
		steps = [][]string{
			{uv, "venv", "--no-project", "--python", interpreter, venv},
			{uv, "pip", "install", "--compile-bytecode", "--python", s.inVenv(venv, "python"), wanted},
		}
	}
	s.tell(fmt.Sprintf("Installing PowerContext %s from PyPI into %s. This takes a minute or two.", n.release, venv))
	for _, step := range steps {
		if err := s.runShowing(ctx, step); err != nil {
			return found, problem.Errorf("PowerContext %s was not installed: %w", n.release, err).
				WithRemedy("If the cause is the network, check that this machine reaches PyPI, or name your mirror in PIP_INDEX_URL or UV_DEFAULT_INDEX.\n"+
					"Otherwise install '%s' yourself, so that powercontext is on the PATH. Then run the command again", wanted)
		}
	}
	if found, err = s.describe(ctx, s.inVenv(venv, "powercontext")); err != nil {
		return found, err
	} else if !n.isMetBy(found) {
		return found, errNoExtensions
	}
	return found, os.WriteFile(filepath.Join(venv, completeMark), nil, privateFile)
}

var errNoExtensions = problem.Errorf("embeddings need a Python whose SQLite can load extensions, and none on the PATH can").
	WithRemedy("Nothing was changed. Install uv, or the Python of Debian, Ubuntu or Homebrew, and run the command again")

// choosePython gives a path or, for uv to fetch, a version.
func (s Server) choosePython(ctx context.Context, n need, hasUV bool) (string, error) {
	all := s.pythons(ctx)
	fitting := slices.DeleteFunc(slices.Clone(all), func(p python) bool { return n.extensions && !p.Extensions })
	for _, one := range fitting {
		if one.Pip || hasUV {
			return one.Path, nil
		}
	}
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case hasUV:
		return "3.13", nil
	case len(fitting) > 0:
		return "", problem.Errorf("%s cannot make a virtual environment", fitting[0].Path).WithRemedy("Run 'sudo apt install python3-venv', or install uv, and run the command again")
	case len(all) > 0:
		return "", errNoExtensions
	}
	return "", problem.Errorf("the Server needs Python 3.11 or newer, and none is on the PATH").WithRemedy("Install Python, or uv, and run the command again")
}

// runShowing keeps a program's latest line on the terminal while it runs.
func (s Server) runShowing(ctx context.Context, argv []string) error {
	var said strings.Builder
	ticker := cli.NewTicker(os.Stderr)
	defer ticker.End()
	cmd := s.command(ctx, nil, argv[0], argv[1:]...)
	cmd.Stdout = io.MultiWriter(&said, ticker)
	cmd.Stderr = cmd.Stdout
	err := cmd.Run()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err != nil && said.Len() > 0 {
		return errors.New(lastWords(said.String()))
	}
	return err
}

// pruneReleases removes each that pcgen has installed and no longer uses.
func (s Server) pruneReleases(inUse program) {
	releases, _ := os.ReadDir(s.path("releases"))
	for _, release := range releases {
		if filepath.Base(filepath.Dir(filepath.Dir(inUse.Path))) != release.Name() {
			_ = os.RemoveAll(s.path("releases", release.Name())) // it only takes room
		}
	}
}
