package intake

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	// instructionFile holds for the folder that it lies in, or that its host's own folder lies in.
	instructionFile = pattern(`^((?:[^/]+/)*?)(?:` +
		`(?:\.(?:claude|codex|gemini)/)?(?:AGENTS?|CLAUDE|GEMINI)(?:\.local|\.override)?\.md|\.(?:cursor|windsurf|cline)rules(?:/.+)?|` +
		`\.(?:claude|cursor|windsurf)/rules/.+|\.github/(?:copilot-instructions\.md|instructions/.+))$`)
	everyFile = pattern(`^(?:\./|/)?(?:\*\*/)?\*{1,2}(?:\.\*)?$`)
)

// paths gives the folder or the patterns that a page is limited to, from the project's top. Most pages have none.
func (p *page) paths() []string {
	folder := ""
	if found := instructionFile().FindStringSubmatch(inProject(p.name)); found != nil {
		folder = found[1]
	}
	patterns := slices.Concat(p.front.list("globs"), p.front.list("paths"), p.front.list("applyto"))
	if len(patterns) == 0 || p.alwaysApplies() || slices.ContainsFunc(patterns, everyFile().MatchString) && !slices.ContainsFunc(patterns, isException) {
		if folder == "" {
			return nil
		}
		return []string{folder}
	}
	for i, pattern := range patterns {
		patterns[i] = within(folder, pattern)
	}
	return patterns
}

// alwaysApplies is true for a rule that Cursor gives whatever its globs are.
func (p *page) alwaysApplies() bool {
	return slices.Equal(p.front.list("alwaysapply"), []string{"true"})
}

func isException(pattern string) bool { return strings.HasPrefix(pattern, "!") }

func within(folder, pattern string) string {
	switch {
	case isException(pattern):
		return "!" + within(folder, pattern[1:])
	case strings.HasPrefix(pattern, folder):
		return pattern
	case !strings.Contains(pattern, "/"):
		return folder + "**/" + pattern
	}
	return folder + strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
}

// inProject gives a file's path from the top of this checkout, or else of the checkout that it lies in. It is "" outside both.
func inProject(name string) string {
	here, dir := RealPath("."), RealPath(filepath.Dir(name))
	tops := []string{checkoutOf(here), checkoutOf(dir), here}
	for _, top := range tops {
		if path, err := filepath.Rel(top, filepath.Join(dir, filepath.Base(name))); err == nil && filepath.IsLocal(path) {
			return filepath.ToSlash(path)
		}
	}
	return ""
}

// RealPath gives a folder's full name without links, also when the folder is gone.
func RealPath(dir string) string {
	dir, _ = filepath.Abs(dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	} else if parent := filepath.Dir(dir); parent != dir {
		return filepath.Join(RealPath(parent), filepath.Base(dir))
	}
	return dir
}

func checkoutOf(dir string) string {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return dir
	} else if parent := filepath.Dir(dir); parent != dir {
		return checkoutOf(parent)
	}
	return ""
}
