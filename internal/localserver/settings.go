package localserver

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"pcgen/internal/manifest"
	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/problem"

	"pcgen/internal/system/bom"
)

const (
	prefix       = "POWERCONTEXT_SERVER_"
	dataVariable = "POWERCONTEXT_HOME"
	hostSetting  = prefix + "HTTP_HOST"
	portSetting  = prefix + "HTTP_PORT"
	database     = prefix + "DATABASE_"
	generation   = prefix + "INFERENCE_GENERATION_"
	embedding    = prefix + "INFERENCE_EMBEDDING_"
	schedule     = prefix + "RUNTIME_MEMORY_SCHEDULE_SECONDS"
	recallWait   = prefix + "RUNTIME_RECALL_EMBEDDING_TIMEOUT_SECONDS"

	loopback = "127.0.0.1"
	// DefaultPort is the one that the Server's own wizard proposes. Web apps take its default of 8000.
	DefaultPort = 17429
)

// settings are the variables in the file that the Server is started with.
type settings map[string]string

func (s settings) url() string      { return urlOf(s[portSetting]) }
func (s settings) dataDir() string  { return s[dataVariable] }
func (s settings) database() string { return filepath.Join(s.dataDir(), databaseName) }
func (s settings) hasModel() bool   { return s[generation+"MODEL"] != "" }
func (s settings) embeds() bool     { return s[embedding+"MODEL"] != "" }

func urlOf(port string) string { return "http://" + loopback + ":" + port }

// drop removes each setting whose name has one of the parts.
func (s settings) drop(parts ...string) {
	maps.DeleteFunc(s, func(name, _ string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	})
}

// profile tells which vectors a database holds. It has no key and no address.
func (s settings) profile() settings {
	return profileIn(func(name string) string { return s[name] })
}

func profileIn(get func(name string) string) settings {
	profile := settings{}
	for _, name := range []string{"MODEL", "PROFILE_ID", "DIMENSION", "NORMALIZATION"} {
		if value := get(embedding + name); value != "" {
			profile[embedding+name] = value
		}
	}
	return profile
}

// masked has a digest in place of each secret.
func (s settings) masked() settings {
	masked := maps.Clone(s)
	for name, value := range masked {
		if secretSetting.MatchString(name) {
			masked[name] = manifest.Hash([]byte(value))
		}
	}
	return masked
}

func (s setup) isEdited() bool { return !maps.Equal(s.Started, s.Settings.masked()) }

// lastStarted takes back what has been edited in the file since the last start, and gives those lines as comments.
func (s setup) lastStarted() (before *setup, edits []string) {
	before, now := &setup{s.record, maps.Clone(s.Started)}, s.Settings.masked()
	for name := range s.Started {
		if secretSetting.MatchString(name) {
			delete(before.Settings, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if now[name] == s.Started[name] {
			before.Settings[name] = s.Settings[name]
		} else {
			edits = append(edits, "# Taken back, as the Server did not start: "+s.Settings.line(name))
		}
	}
	return before, edits
}

func (s settings) line(name string) string {
	return name + "='" + strings.ReplaceAll(s[name], "'", `'\''`) + "'"
}

var assignment = regexp.MustCompile(`(?s)^([A-Za-z_]\w*)=(.*)$`)

func linesOf(data []byte) []string {
	_, text := bom.Cut(data)
	return strings.Split(string(text), "\n")
}

// readSettings takes what the Server takes: a shell's assignments, with nothing expanded.
func readSettings(path string) (settings, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, problem.From(err).WithRemedy("Run 'pcgen server uninstall', which keeps the data, and start again")
	}
	read := settings{}
	for i, line := range linesOf(data) {
		words, err := shlex.Split(strings.TrimPrefix(strings.TrimSpace(line), "export "))
		if err == nil && len(words) == 0 {
			continue
		}
		// The line is not shown, since it may hold a key.
		if err != nil || len(words) > 1 || !assignment.MatchString(words[0]) {
			return nil, problem.BadInput(fmt.Errorf("%s:%d: this is no setting", path, i+1)).WithRemedy("Write it as NAME='VALUE'")
		}
		name, value, _ := strings.Cut(words[0], "=")
		if name = strings.ToUpper(name); strings.HasPrefix(name, database) {
			return nil, problem.BadInput(fmt.Errorf("%s:%d: pcgen could not back up or migrate another database", path, i+1)).
				WithRemedy("Remove the line. %s names the folder of %s", dataVariable, databaseName)
		}
		read[name] = value
	}
	for _, name := range []string{dataVariable, portSetting} {
		if read[name] == "" {
			return nil, problem.BadInput(fmt.Errorf("%s has no %s", path, name)).WithRemedy("Put that line back")
		}
	}
	read[hostSetting] = loopback
	return read, nil
}

const heading = "# The settings of pcgen's Server. Change them with 'pcgen server start --set NAME=VALUE'."

// write keeps the file's comments, and adds some. It leaves alone a file that is right.
func (s settings) write(path string, comments ...string) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	lines := []string{heading}
	for _, line := range append(linesOf(old), comments...) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		lines = append(lines, s.line(name))
	}
	text := strings.Join(lines, "\n") + "\n"
	if old != nil {
		if err := os.Chmod(path, privateFile); err != nil || string(old) == text {
			return err
		}
	}
	return atomicfile.Write(path, []byte(text), privateFile)
}
