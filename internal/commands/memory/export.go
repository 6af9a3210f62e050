package memory

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory/intake"
)

// Exported is the result of export: the entries in force, the oldest first, so that an import keeps their order.
type Exported struct {
	intake.Header
	Entries []Entry `json:"entries"`

	asMarkdown bool
}

// Export prints JSON Lines, or Markdown for reading.
func (m Memory) Export(ctx context.Context, asMarkdown bool) (cli.Result, error) {
	entries, err := m.Entries(ctx, "", false)
	if err != nil {
		return nil, err
	}
	m.warnOfUnexported(ctx)
	slices.Reverse(entries)
	version := 1 // which every pcgen reads
	if slices.ContainsFunc(entries, func(e Entry) bool { return len(e.Paths) > 0 }) {
		version = intake.Version
	}
	return Exported{intake.Header{Format: intake.Format, Version: version}, entries, asMarkdown}, nil
}

func (e Exported) Print(w io.Writer) {
	if e.asMarkdown {
		e.printMarkdown(w)
		return
	}
	printLine(w, e.Header)
	for _, entry := range e.Entries {
		printLine(w, entry)
	}
}

func printLine(w io.Writer, value any) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it holds only strings and numbers
	cli.Printf(w, "%s", &line)
}

func (e Exported) printMarkdown(w io.Writer) {
	cli.Printf(w, "# Project memory\n")
	kinds := slices.Clone(Kinds)
	for _, entry := range e.Entries {
		if !slices.Contains(kinds, entry.Kind) {
			kinds = append(kinds, entry.Kind)
		}
	}
	for _, kind := range kinds {
		heading := "\n## " + OneLine(kind, 0) + "\n\n"
		for _, entry := range e.Entries {
			if entry.Kind != kind {
				continue
			}
			pin := ""
			if entry.isPinned() {
				pin = intake.PinMark
			}
			cli.Printf(w, "%s- %s%s\n", heading, pin, strings.ReplaceAll(entry.Text, "\n", "\n  "))
			if entry.When != "" {
				cli.Printf(w, "%s%s\n", intake.WhenMark, entry.When)
			}
			for _, path := range entry.Paths {
				cli.Printf(w, "%s%s\n", intake.PathMark, path)
			}
			heading = ""
		}
	}
}
