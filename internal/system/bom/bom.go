// Package bom deals with the byte order mark that some editors put at the start of a file.
package bom

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader gives UTF-8 without the mark. After the mark of UTF-16 it decodes that.
func Reader(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// Cut takes a UTF-8 mark off, and changes no other byte. It is for a file that pcgen edits or that another program
// also reads, where offsets must stay right and UTF-16 must stay an error.
func Cut(data []byte) (mark, text []byte) {
	text = bytes.TrimPrefix(data, []byte("\ufeff"))
	return data[:len(data)-len(text)], text
}
