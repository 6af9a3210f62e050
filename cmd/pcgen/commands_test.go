package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	scriptCommands["object"] = object
	scriptCommands["replace"] = replace
	scriptCommands["expand"] = expand
}

// object runs pcgen with --json, and holds its output to the promise of that flag: object CODE ARG...
func object(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, slices.Concat([]string{args[0], "pcgen"}, args[1:], []string{"--json"}))
	var got struct {
		OK    *bool
		Error string
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &got))
	if worked := args[0] == "0"; got.OK == nil || *got.OK != worked || (got.Error == "") != worked {
		ts.Fatalf("ok and error do not agree with exit code %s", args[0])
	}
}

// replace edits a file: replace FILE OLD NEW
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s has no %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o600))
}

// expand copies a file with the script's variables filled in: expand FROM TO
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[1])), 0o755))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}
