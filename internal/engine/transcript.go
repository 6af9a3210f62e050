package engine

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"slices"
)

// maxRowBytes keeps a row with pictures in it within the engine's memory.
const maxRowBytes = 8 << 20

// fileSize is 0 for a file that a host has yet to make.
func fileSize(path string) (int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, unlessMissing(err)
	}
	return info.Size(), nil
}

// firstRow is "" for a file that a host has yet to make.
func firstRow(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", unlessMissing(err)
	}
	defer file.Close()
	row, _ := bufio.NewReader(io.LimitReader(file, maxRowBytes)).ReadString('\n') // a part of one is no JSON
	return row, nil
}

type rowsCall struct {
	Path  string
	From  int64
	Texts []string
}

// rowsWith gives the whole lines after an offset that hold all the texts.
func rowsWith(in rowsCall) ([]string, error) {
	rows := []string{}
	file, err := os.Open(in.Path)
	if err != nil {
		return rows, unlessMissing(err)
	}
	defer file.Close()
	if _, err := file.Seek(in.From, io.SeekStart); err != nil {
		return nil, err
	}
	added, err := io.ReadAll(file)
	for line := range bytes.Lines(added) {
		lacks := func(text string) bool { return !bytes.Contains(line, []byte(text)) }
		if len(line) <= maxRowBytes && bytes.HasSuffix(line, []byte("\n")) && !slices.ContainsFunc(in.Texts, lacks) {
			rows = append(rows, string(line))
		}
	}
	return rows, err
}
