// Package platform holds the path rules of Linux, macOS and Windows as a value, so that each is tested on any of them.
package platform

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"runtime"
	"strings"
)

// Env is an operating system and a process's variables.
type Env struct {
	GOOS   string
	Getenv func(name string) string
}

// Current is this process's environment.
func Current() Env { return Env{GOOS: runtime.GOOS, Getenv: os.Getenv} }

// Home is a path below the user's home folder.
func (e Env) Home(below ...string) (string, error) {
	variable := "HOME"
	if e.GOOS == "windows" {
		variable = "USERPROFILE"
	}
	dir, err := e.Folder(variable, below...)
	if err == nil && dir == "" {
		err = fmt.Errorf("%s is not set; set it to your home folder", variable)
	}
	return dir, err
}

var windowsRoot = regexp.MustCompile(`^([A-Za-z]:[\\/]|[\\/]{2}[^\\/])`)

// Folder is a path below the folder that a variable names, or "" when the variable is unset or empty.
// A relative value is refused: it would mean another folder in each project.
func (e Env) Folder(variable string, below ...string) (string, error) {
	dir := e.Getenv(variable)
	switch {
	case dir == "":
		return "", nil
	case e.GOOS != "windows" && path.IsAbs(dir):
		return path.Join(dir, path.Join(below...)), nil
	case e.GOOS == "windows" && windowsRoot.MatchString(dir):
		// The first character is set aside because Join would halve the two slashes of a network path.
		slashed := strings.ReplaceAll(dir, `\`, "/")
		return strings.ReplaceAll(slashed[:1]+path.Join(slashed[1:], path.Join(below...)), "/", `\`), nil
	}
	return "", fmt.Errorf("%s is %q, which is not an absolute path; give the whole path, or unset it", variable, dir)
}

// XDG is a path below the folder that a variable such as XDG_STATE_HOME names, or else below its default in the home folder.
func (e Env) XDG(variable, inHome, below string) (string, error) {
	if dir, err := e.Folder(variable, below); dir != "" || err != nil {
		return dir, err
	}
	return e.Home(inHome, below)
}

// StateDir is pcgen's own folder. The rule is the same on every system, because the plugins apply it too.
func (e Env) StateDir() (string, error) { return e.XDG("XDG_STATE_HOME", ".local/state", "pcgen") }

// With lays variables over the environment.
func (e Env) With(variables map[string]string) Env {
	return Env{e.GOOS, func(name string) string {
		if value, set := variables[name]; set {
			return value
		}
		return e.Getenv(name)
	}}
}
