package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"pcgen/internal/hosts/opencode"
	"pcgen/internal/manifest"
)

func init() {
	scriptCommands["replay"] = replay
	scriptCommands["standin"] = standIn
}

// replay starts a Server, at $SERVER, that answers /a/b with the file replies/a/b.json and appends each request, with
// any X-Team header, to the file requests. A reply with an error object, or a missing one, is a 404.
// "replay NAME" starts another, at $NAME, whose files lie in the folder NAME.
func replay(ts *testscript.TestScript, _ bool, args []string) {
	name := strings.Join(args, "")
	work := filepath.Join(ts.Getenv("WORK"), name)
	log, err := os.OpenFile(filepath.Join(work, "requests"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	ts.Check(err)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-PowerContext-Request-ID", "r1")
		if r.URL.Path == "/health/live" {
			fmt.Fprint(w, `{"status":"ok"}`)
			return
		}
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(log, "%s %s %s%s\n", r.Method, r.URL.Path, body, r.Header.Get("X-Team"))
		reply, err := os.ReadFile(filepath.Join(work, "replies", strings.TrimSuffix(r.URL.Path, ".json")+".json"))
		if err != nil || strings.HasPrefix(string(reply), `{"error"`) {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(reply)
	}))
	ts.Defer(func() {
		listener.Close()
		log.Close()
	})
	ts.Setenv(cmp.Or(name, "SERVER"), listener.URL)
}

// standIn puts an OpenCode 1.x on the PATH that reports the installed plugin as loaded, and prints a key as the real
// one does. It is for findings about files; loading is proved on the real hosts.
func standIn(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(os.MkdirAll(filepath.Join(ts.Getenv("WORK"), "bin"), 0o755))
	installed, _ := os.ReadFile(filepath.Join(ts.Getenv("HOME"), ".config", "opencode", opencode.PluginDir, manifest.Name))
	m, _ := manifest.Parse(installed)
	script := `#!/bin/sh
[ "$1" = --version ] && { echo "${VERSION:-1.19.5}"; exit; }
echo 'apiKey: hush-hush'; echo 'apiKey: hush-hush' >&2
echo '{"build":"` + m.Build + `","serverUrl":"'$SERVER'"}' >"$PCGEN_STATUS_FILE"
exit ${EXIT:-0}
`
	ts.Check(os.WriteFile(filepath.Join(ts.Getenv("WORK"), "bin", "opencode"), []byte(script), 0o755))
}
