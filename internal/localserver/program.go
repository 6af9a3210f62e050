package localserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"pcgen/internal/process"
	"pcgen/internal/safetext"
	"pcgen/openapi"
)

// oldestSupported is the first whose database the later ones can migrate.
const oldestSupported = "1.3.0"

// program is an installed powercontext.
type program struct {
	Path    string `json:"path"`
	Release string `json:"release"`
	// Python runs database.py.
	Python string `json:"python"`
	// LoadsExtensions tells whether its SQLite can load the vector index that embeddings need.
	LoadsExtensions bool `json:"loads_extensions"`
	// Written is the file's time, by which a new installation in the same place is noticed.
	Written string `json:"written"`
}

var releaseNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// EmbeddedRelease is the one that the embedded contract came from.
func EmbeddedRelease() string {
	return string(regexp.MustCompile(`(?m)^  version: (.*)$`).FindSubmatch(openapi.Contract)[1])
}

// CanTakeOver tells whether the data of a Server of that release can be migrated.
func CanTakeOver(release string) bool { return !isOlder(release, oldestSupported) }

// isOlder counts a pre-release as its release, and a text without a number as older than any.
func isOlder(release, than string) bool {
	a, errA := semver.NewVersion(releaseNumber.FindString(release))
	b, errB := semver.NewVersion(releaseNumber.FindString(than))
	return errB == nil && (errA != nil || a.LessThan(b))
}

// need is what a program must be.
type need struct {
	// release is the one to install, and the oldest to accept unless orOlder is set.
	release             string
	orOlder, extensions bool
}

func (n need) isMetBy(p program) bool {
	return !isOlder(p.Release, oldestSupported) && (n.orOlder || !isOlder(p.Release, n.release)) && (p.LoadsExtensions || !n.extensions)
}

// find gives the program in use, or else the one on the PATH, or else installs one.
func (s Server) find(ctx context.Context, inUse program, n need) (program, error) {
	onPath, _ := exec.LookPath("powercontext")
	installed, _ := filepath.Glob(filepath.Join(globEscaper.Replace(s.path("releases")), "*", completeMark))
	candidates := []string{inUse.Path, onPath}
	for _, mark := range installed {
		candidates = append(candidates, s.inVenv(filepath.Dir(mark), "powercontext"))
	}
	for _, path := range candidates {
		found, err := inUse, error(nil)
		if path == "" {
			continue
		} else if path != inUse.Path || writtenAt(path) != inUse.Written {
			found, err = s.describe(ctx, path)
		}
		if err == nil && n.isMetBy(found) {
			return found, nil
		}
	}
	return s.install(ctx, n)
}

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

func writtenAt(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return info.ModTime().UTC().String()
}

// python is what an interpreter says of itself.
type python struct {
	Path                      string
	IsRecent, Extensions, Pip bool
	// Release is that of the Server that it can import, if any.
	Release string
}

const describePython = `
import importlib.metadata, json, sqlite3, sys
from importlib.util import find_spec
server = all(find_spec(name) for name in ("powercontext", "typer", "uvicorn"))
print(json.dumps({"Path": sys.executable, "IsRecent": sys.version_info >= (3, 11), "Pip": bool(find_spec("ensurepip")),
    "Extensions": hasattr(sqlite3.Connection, "enable_load_extension"), "Release": importlib.metadata.version("powercontext") if server else ""}))
`

func (s Server) askPython(ctx context.Context, path string) (found python, err error) {
	output, err := s.output(ctx, nil, path, "-c", describePython)
	if err == nil {
		err = json.Unmarshal(output, &found)
	}
	return found, err
}

// pythons are the interpreters that the Server can run on, those that can load extensions first.
func (s Server) pythons(ctx context.Context) (found []python) {
	name := regexp.MustCompile(`^python(3(\.\d+)?)?(\.exe)?$`)
	for _, dir := range filepath.SplitList(s.env.Getenv("PATH")) {
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			if !filepath.IsAbs(dir) || !name.MatchString(file.Name()) {
				continue
			}
			if one, err := s.askPython(ctx, filepath.Join(dir, file.Name())); err == nil && one.IsRecent && one.Extensions && one.Pip {
				return append([]python{one}, found...)
			} else if err == nil && one.IsRecent {
				found = append(found, one)
			}
		}
	}
	return found
}

// describe asks the program's own Python, since the program takes five seconds even for its version.
func (s Server) describe(ctx context.Context, path string) (program, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return program{}, err
	}
	if own, err := s.askPython(ctx, filepath.Join(filepath.Dir(path), "python")); err == nil && own.Release != "" {
		return program{path, own.Release, own.Path, own.Extensions, writtenAt(path)}, nil
	}
	// "service" is a command only where the Server's own packages are installed.
	_, err = s.output(ctx, nil, path, "service", "--help")
	version, versionErr := s.output(ctx, nil, path, "--version")
	pythons := s.pythons(ctx)
	if err = errors.Join(err, versionErr); err != nil || len(pythons) == 0 {
		return program{}, fmt.Errorf("%s is of no use: %w", path, err)
	}
	// Its own Python is not known, so a migration will show whether it loads extensions.
	return program{path, releaseNumber.FindString(string(version)), pythons[0].Path, true, writtenAt(path)}, nil
}

// foreignVariable would have the Server behave otherwise than it will after a reboot, or send a key to the wrong model.
var foreignVariable = regexp.MustCompile(`(?i)^(?:POWERCONTEXT_|OPENAI_|ANTHROPIC_|PYTHONPATH=|PYTHONHOME=|VIRTUAL_ENV=)`)

func environ(with settings) []string {
	pairs := slices.DeleteFunc(os.Environ(), foreignVariable.MatchString)
	for _, name := range slices.Sorted(maps.Keys(with)) {
		pairs = append(pairs, name+"="+with[name])
	}
	return pairs
}

// command runs in pcgen's own folder, where no project's .env or Python module is found.
func (s Server) command(ctx context.Context, with settings, name string, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, name, args...)
	cmd.Dir, cmd.Env = s.dir, environ(with)
	return cmd
}

// output runs a program to its end. Its error has the last thing that the program said.
func (s Server) output(ctx context.Context, with settings, name string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := s.command(ctx, with, name, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if said := lastWords(stdout.String() + "\n" + stderr.String()); err != nil && said != "" {
		return nil, errors.New(said)
	}
	return stdout.Bytes(), err
}

var (
	errorLine = regexp.MustCompile(`(?i)error\b|failed\b|"blocked"`)
	// summaryLine follows the line that has the cause.
	summaryLine = regexp.MustCompile(`Application startup failed|For further information|^\{"progress"`)
)

// lastWords picks from a program's output, which may be a long traceback, the line that is likely to name the cause.
func lastWords(output string) string {
	lines := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" || summaryLine.MatchString(line) })
	from := max(0, len(lines)-3)
	for i, line := range lines {
		if errorLine.MatchString(line) && !strings.HasPrefix(line, " ") {
			from = i
		}
	}
	return fmt.Sprintf("%.600s", safetext.Line(strings.Join(strings.Fields(strings.Join(lines[from:min(from+3, len(lines))], " ")), " ")))
}
