// Package jsonc is pcgen's one reader of JSON as people write it: with a BOM, comments or trailing commas.
package jsonc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tailscale/hujson"

	"pcgen/internal/system/bom"
)

// The causes of an Error.
var (
	ErrSyntax        = errors.New("not valid JSON")
	ErrUnfinished    = errors.New("not valid JSON: the file ends before a bracket, string or comment is closed")
	ErrTooLarge      = fmt.Errorf("the file is larger than %d MiB", MaxBytes>>20)
	ErrTooDeep       = fmt.Errorf("values are nested more than %d levels deep", MaxDepth)
	ErrTooManyValues = fmt.Errorf("the document has more than %d values", MaxValues)
)

// Error is a cause and its place. It never quotes the file, which may hold a key.
type Error struct {
	Line, Column int
	Cause        error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Cause) }

func (e *Error) Unwrap() error { return e.Cause }

func errorAt(data []byte, offset int, cause error) error {
	line, column := NewCursor(data).At(offset)
	return &Error{line, column, cause}
}

// Parse gives a syntax tree whose offsets are those of data, or an *Error. The tree shares no memory with data.
// Its Value is nil when data holds nothing but white space and comments.
func Parse(data []byte) (hujson.Value, error) {
	if offset, err := checkLimits(data); err != nil {
		return hujson.Value{}, errorAt(data, offset, err)
	}
	// Spaces keep the offsets, and the line break ends a comment on the last line.
	mark, rest := bom.Cut(data)
	text := slices.Concat(bytes.Repeat([]byte(" "), len(mark)), rest, []byte("\n"))
	root, err := hujson.Parse(text)
	switch {
	case err == nil:
		return root, nil
	case root.StartOffset == len(text):
		return hujson.Value{}, nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return hujson.Value{}, errorAt(data, len(bytes.TrimRight(data, " \t\r\n")), ErrUnfinished)
	}
	return hujson.Value{}, errorAt(data, offsetOf(err, data), ErrSyntax)
}

// offsetOf finds the place of a hujson error, which has it only in its text, with the column in bytes.
func offsetOf(err error, data []byte) (offset int) {
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	for range line - 1 {
		offset += bytes.IndexByte(data[offset:], '\n') + 1
	}
	return offset + column - 1
}
