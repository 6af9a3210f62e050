package main

import (
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"
)

// contract copies the contract of a golden case: contract CASE FILE
func init() {
	cases, _ := filepath.Abs(filepath.Join("..", "..", "goldenfiles"))
	scriptCommands["contract"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(ts.ReadFile(filepath.Join(cases, args[0], "contract.yaml"))), 0o644))
	}
}
