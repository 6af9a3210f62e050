package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"pcgen/internal/system/platform"

	"pcgen/internal/system/bom"
)

// line is a call in ocAdvisor's format or ours, or a record of another kind.
type line struct {
	TS                                   time.Time
	Record                               string
	Host, SessionID, RootSessionID       string
	Mode, Trigger, Effort, Model         string
	Outcome, ErrorType                   string
	LatencyMs, InputTokens, OutputTokens *float64
}

// maxNumber keeps sums from overflowing. No real latency or token count comes near it.
const maxNumber = 1e10

func (l line) isSound() bool {
	for _, number := range []*float64{l.LatencyMs, l.InputTokens, l.OutputTokens} {
		if number != nil && (*number < 0 || *number > maxNumber) {
			return false
		}
	}
	return !l.TS.IsZero()
}

// Files are the records of all hosts: ocAdvisor's file, which may not exist, and those in pcgen's state folder.
func Files(env platform.Env) ([]string, error) {
	metrics, err := env.Home(".local", "share", "opencode", "ocAdvisor-metrics.jsonl")
	if err != nil {
		return nil, err
	}
	dir, err := env.StateDir()
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, "advisor")
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files := []string{metrics}
	for _, entry := range entries {
		if !entry.IsDir() && filepath.Ext(entry.Name()) == ".jsonl" {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files, nil
}

// maxLine bounds the memory that a damaged file can take.
const maxLine = 1 << 20

// scan passes each sound line to use, and counts the others.
func scan(source io.Reader, reader *bufio.Reader, use func(line)) (damaged int, err error) {
	for reader.Reset(bom.Reader(source)); err == nil; {
		var text []byte
		tooLong := false
		for text, err = reader.ReadSlice('\n'); errors.Is(err, bufio.ErrBufferFull); text, err = reader.ReadSlice('\n') {
			tooLong = true
		}
		text = bytes.TrimSpace(text)
		var l line
		switch {
		case !tooLong && len(text) == 0:
		case tooLong || json.Unmarshal(text, &l) != nil || !l.isSound():
			damaged++
		default:
			use(l)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return damaged, err
}
