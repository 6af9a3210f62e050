package cli

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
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
func (p *Progress) End() {
	if p.file != nil {
		fmt.Fprint(p.file, "\r\x1b[K")
	}
}
