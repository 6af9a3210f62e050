package relay

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Listen and Ask change the working folder for a moment, so these tests take turns.

func listening(t *testing.T, folder, project, name string) *Listener {
	t.Helper()
	l, err := Listen(folder, project)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	go l.Serve(func(event json.RawMessage) (json.RawMessage, error) {
		if string(event) == `"fail"` {
			return nil, errors.New("it names no session")
		}
		return json.Marshal(name + " heard " + string(event))
	})
	return l
}

// killed leaves a socket for /shop that nobody listens to.
func killed(t *testing.T, folder string) string {
	t.Helper()
	l, err := Listen(folder, "/shop")
	if err != nil {
		t.Fatal(err)
	}
	l.socket.Close()
	return l.path
}

func expect(t *testing.T, folder, project string, event any, want string) {
	t.Helper()
	answer, err := Ask(folder, project, event)
	got := strings.Trim(string(answer), `"`)
	if err != nil {
		got = err.Error()
	}
	if got != want {
		t.Errorf("the event %v in %s gives %q, want %q", event, project, got, want)
	}
}

func TestTheNewestLiveListenerOfTheProjectAnswers(t *testing.T) {
	folder := filepath.Join(t.TempDir(), strings.Repeat("long ", 40)+"folder")
	before, _ := os.Getwd()
	expect(t, folder, "/shop", 1, ErrNobody.Error())
	listening(t, folder, "/shop", "older")
	newer := listening(t, folder, "/shop", "newer")
	listening(t, folder, "/blog", "other")
	killed(t, folder)
	expect(t, folder, "/shop", 2, "newer heard 2")
	expect(t, folder, "/shop", "fail", "it names no session")
	newer.Close()
	expect(t, folder, "/shop", 3, "older heard 3")
	expect(t, folder, "/blog", 4, "other heard 4")
	expect(t, folder, "/wiki", 5, ErrNobody.Error())
	if after, _ := os.Getwd(); after != before {
		t.Errorf("the working folder is now %s", after)
	}
	if info, _ := os.Stat(folder); info.Mode().Perm() != 0o700 {
		t.Errorf("the folder's mode is %v", info.Mode())
	}
}

func TestAnotherHostsListenerIsNotAsked(t *testing.T) {
	folder := t.TempDir()
	l := listening(t, folder, "/shop", "other")
	if err := os.Rename(l.path, filepath.Join(folder, prefix(os.Getpid(), "/shop")+"1")); err != nil {
		t.Fatal(err)
	}
	expect(t, folder, "/shop", 1, ErrNobody.Error())
}

func TestOnlySocketsThatAreSurelyDeadAreRemoved(t *testing.T) {
	folder := t.TempDir()
	live, dead, young := listening(t, folder, "/shop", "live").path, killed(t, folder), killed(t, folder)
	foreign := filepath.Join(folder, "1-2-"+digest("another machine"))
	yesterday := time.Now().AddDate(0, 0, -1)
	err := os.Rename(killed(t, folder), foreign)
	for _, path := range []string{live, dead, foreign} {
		err = errors.Join(err, os.Chtimes(path, yesterday, yesterday))
	}
	if err != nil {
		t.Fatal(err)
	}
	listening(t, folder, "/blog", "next")
	for path, stays := range map[string]bool{live: true, dead: false, young: true, foreign: true} {
		if _, err := os.Lstat(path); (err == nil) != stays {
			t.Errorf("%s should stay: %v, but Lstat gives %v", filepath.Base(path), stays, err)
		}
	}
}
