// Package intake finds entries in files: pcgen's own export, Markdown, decision records and Claude Code's memory.
package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"pcgen/internal/system/problem"

	"pcgen/internal/system/bom"
)

// The limits of one import.
const (
	MaxBytes   = 8 << 20
	MaxEntries = 20_000
)

// Every briefing starts with the constraints, so one file's headings may make only so many.
const (
	maxConstraints     = 15
	maxConstraintBytes = 2000
)

// Entry is one that a file holds.
type Entry struct {
	// Place is the file and the line.
	Place  string `json:"place"`
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Pinned bool   `json:"pinned"`
	// Paths are the folders and patterns that it is limited to, from the project's top. Text names them too.
	Paths []string `json:"-"`
}

// Skip is a file or an entry that is not imported. Reason follows the word "as".
type Skip struct {
	Place  string `json:"place"`
	Reason string `json:"reason"`
}

// Found is all that some files hold.
type Found struct {
	Entries []Entry
	LeftOut []Skip
	// Warnings are whole sentences.
	Warnings []string
}

var (
	markdownEndings = []string{".md", ".markdown", ".mdx", ".mdc"}
	indexName       = regexp.MustCompile(`(?i)^(?:readme|_?index|toc)\.|\btemplate\b`)
	errTooLarge     = problem.Errorf("an import may have %d MiB and %d entries", MaxBytes>>20, MaxEntries).WithRemedy("Import it in parts")
)

// Read reads files, the Markdown and JSON Lines files below folders, and standard input for "-".
// kind, unless it is empty, replaces the kinds that Markdown suggests.
func Read(paths []string, kind string, private PrivateRule) (Found, error) {
	found, size := Found{LeftOut: []Skip{}}, 0
	for _, path := range paths {
		names, err := found.filesAt(path)
		if err != nil {
			return found, err
		}
		var pages []*page
		for _, name := range names {
			text, err := ReadText(name)
			if size += len(text); err == nil && size > MaxBytes {
				err = errTooLarge
			}
			if err == nil && isExport(name, text) {
				var entries []Entry
				entries, err = readExport(name, text, cmp.Or(kind, plainKind))
				found.Entries = append(found.Entries, entries...)
			} else if err == nil {
				var open OpenText
				open, err = private.apply(text)
				pages = append(pages, parsePage(name, open))
			}
			if err != nil {
				return found, err
			}
		}
		found.addPages(pages, kind)
		if len(found.Entries) > MaxEntries {
			return found, errTooLarge
		}
	}
	return found, nil
}

func (f *Found) addPages(pages []*page, kind string) {
	records, others := map[string]int{}, map[string]int{}
	for _, p := range pages {
		if p.isRecord() {
			records[filepath.Dir(p.name)]++
		} else {
			others[filepath.Dir(p.name)]++
		}
	}
	for _, p := range pages {
		// What lies among decision records is their index and their template.
		dir := filepath.Dir(p.name)
		isAmongRecords := records[dir] > others[dir] || records[dir] > 0 && indexName.MatchString(filepath.Base(p.name))
		entries := p.entries(isAmongRecords)
		if f.LeftOut = append(f.LeftOut, p.leftOut...); len(entries)+len(p.leftOut) == 0 {
			f.LeftOut = append(f.LeftOut, Skip{p.name, "it holds no entry"})
		}
		if kind == "" && p.exported == nil {
			f.limitConstraints(p.name, entries)
		}
		for _, entry := range entries {
			entry.Kind = cmp.Or(kind, entry.Kind)
			f.Entries = append(f.Entries, entry)
		}
	}
}

func (f *Found) limitConstraints(name string, entries []Entry) {
	var constraints []*Entry
	size := 0
	for i, entry := range entries {
		if entry.Kind == "constraint" {
			constraints, size = append(constraints, &entries[i]), size+len(entry.Text)
		}
	}
	if len(constraints) <= maxConstraints && size <= maxConstraintBytes {
		return
	}
	for _, entry := range constraints {
		entry.Kind = plainKind
	}
	f.Warnings = append(f.Warnings, name+" has more rules than a briefing can spare room for, so they are notes and not constraints. "+
		"Use 'pcgen memory pin' on those that every conversation needs.")
}

// isSpecial is true for a pipe, a socket or a device, which may never end.
func isSpecial(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.Mode().IsRegular()
}

func (f *Found) filesAt(path string) (names []string, err error) {
	if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // reading it gives the error
	}
	// The separator has a link to a folder followed.
	top := filepath.Clean(path) + string(filepath.Separator)
	err = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		ending := strings.ToLower(filepath.Ext(name))
		switch {
		case err != nil || name == top:
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir() || strings.HasPrefix(entry.Name(), "."):
		case ending != ".jsonl" && !slices.Contains(markdownEndings, ending):
		case isSpecial(name):
			f.LeftOut = append(f.LeftOut, Skip{name, "it is not a regular file"})
		case ending == ".jsonl" && !startsAsExport(name):
			f.LeftOut = append(f.LeftOut, Skip{name, "it is no export"})
		default:
			names = append(names, name)
		}
		return nil
	})
	if err == nil && names == nil {
		err = problem.Errorf("%s holds no Markdown file and no export", path).WithRemedy("Name the files that you mean")
	}
	return names, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText reads UTF-8, or UTF-16 with its byte order mark, and gives every line one ending.
func ReadText(name string) (string, error) {
	file := os.Stdin
	if name != "-" {
		if isSpecial(name) {
			return "", problem.Errorf("%s is not a regular file", name).WithRemedy(`Name a file, or pipe the text in and give "-" as the path`)
		}
		var err error
		if file, err = os.Open(name); err != nil {
			return "", problem.From(err).WithRemedy("Check the path")
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(bom.Reader(file), MaxBytes+1))
	if err != nil {
		return "", err
	} else if len(data) > MaxBytes {
		return "", problem.Errorf("%s: %w", name, errTooLarge)
	}
	text := lineEnds.Replace(string(data))
	if at := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 }); at >= 0 && (!utf8.ValidString(text) || strings.Contains(text, "\x00")) {
		return "", faultAt(name, lineAt(text, at), errors.New("this is not UTF-8 text")).WithRemedy("Save the file as UTF-8")
	}
	return text, nil
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

func placeOf(name string, line int) string { return fmt.Sprintf("%s:%d", name, line) }

func faultAt(name string, line int, cause error) *problem.Error {
	return problem.Errorf("%s: %w", placeOf(name, line), cause)
}
