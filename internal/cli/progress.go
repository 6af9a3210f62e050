package cli

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"pcgen/internal/system/safetext"
)

// IsTerminal tells whether a person is likely to be at the other end.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Progress is a bar that is drawn only on a terminal.
type Progress struct {
	file        *os.File
	label       string
	done, total int
}

// NewProgress draws an empty bar.
func NewProgress(file *os.File, label string, total int) *Progress {
	p := &Progress{label: label, total: total}
	if total > 0 && IsTerminal(file) {
		p.file = file
	}
	p.Add(0)
	return p
}

// Add moves the bar on.
func (p *Progress) Add(count int) {
	const width = 30
	if p.done += count; p.file != nil {
		fmt.Fprintf(p.file, "\r%s [%-*s] %d of %d", p.label, width, strings.Repeat("#", width*p.done/p.total), p.done, p.total)
	}
}

// End clears the bar's line.
func (p *Progress) End() { overwrite(p.file, "") }

func overwrite(terminal *os.File, line string) {
	if terminal != nil {
		fmt.Fprintf(terminal, "\r\x1b[K%s", line)
	}
}

// Ticker shows the last line that was written to it, and only on a terminal.
type Ticker struct{ file *os.File }

// NewTicker draws nothing yet.
func NewTicker(file *os.File) Ticker {
	if !IsTerminal(file) {
		return Ticker{}
	}
	return Ticker{file}
}

func (t Ticker) Write(data []byte) (int, error) {
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	overwrite(t.file, fmt.Sprintf("  %.70s", safetext.Line(strings.TrimSpace(lines[len(lines)-1]))))
	return len(data), nil
}

// End clears the line.
func (t Ticker) End() { overwrite(t.file, "") }
