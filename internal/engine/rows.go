package engine

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// pageBytes is about the most that the script is given of a file or a database at once.
const pageBytes = 1 << 20

type foundFile struct {
	Path    string `json:"path"`
	MtimeMs int64  `json:"mtimeMs"`
}

// findFiles gives the regular files with a suffix, down to a depth. It follows links, and passes over what it cannot read.
func findFiles(in struct {
	Folder, Suffix string
	Depth          int
},
) ([]foundFile, error) {
	found := []foundFile{}
	var walk func(folder string, depth int)
	walk = func(folder string, depth int) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			switch info, err := os.Stat(path); {
			case err != nil:
			case info.IsDir() && depth > 1:
				walk(path, depth-1)
			case info.Mode().IsRegular() && strings.HasSuffix(path, in.Suffix):
				found = append(found, foundFile{path, info.ModTime().UnixMilli()})
			}
		}
	}
	walk(in.Folder, in.Depth)
	return found, nil
}

// pick chooses the lines that hold all of With and none of Without, and of each the Fields, which are dotted paths.
type pick struct{ With, Without, Fields []string }

func (p pick) matches(line []byte) bool {
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	return !slices.ContainsFunc(p.With, func(text string) bool { return !has(text) }) && !slices.ContainsFunc(p.Without, has)
}

// project gives an object with only those fields, or nil for anything that is no object.
func project(object []byte, fields []string) json.RawMessage {
	var all map[string]json.RawMessage
	if json.Unmarshal(object, &all) != nil || all == nil {
		return nil
	}
	kept, inner := map[string]json.RawMessage{}, map[string][]string{}
	for _, field := range fields {
		if name, rest, isPath := strings.Cut(field, "."); isPath {
			inner[name] = append(inner[name], rest)
		} else if all[name] != nil {
			kept[name] = all[name]
		}
	}
	for name, rest := range inner {
		kept[name] = project(all[name], rest)
	}
	text, _ := json.Marshal(kept) // its parts were just read as JSON
	return text
}

type pickCall struct {
	Path  string
	From  int64
	Picks []pick
	// Limit is the most rows, or 0.
	Limit int
}

type pickedRows struct {
	Rows []json.RawMessage `json:"rows"`
	// Next is where the next page starts, and 0 after the last.
	Next int64 `json:"next"`
	// Damaged counts the chosen lines that are not JSON, or too long.
	Damaged int `json:"damaged"`
}

// pickRows reads a page of a file of JSON lines. A transcript is mostly tools' output, which the engine is too slow and too small for.
func pickRows(in pickCall) (page pickedRows, err error) {
	page.Rows = []json.RawMessage{}
	file, err := os.Open(in.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return page, nil
	} else if err != nil {
		return page, err
	}
	defer file.Close()
	if _, err := file.Seek(in.From, io.SeekStart); err != nil {
		return page, err
	}
	var line []byte
	for lines, at, size := bufio.NewReaderSize(file, 64<<10), in.From, 0; ; {
		part, err := lines.ReadSlice('\n')
		if at += int64(len(part)); len(line) <= maxRowBytes {
			line = append(line, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil && !errors.Is(err, io.EOF) {
			return page, err
		}
		if chosen := slices.IndexFunc(in.Picks, func(p pick) bool { return p.matches(line) }); chosen >= 0 {
			if row := project(bytes.TrimPrefix(line, []byte("\uFEFF")), in.Picks[chosen].Fields); row != nil {
				page.Rows, size = append(page.Rows, row), size+len(row)
			} else {
				page.Damaged++
			}
		}
		if line = line[:0]; err != nil {
			return page, nil
		} else if size >= pageBytes || in.Limit > 0 && len(page.Rows) == in.Limit {
			page.Next = at
			return page, nil
		}
	}
}
