package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v4"

	"pcgen/internal/manifest"
	"pcgen/openapi"
)

func init() {
	scriptCommands["tree"] = tree
	scriptCommands["repeat"] = repeat
	scriptCommands["renumbered"] = renumbered
}

// renumbered writes the embedded contract as JSON, under another version number: renumbered FILE VERSION
func renumbered(ts *testscript.TestScript, _ bool, args []string) {
	var document map[string]any
	ts.Check(yaml.Unmarshal(openapi.Contract, &document))
	document["info"] = map[string]string{"title": "PowerContext API", "version": args[1]}
	data, err := json.Marshal(document)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o600))
}

// tree prints the mode, name and digest or link target of all that lies in a folder: tree [-times] DIR
func tree(ts *testscript.TestScript, _ bool, args []string) {
	root := ts.MkAbs(args[len(args)-1])
	ts.Check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		ts.Check(err)
		what, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			what = manifest.Hash([]byte(ts.ReadFile(path)))
		}
		if args[0] == "-times" {
			what += " " + info.ModTime().String()
		}
		_, err = fmt.Fprintln(ts.Stdout(), info.Mode(), "."+filepath.ToSlash(strings.TrimPrefix(path, root)), what)
		return err
	}))
}

// repeat writes a file that holds one text many times: repeat FILE TEXT COUNT
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[2])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(args[1], count)), 0o600))
}
