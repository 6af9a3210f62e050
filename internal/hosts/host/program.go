package host

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"time"

	"github.com/Masterminds/semver/v3"

	"pcgen/internal/system/owner"
	"pcgen/internal/system/process"
)

const versionTimeout = 20 * time.Second

// Program is a host's executable.
type Program struct {
	// Title is the product's name in a sentence.
	Title   string
	Command string
	// Oldest is the oldest supported release of each major version, lowest first.
	Oldest []string
	// Install and Upgrade are commands for the user to run.
	Install, Upgrade string
}

// Found is an executable on the PATH.
type Found struct {
	Path    string
	Version *semver.Version
}

// The errors of Find that callers tell apart.
var (
	ErrNotFound = errors.New("is not on the PATH")
	ErrTooOld   = errors.New("is too old")
)

// Find asks the executable for its version. With ErrTooOld the result is complete; with an unreadable version it has the Path.
func (p Program) Find(ctx context.Context) (Found, error) {
	path, err := exec.LookPath(p.Command)
	if err != nil {
		return Found{}, fmt.Errorf("%s %w", p.Command, ErrNotFound)
	}
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	cmd := process.Command(ctx, path, "--version")
	owner.RunAsHomeOwner(cmd) // OpenCode makes its folders even for this
	output, err := cmd.Output()
	if err != nil {
		return Found{Path: path}, fmt.Errorf("%s --version failed: %w", path, err)
	}
	version, err := p.Check(string(output))
	return Found{path, version}, err
}

// A pre-release counts as its release, so the match stops after three numbers.
var release = regexp.MustCompile(`\d+\.\d+\.\d+`)

// Check reads the output of --version, and holds it to the oldest release of its major version.
func (p Program) Check(output string) (*semver.Version, error) {
	version, err := semver.NewVersion(release.FindString(output))
	if err != nil || version.String() == "0.0.0" { // development builds are numbered 0.0.0
		return nil, fmt.Errorf("%s --version names no release", p.Command)
	}
	oldest := semver.MustParse(p.Oldest[0])
	for _, text := range p.Oldest {
		if candidate := semver.MustParse(text); candidate.Major() <= version.Major() {
			oldest = candidate
		}
	}
	if version.LessThan(oldest) {
		return version, fmt.Errorf("%s %s %w: the plugin needs %s or newer", p.Title, version, ErrTooOld, oldest)
	}
	return version, nil
}
