package intake

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/system/bom"
	"pcgen/internal/system/jsonc"
)

// The export's format. Its first line is a Header, and each further line an entry.
// Version 2 added paths, which a reader of version 1 would drop.
const (
	Format  = "pcgen-memory"
	Version = 2
)

// These start the lines below an entry in a Markdown export. The lines of its text are indented with spaces.
const (
	WhenMark = "\t- When: "
	PathMark = "\t- Only in: "
)

// ExtractedKinds are those that the Server's model gives the entries that it extracts.
var ExtractedKinds = []string{"preference", "fact"}

// Header starts an export.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// exportValue is a line of an export, or all that "export --json" or "list --json" prints.
type exportValue struct {
	Header
	Kind, State string
	Text        *string
	When, Paths texts
	Pinned      bool
	Entries     []exportValue
}

// texts is a list of texts, or one alone.
type texts []string

func (t *texts) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(t))
}

func isExport(name, text string) bool {
	ending := strings.ToLower(filepath.Ext(name))
	return slices.Contains([]string{".jsonl", ".ndjson", ".json"}, ending) ||
		!slices.Contains(markdownEndings, ending) && strings.HasPrefix(strings.TrimSpace(text), "{")
}

// startsAsExport tells an export from the logs and data sets that a folder may also hold.
func startsAsExport(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return true // reading it gives the error
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(bom.Reader(file), 1024))
	return strings.Contains(string(start), `"`+Format+`"`)
}

func decode(text string) (value *exportValue, err error) {
	tree, err := jsonc.Parse([]byte(text))
	if err != nil || tree.Value == nil {
		return nil, err
	}
	tree.Standardize()
	if json.Unmarshal(tree.Pack(), &value) != nil || value == nil {
		return nil, errors.New(`an entry is an object like {"kind": "decision", "text": "…", "pinned": false}`)
	}
	return value, nil
}

func readExport(name, text, defaultKind string) (entries []Entry, err error) {
	parts := strings.Split(text, "\n")
	if whole, _ := decode(text); whole != nil {
		parts = []string{text}
	}
	for i, part := range parts {
		value, err := decode(strings.TrimSuffix(strings.TrimSpace(part), ","))
		if syntax, ok := errors.AsType[*jsonc.Error](err); ok {
			err = syntax.Cause
		}
		switch {
		case err != nil:
			return nil, faultAt(name, i+1, err).WithRemedy("Mend that line, or export again. Nothing was imported")
		case value == nil:
			continue
		case value.Version > Version:
			return nil, faultAt(name, i+1, fmt.Errorf("this export has format %d, and this pcgen reads format %d", value.Version, Version)).WithRemedy("Upgrade pcgen")
		case value.Format == "" && value.Entries == nil:
			value.Entries = []exportValue{*value}
		}
		for _, one := range value.Entries {
			if one.Text == nil {
				return nil, faultAt(name, i+1, errors.New(`an entry has no "text"`)).WithRemedy("Mend that line, or export again. Nothing was imported")
			} else if one.State != "forgotten" {
				entries = append(entries, Entry{
					Place: placeOf(name, i+1), Kind: cmp.Or(one.Kind, defaultKind), Text: *one.Text, Pinned: one.Pinned,
					When: strings.Join(one.When, ", "), Paths: one.Paths,
				})
			}
		}
	}
	return entries, nil
}

// readMarkdownExport reads what "export --format markdown" printed, and gives nil for any other text. An entry's text
// is not Markdown there, so it is taken as it stands.
func readMarkdownExport(name, text string) (entries []Entry) {
	lines, kind := strings.Split(text, "\n"), ""
	if strings.TrimSpace(lines[0]) != "# Project memory" {
		return nil
	}
	// The last is how an earlier pcgen prints the end of an entry's fields.
	isSure := strings.Contains(text, "\n"+WhenMark) || strings.Contains(text, "\n"+PathMark) || strings.Contains(text, "\n  pcgen1_")
	for i, line := range lines[1:] {
		heading, isHeading := strings.CutPrefix(strings.TrimRight(line, " \t"), "## ")
		switch last := len(entries) - 1; {
		// An export starts with one of pcgen's own kinds. A person would write "## Decisions".
		case isHeading && (isSure || kindHeadings[heading] != nil || slices.Contains(ExtractedKinds, heading) || kind != "" && heading == strings.ToLower(heading)):
			kind = heading
		case strings.HasPrefix(line, "- ") && kind != "":
			text, isPinned := strings.CutPrefix(line[2:], PinMark)
			entries = append(entries, Entry{Place: placeOf(name, i+2), Kind: kind, Text: text, Pinned: isPinned})
		case strings.HasPrefix(line, "  ") && last >= 0:
			entries[last].Text += "\n" + line[2:]
		case strings.HasPrefix(line, WhenMark) && last >= 0:
			entries[last].When = line[len(WhenMark):]
		case strings.HasPrefix(line, PathMark) && last >= 0:
			entries[last].Paths = append(entries[last].Paths, line[len(PathMark):])
		case strings.TrimSpace(line) != "":
			return nil
		case last >= 0:
			entries[last].Text += "\n" // an editor has trimmed this line
		}
	}
	for i := range entries {
		entries[i].Text = strings.TrimSpace(entries[i].Text)
	}
	return entries
}
