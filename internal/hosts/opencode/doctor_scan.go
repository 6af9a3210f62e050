package opencode

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/commands/doctor"
)

// projectDirs lists the folder that doctor runs in and its parents, up to the repository's root.
func projectDirs(s doctor.Subject) (dirs []string) {
	for dir := s.Dir; ; dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			return dirs
		}
	}
}

// configDirs lists the existing folders that OpenCode takes plugins and Skills from.
func configDirs(s doctor.Subject) []string {
	dirs := []string{s.Config}
	if isVersion1(s) {
		global, _ := GlobalDir(s.Env)
		home, _ := s.Env.Home(".opencode")
		dirs = append(dirs, global, home)
	}
	for _, dir := range projectDirs(s) {
		dirs = append(dirs, filepath.Join(dir, ".opencode"))
	}
	return distinct(dirs)
}

// distinct keeps the paths that exist, each file once however it is reached.
func distinct(paths []string) (kept []string) {
	var seen []fs.FileInfo
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && !slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			kept, seen = append(kept, path), append(seen, info)
		}
	}
	return kept
}

// others is distinct without the files that ours names.
func others(ours, paths []string) []string {
	ours = distinct(ours)
	return distinct(slices.Concat(ours, paths))[len(ours):]
}

// children lists what a folder holds. A glob would misread a folder whose name has brackets.
func children(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths
}

// turnedOff names the config file that turns the plugin off, as 2.x allows.
func turnedOff(dirs []string) string {
	for _, e := range entriesIn(dirs...) {
		if e.name == "-powercontext" {
			return e.config
		}
	}
	return ""
}

// pluginFiles lists the local plugins that OpenCode loads.
func pluginFiles(s doctor.Subject, dirs []string, listed []entry) (files []string) {
	inFolder := func(dir string) []string {
		return []string{filepath.Join(dir, "index.js"), filepath.Join(dir, "index.ts")}
	}
	for _, dir := range dirs {
		for _, path := range slices.Concat(children(filepath.Join(dir, "plugin")), children(filepath.Join(dir, "plugins"))) {
			if extension := filepath.Ext(path); extension == ".js" || extension == ".ts" {
				files = append(files, path)
			} else if !isVersion1(s) {
				files = append(files, inFolder(path)...)
			}
		}
	}
	for _, e := range listed {
		if path := e.path(); path != "" {
			files = append(append(files, path), inFolder(path)...)
		}
	}
	return files
}

// singlePlugin finds other copies of our plugin, and PowerContext's own wherever its installer does not vouch for it.
func singlePlugin(s doctor.Subject, dirs []string) doctor.Check {
	const id = "plugin.single"
	var ours, found []string
	for dir, m := range s.Manifests() {
		for name := range m.Files {
			ours = append(ours, filepath.Join(s.Config, dir, name))
		}
	}
	listed := entriesIn(slices.Concat(dirs, projectDirs(s))...)
	for _, path := range others(append(ours, s.Reported()...), pluginFiles(s, dirs, listed)) {
		switch code, _ := os.ReadFile(path); {
		case bytes.Contains(code, []byte("PCGEN_STATUS_FILE")):
			found = append(found, path+" is a second copy")
		case bytes.Contains(code, []byte("POWERCONTEXT_OPENCODE_")):
			found = append(found, path+" is PowerContext's own plugin")
		}
	}
	for _, e := range listed {
		if e.path() == "" && strings.Contains(e.name, "powercontext-opencode") {
			found = append(found, e.config+" lists PowerContext's own plugin")
		}
	}
	if len(found) == 0 {
		return doctor.Pass(id, "no other PowerContext plugin is loaded").Quiet()
	}
	return doctor.Fail(id, strings.Join(found, "\n"), "Remove it: the two would compete for the same prompts and tool names.")
}
