package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/Masterminds/semver/v3"
)

func TestTheVersionIsTheChangelogsTopSection(t *testing.T) {
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	top := string(regexp.MustCompile(`(?m)^## +(\S*)`).FindSubmatch(changelog)[1])
	if _, err := semver.StrictNewVersion(top); err != nil {
		t.Errorf("the changelog's top heading starts with %q, and must start with a version such as 1.2.3", top)
	}
	var printed strings.Builder
	root := new(program).rootCommand(&printed)
	root.SetArgs([]string{"--version"})
	if err := root.Execute(); err != nil || printed.String() != "pcgen version "+top+"\n" {
		t.Errorf("--version prints %q, and the changelog's top section is %s: %v", &printed, top, err)
	}
}
