package localserver

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pcgen/internal/cli"
)

// maxTail bounds what is read of a log, which the Server lets grow to 20 MiB.
const maxTail = 4 << 20

// Log is the result of logs.
type Log struct {
	Path  string   `json:"path"`
	Lines []string `json:"lines"`
}

func (l *Log) Print(w io.Writer) {
	for _, line := range l.Lines {
		cli.Printf(w, "%s\n", line)
	}
}

// logPath is the Server's own log, unless it has since failed to start or is of a release that keeps none.
func (s Server) logPath(with settings) string {
	own := filepath.Join(with.dataDir(), "logs", "all.log")
	ownInfo, ownErr := os.Stat(own)
	if start, err := os.Stat(s.startLog()); err == nil && start.Size() > 0 && (ownErr != nil || start.ModTime().After(ownInfo.ModTime())) {
		return s.startLog()
	}
	return own
}

func tail(path string, count int) (lines []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	_, _ = file.Seek(-maxTail, io.SeekEnd) // a shorter file is read from its start
	data, err := io.ReadAll(file)
	lines = strings.Split(strings.TrimRight(string(data), "\n"), "\n")
	return lines[max(0, len(lines)-count):], err
}

// lastLogged is why a start that began at some time has failed.
func (s Server) lastLogged(with settings, since time.Time) string {
	path := s.logPath(with)
	if info, err := os.Stat(path); err != nil || info.ModTime().Before(since) {
		return "it gave no reason"
	}
	lines, _ := tail(path, 200)
	return lastWords(strings.Join(lines, "\n"))
}

// Logs gives the last lines of the Server's log.
func (s Server) Logs(count int) (*Log, error) {
	current, err := s.mustLoad()
	if err != nil {
		return nil, err
	}
	log := &Log{Path: s.logPath(current.Settings)}
	if log.Lines, err = tail(log.Path, count); err != nil {
		return nil, err
	}
	s.tell("From " + log.Path + ":")
	return log, nil
}
