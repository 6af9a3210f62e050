//go:build unix

package main

import (
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"pcgen/internal/releasetest"
)

// TestReleasedHomes runs the scripts of testdata/released in the home that each release made.
func TestReleasedHomes(t *testing.T) {
	releasetest.Each(t, func(t *testing.T, release releasetest.Release) {
		params := scriptsIn(t, "released")
		emptyHome := params.Setup
		params.Setup = func(env *testscript.Env) error {
			err := emptyHome(env)
			release.Unpack(env.T().(testing.TB), env.Getenv("HOME"))
			return err
		}
		testscript.Run(t, params)
	})
}

func TestWhatWasReleasedStillWorks(t *testing.T) {
	program, err := exec.LookPath("pcgen")
	if err != nil {
		t.Fatal(err)
	}
	releasetest.Each(t, func(t *testing.T, release releasetest.Release) {
		release.Check(t, "commands", release.Commands(t, program))
		release.Check(t, "go-api", releasetest.GoAPI(t, releasetest.Root()))
		release.Check(t, "ids", releasetest.DocumentedIDs(t, releasetest.Root()))
	})
}
