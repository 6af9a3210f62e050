package jsonc

import (
	"bytes"
	"io"
	"os"
)

// The limits on any file.
const (
	MaxBytes = 8 << 20
	MaxDepth = 100
	// MaxValues counts an object's keys too.
	MaxValues = 1_000_000
)

// checkLimits finds where data passes a limit, without allocating. hujson itself would recurse and allocate without end.
func checkLimits(data []byte) (offset int, err error) {
	if len(data) > MaxBytes {
		return 0, ErrTooLarge
	}
	depth, values, expectsValue := 0, 0, true
	for i := 0; i < len(data); i++ {
		switch c := data[i]; c {
		case ' ', '\t', '\r', '\n':
		case '/':
			i = endOfComment(data, i)
		case ',', ':':
			expectsValue = true
		case '}', ']':
			depth--
		default:
			if expectsValue {
				values++
			}
			if depth > MaxDepth {
				return i, ErrTooDeep
			} else if values > MaxValues {
				return i, ErrTooManyValues
			}
			if expectsValue = c == '{' || c == '['; expectsValue {
				depth++
			} else if c == '"' {
				i = endOfString(data, i)
			}
		}
	}
	return 0, nil
}

// endOfString gives the offset of the closing quote.
func endOfString(data []byte, start int) int {
	i := start + 1
	for ; i < len(data) && data[i] != '"'; i++ {
		if data[i] == '\\' {
			i++
		}
	}
	return i
}

// endOfComment gives the offset of the comment's last byte.
func endOfComment(data []byte, start int) int {
	end := "\n"
	if bytes.HasPrefix(data[start:], []byte("/*")) {
		end = "*/"
	}
	comment, _, _ := bytes.Cut(data[min(start+2, len(data)):], []byte(end))
	return start + 1 + len(comment) + len(end)
}

// ReadFile is os.ReadFile for Parse. Of a file past MaxBytes it reads only enough for Parse to refuse it.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}
