package jsonc

import (
	"unicode/utf8"

	"pcgen/internal/system/bom"
)

// Cursor turns offsets into lines and columns as an editor shows them: from 1, and in characters.
type Cursor struct {
	data                 []byte
	offset, line, column int
}

// NewCursor starts at the first character of data.
func NewCursor(data []byte) *Cursor {
	mark, _ := bom.Cut(data)
	return &Cursor{data: data, offset: len(mark), line: 1, column: 1}
}

// At moves forward to an offset. It never moves back, so placing every value of a file reads the file once.
func (c *Cursor) At(offset int) (line, column int) {
	for end := min(offset, len(c.data)); c.offset < end; c.offset++ {
		if c.data[c.offset] == '\n' {
			c.line, c.column = c.line+1, 1
		} else if utf8.RuneStart(c.data[c.offset]) {
			c.column++
		}
	}
	return c.line, c.column
}
