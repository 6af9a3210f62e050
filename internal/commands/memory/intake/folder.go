package intake

import (
	"cmp"
	stdcontext "context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/system/process"
)

var (
	recordFolder = pattern(`(?i)^(?:adrs?|decisions|decision[-_]records)$`)
	// mayDecide spares the parsing of most files that are no records.
	mayDecide = pattern(`(?im)^[#*_\d. ]*(?:the )?decision`)
	// othersFolders hold what other projects wrote.
	othersFolders = []string{"node_modules", "vendor", "site-packages", "third_party"}
	hostFolders   = []string{".claude", ".codex", ".gemini", ".cursor", ".windsurf", ".github", ".clinerules", ".cursorrules", ".windsurfrules"}
)

// filesIn gives the instruction files and decision records below a folder, and notes the Markdown that it passes over.
// A folder outside the project was made for its notes, so all that lies directly in it counts.
func (f *Found) filesIn(ctx stdcontext.Context, folder string) (names []string, err error) {
	listed, untracked, err := listFolder(ctx, folder)
	top, here := RealPath(folder), RealPath(".")
	project := cmp.Or(checkoutOf(here), here)
	isForNotes := !isWithin(project, top) && !isWithin(top, project)
	for _, path := range slices.Concat(listed, untracked) {
		name, ending := filepath.Join(folder, path), strings.ToLower(filepath.Ext(path))
		isMarkdown, isAtHand := slices.Contains(markdownEndings, ending), isForNotes && filepath.Dir(path) == "."
		mayBeRules := strings.HasSuffix(ending, "rules") || ending == ".txt" && strings.Contains(name, "rules")
		if !isMarkdown && ending != ".jsonl" && (!mayBeRules || !isInstructions(name)) || inOthersFolder(path) {
			continue
		}
		target, lost := filepath.EvalSymlinks(filepath.Join(top, path))
		switch {
		case lost != nil: // Git lists a file until its removal is staged
		case isSpecial(name):
			f.LeftOut = append(f.LeftOut, Skip{name, "it is not a regular file"})
		case ending == ".jsonl" && !startsAsExport(name):
		case !isWithin(top, target) && !isWithin(project, target):
			f.PassedOver = append(f.PassedOver, Skip{name, "it is a link that leads outside"})
		case !isAtHand && (ending == ".jsonl" || !isInstructions(name) && !holdsRecords(name)):
			f.PassedOver = append(f.PassedOver, Skip{name, "it is no instruction file or decision record"})
		case slices.Contains(untracked, path):
			f.PassedOver = append(f.PassedOver, Skip{name, "Git does not track it"})
		default:
			names = append(names, name)
		}
	}
	return names, err
}

// listFolder gives the files that Git tracks, and those that it neither tracks nor ignores. A folder of which Git tracks
// nothing was named for what it holds.
func listFolder(ctx stdcontext.Context, folder string) (listed, untracked []string, err error) {
	list := func(args ...string) []string {
		output, _ := process.Git(ctx, folder, append([]string{"ls-files", "-z"}, args...)...).Output() // it may lie in no repository
		return slices.Compact(strings.FieldsFunc(filepath.FromSlash(string(output)), func(r rune) bool { return r == 0 }))
	}
	if listed, untracked = list(), list("--others", "--exclude-standard"); len(listed) > 0 {
		return listed, untracked, nil
	} else if len(untracked) > 0 {
		return untracked, nil, nil
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case !entry.IsDir():
			listed = append(listed, filepath.FromSlash(path))
		case slices.Contains(othersFolders, entry.Name()) || strings.HasPrefix(entry.Name(), ".") && !slices.Contains(hostFolders, entry.Name()):
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return listed, nil, err
}

func inOthersFolder(path string) bool {
	return slices.ContainsFunc(strings.Split(path, string(filepath.Separator)), func(name string) bool { return slices.Contains(othersFolders, name) })
}

func isWithin(folder, name string) bool {
	path, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(path)
}

func isInstructions(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".mdc") || instructionFile().MatchString(cmp.Or(inProject(name), filepath.Base(name)))
}

func holdsRecords(name string) bool {
	if recordFolder().MatchString(filepath.Base(RealPath(filepath.Dir(name)))) {
		return true
	}
	text, err := ReadText(name)
	if err != nil || !mayDecide().MatchString(text) {
		return false
	}
	p := parsePage(name, OpenText{Open: text})
	return p.isRecord() || p.top.find(isRecordSection) != nil
}

// isDeleted is true for a file or folder that is gone, and that Git has had.
func isDeleted(ctx stdcontext.Context, path string) bool {
	if _, err := os.Lstat(path); path == "-" || !os.IsNotExist(err) {
		return false
	}
	output, _ := process.Git(ctx, ".", "--literal-pathspecs", "rev-list", "-1", "HEAD", "--", path).Output() // it may lie in no repository
	return len(output) > 0
}
