// Package intake finds entries in files: pcgen's own export, Markdown, decision records and Claude Code's memory.
package intake

import (
	"cmp"
	stdcontext "context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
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

// maxConstraintBytes is what a briefing holds of constraints by default. The newest are kept, so a file whose headings
// made more would push out every rule that a person has saved.
const maxConstraintBytes = 8000

// Entry is one that a file holds.
type Entry struct {
	// Place is the file and the line.
	Place  string `json:"place"`
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Pinned bool   `json:"pinned"`
	When   string `json:"when,omitempty"`
	// Paths are the folders and patterns that it is limited to, from the project's top.
	Paths []string `json:"paths,omitempty"`
	// Source is that of an entry which comes from another Scope.
	Source string `json:"source,omitempty"`
	// Earlier are the texts under which an earlier pcgen, which knew no paths, may have saved it.
	Earlier []string `json:"-"`
	// IsFeedback marks a note of Claude Code's that may be about the person or about the project.
	IsFeedback bool `json:"-"`
	// File is empty for an entry of an export or of standard input, which nothing follows.
	File string `json:"-"`
}

// Skip is a file or an entry that is not imported. Reason follows the word "as".
type Skip struct {
	Place  string `json:"place"`
	Reason string `json:"reason"`
}

// Found is all that some files hold.
type Found struct {
	Entries []Entry
	// AboutUser are Claude Code's notes about the person, which are never the project's.
	AboutUser []Entry
	LeftOut   []Skip
	// Files are those that entries can follow, and Folders those that were named, with the paths that are gone.
	Files, Folders []string
	// PassedOver are the files in those folders that count only when they are named.
	PassedOver []Skip
	// Bytes is the size of all that was read.
	Bytes int
	// Warnings are whole sentences.
	Warnings []string
}

var (
	markdownEndings = []string{".md", ".markdown", ".mdx", ".mdc"}
	indexName       = pattern(`(?i)^(?:readme|_?index|toc)\.|\btemplate\b`)
	errTooLarge     = problem.Errorf("an import may have %d MiB and %d entries", MaxBytes>>20, MaxEntries).WithRemedy("Import it in parts")
)

// Read reads files, the instruction files and decision records below folders, and standard input for "-".
// kind, unless it is empty, replaces the kinds that Markdown suggests.
func Read(ctx stdcontext.Context, paths []string, kind string, private PrivateRule) (found Found, err error) {
	found.LeftOut = []Skip{}
	for _, path := range paths {
		names := []string{path}
		if info, statErr := os.Stat(path); path != "-" && statErr == nil && info.IsDir() {
			found.Folders = append(found.Folders, path)
			names, err = found.filesIn(ctx, path)
		} else if isDeleted(ctx, path) {
			found.Folders, names = append(found.Folders, path), nil
		}
		if err == nil {
			err = found.addFiles(names, kind, private)
		}
		if err != nil {
			return found, err
		}
	}
	// A file may be named beside its folder.
	found.PassedOver = slices.DeleteFunc(found.PassedOver, func(skip Skip) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return filepath.Clean(path) == skip.Place })
	})
	return found, nil
}

func (f *Found) addFiles(names []string, kind string, private PrivateRule) error {
	var pages []*page
	for _, name := range names {
		text, err := ReadText(name)
		if f.Bytes += len(text); err == nil && f.Bytes > MaxBytes {
			err = errTooLarge
		}
		if err == nil && isExport(name, text) {
			var entries []Entry
			entries, err = readExport(name, text, cmp.Or(kind, plainKind))
			f.Entries = append(f.Entries, entries...)
		} else if err == nil {
			var open OpenText
			open, err = private.apply(text)
			pages = append(pages, parsePage(name, open))
		}
		if err != nil {
			return err
		}
	}
	if f.addPages(pages, kind); len(f.Entries) > MaxEntries {
		return errTooLarge
	}
	return nil
}

// EntriesIn gives what a file would hold with this text.
func EntriesIn(name, text string, private PrivateRule) ([]Entry, error) {
	open, err := private.apply(text)
	return parsePage(name, open).entries(false), err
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
		isAmongRecords := records[dir] > others[dir] || records[dir] > 0 && indexName().MatchString(filepath.Base(p.name))
		entries := p.entries(isAmongRecords)
		f.AboutUser = append(f.AboutUser, p.aboutUser...)
		if f.LeftOut = append(f.LeftOut, p.leftOut...); len(entries)+len(p.leftOut)+len(p.aboutUser) == 0 {
			f.LeftOut = append(f.LeftOut, Skip{p.name, "it holds no entry"})
		}
		if kind == "" && p.exported == nil {
			f.limitConstraints(p.name, entries)
		}
		file := ""
		if p.exported == nil && p.name != "-" {
			file, f.Files = p.name, append(f.Files, p.name)
		}
		for _, entry := range entries {
			entry.Kind, entry.File = cmp.Or(kind, entry.Kind), file
			f.Entries = append(f.Entries, entry)
		}
	}
}

func (f *Found) limitConstraints(name string, entries []Entry) {
	var constraints []*Entry
	size := 0
	for i, entry := range entries {
		if entry.Kind == "constraint" {
			constraints, size = append(constraints, &entries[i]), size+len("- [constraint] \n")+len(entry.Text)
		}
	}
	if size <= maxConstraintBytes {
		return
	}
	for _, entry := range constraints {
		entry.Kind = plainKind
	}
	f.Warnings = append(f.Warnings, name+" has more rules than a briefing holds, so they are notes and not constraints. "+
		"Use 'pcgen memory pin' on those that every conversation needs.")
}

// isSpecial is true for a pipe, a socket or a device, which may never end.
func isSpecial(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.Mode().IsRegular()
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
	return Decode(name, file)
}

// Decode is ReadText for a file that is open.
func Decode(name string, file io.Reader) (string, error) {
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
