// Package relay carries an event from "pcgen hook" to the "pcgen mcp" of the same host and folder, and the answer back.
// It uses a Unix socket in a folder that only the user can enter.
package relay

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"pcgen/internal/system/owner"
)

// ErrNobody is for a host that runs no "pcgen mcp" in the folder.
var ErrNobody = errors.New("no pcgen mcp listens")

type reply struct {
	Answer json.RawMessage `json:"answer"`
	Error  string          `json:"error"`
}

func digest(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", parts)))
}

// prefix starts the names of the sockets for one host's process and project. Containers can share a home, and repeat the ids.
func prefix(host int, project string) string {
	container, _ := os.Readlink("/proc/self/ns/pid") // only Linux has them
	return digest(container, host, project) + "-"
}

// inside runs work in a folder, since a socket's path may have only about 100 bytes. Nothing else may be running.
func inside(folder string, work func() error) error {
	before, err := os.Getwd()
	if err == nil {
		err = os.Chdir(folder)
	}
	if err != nil {
		return err
	}
	return errors.Join(work(), os.Chdir(before))
}

func connect(name string) (*net.UnixConn, error) {
	return net.DialUnix("unix", nil, &net.UnixAddr{Name: name})
}

// Listener hears the hooks of this process's parent.
type Listener struct {
	socket *net.UnixListener
	path   string
}

// Listen makes a socket in the folder. Hooks that come before Serve wait for it.
func Listen(folder, project string) (*Listener, error) {
	if err := owner.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	machine, _ := os.Hostname()
	suffix := "-" + digest(machine)
	name := fmt.Sprint(prefix(os.Getppid(), project), time.Now().UnixNano(), suffix)
	l := &Listener{path: filepath.Join(folder, name)}
	err := inside(folder, func() (err error) {
		removeDead(suffix)
		l.socket, err = net.ListenUnix("unix", &net.UnixAddr{Name: name})
		return err
	})
	if err != nil {
		return nil, err
	}
	l.socket.SetUnlinkOnClose(false) // it knows only the short name
	owner.Inherit(l.path)
	return l, nil
}

// removeDead removes what killed processes have left. A socket that is new, or another machine's, may only seem dead.
func removeDead(suffix string) {
	files, _ := os.ReadDir(".")
	for _, file := range files {
		if info, err := file.Info(); err != nil || time.Since(info.ModTime()) < time.Minute || !strings.HasSuffix(file.Name(), suffix) {
			continue
		}
		if connection, err := connect(file.Name()); err == nil {
			connection.Close()
		} else {
			_ = os.Remove(file.Name()) // another process may have
		}
	}
}

// Serve answers events, several at a time, until Close.
func (l *Listener) Serve(answer func(event json.RawMessage) (json.RawMessage, error)) {
	for {
		connection, err := l.socket.Accept()
		if err != nil {
			l.Close() // or later hooks would wait for nobody
			return
		}
		go func() {
			defer connection.Close()
			var event json.RawMessage
			var r reply
			err := json.NewDecoder(connection).Decode(&event)
			if err == nil {
				r.Answer, err = answer(event)
			}
			if err != nil {
				r.Error = err.Error()
			}
			_ = json.NewEncoder(connection).Encode(r) // the hook may have been killed
		}()
	}
}

// Close removes the socket.
func (l *Listener) Close() {
	l.socket.Close()
	_ = os.Remove(l.path) // then a later Listen does
}

// dial finds the nearest process above this one that has a listener. A shell and a wrapper may stand between.
// An editor's host has one for each conversation, and the newest has the newest settings.
func dial(project string) net.Conn {
	files, _ := os.ReadDir(".")
	above := int32(os.Getppid())
	for range 3 {
		start := prefix(int(above), project)
		for _, file := range slices.Backward(files) {
			if !strings.HasPrefix(file.Name(), start) {
				continue
			}
			if connection, err := connect(file.Name()); err == nil {
				return connection
			}
		}
		above, _ = (&process.Process{Pid: above}).Ppid()
	}
	return nil
}

// Ask gives the answer to an event. The host ends a hook that waits too long.
func Ask(folder, project string, event any) (json.RawMessage, error) {
	var connection net.Conn
	_ = inside(folder, func() error { connection = dial(project); return nil }) // nobody listens in a missing folder
	if connection == nil {
		return nil, ErrNobody
	}
	defer connection.Close()
	var r reply
	err := json.NewEncoder(connection).Encode(event)
	if err == nil {
		err = json.NewDecoder(connection).Decode(&r)
	}
	if err != nil {
		return nil, fmt.Errorf("pcgen's MCP server ended before it answered: %w", err)
	} else if r.Error != "" {
		return nil, errors.New(r.Error)
	}
	return r.Answer, nil
}
