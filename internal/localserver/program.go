package localserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"pcgen/internal/system/process"
	"pcgen/internal/system/safetext"
	"pcgen/openapi"
)

const (
	// oldestSupported is the first whose database the later ones can migrate.
	oldestSupported = "1.3.0"
	firstWideSearch = "1.4.0"
)

// program is an installed powercontext.
type program struct {
	Path    string `json:"path"`
	Release string `json:"release"`
	// Python can import it, and runs the launcher and the other scripts.
	Python string `json:"python"`
	// LoadsExtensions tells whether its SQLite can load the vector index that embeddings need.
	LoadsExtensions bool `json:"loads_extensions"`
}

var releaseNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// EmbeddedRelease is the one that the embedded contract came from.
func EmbeddedRelease() string {
	return string(regexp.MustCompile(`(?m)^  version: (.*)$`).FindSubmatch(openapi.Contract)[1])
}

// CanTakeOver tells whether the data of a Server of that release can be migrated.
func CanTakeOver(release string) bool { return !isOlder(release, oldestSupported) }

// IsRecallWeak tells whether a release refuses the search that finds most of what is recalled.
func IsRecallWeak(release string) bool { return release != "" && isOlder(release, firstWideSearch) }

// WeakRecall says what such a release lacks.
func WeakRecall(release string) string {
	return "PowerContext " + safetext.Line(release) + " lacks the wide search of " + firstWideSearch + ", so recall misses many entries"
}

// isOlder counts a pre-release as its release, and a text without a number as older than any.
func isOlder(release, than string) bool {
	a, errA := semver.NewVersion(releaseNumber.FindString(release))
	b, errB := semver.NewVersion(releaseNumber.FindString(than))
	return errB == nil && (errA != nil || a.LessThan(b))
}

// need is what a program must be.
type need struct {
	// release is the one to install, and the oldest to accept. With orOlder, one that is in use may be older.
	release             string
	orOlder, extensions bool
}

func (n need) isMetBy(p program) bool {
	return !isOlder(p.Release, oldestSupported) && (n.orOlder || !isOlder(p.Release, n.release)) && (p.LoadsExtensions || !n.extensions)
}

// find gives the program in use, or else the one on the PATH, or else installs one.
func (s Server) find(ctx context.Context, inUse program, n need) (program, error) {
	onPath, _ := exec.LookPath("powercontext")
	candidates := []string{inUse.Path, onPath}
	for _, mark := range filesIn(s.path("releases"), "*", completeMark) {
		candidates = append(candidates, s.inVenv(filepath.Dir(mark), "powercontext"))
	}
	for _, path := range candidates {
		if found, err := s.describe(ctx, path); err == nil && n.isMetBy(found) {
			return found, nil
		}
		n.orOlder = false
	}
	return s.install(ctx, n)
}

// works is false once an upgrade of Python has taken the interpreter away, or left it without the packages.
func (s Server) works(ctx context.Context, p program) bool {
	found, err := s.askPython(ctx, p.Python)
	return err == nil && found.Release != ""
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

// describe asks the program's own Python, which the launcher needs. That lies beside it, or is named in its first line.
func (s Server) describe(ctx context.Context, path string) (program, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return program{}, err
	}
	script, err := os.ReadFile(path)
	if err != nil {
		return program{}, err
	}
	candidates := []string{filepath.Join(filepath.Dir(path), "python")}
	if named := interpreterLine.FindSubmatch(script); named != nil {
		candidates = append(candidates, string(named[1]))
	}
	for _, candidate := range candidates {
		if own, err := s.askPython(ctx, candidate); err == nil && own.Release != "" {
			return program{path, own.Release, own.Path, own.Extensions}, nil
		}
	}
	return program{}, fmt.Errorf("the Python of %s was not found", path)
}

var interpreterLine = regexp.MustCompile(`^#!(/\S*python[\d.]*)\s`)

// command runs in pcgen's own folder, where no project's .env or Python module is found.
func (s Server) command(ctx context.Context, with settings, name string, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, name, args...)
	cmd.Dir, cmd.Env = s.dir, environ(with)
	return cmd
}

func (s Server) output(ctx context.Context, with settings, name string, args ...string) ([]byte, error) {
	return outputOf(ctx, s.command(ctx, with, name, args...))
}

// saidError is a program's failure, in its own last words.
type saidError struct {
	words string
	exit  error
}

func (e saidError) Error() string { return e.words }
func (e saidError) Unwrap() error { return e.exit }

// outputOf runs a program to its end.
func outputOf(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err == nil {
		return stdout.Bytes(), nil
	} else if said := lastWords(stdout.String() + "\n" + stderr.String()); said != "" {
		return nil, saidError{said, err}
	}
	return nil, err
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
