package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var updateManual = flag.Bool("update-manual", false, "rewrite the manual's page of commands")

const commandsPage = "../../docs/reference/commands.md"

// eachCommand visits pcgen's own commands, parents first.
func eachCommand(parent *cobra.Command, visit func(*cobra.Command)) {
	for _, cmd := range parent.Commands() {
		if cmd.Hidden {
			continue
		}
		if visit(cmd); cmd.Name() != "completion" {
			eachCommand(cmd, visit)
		}
	}
}

func TestThePageOfCommandsIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("<!-- Generated from the commands by 'make generate'. Do not edit. -->\n\n# Commands\n\n" +
		"`pcgen COMMAND --help` prints the same. [Scripting](scripting.md) gives the exit codes and the JSON output.\n")
	group := ""
	eachCommand((&program{}).rootCommand(io.Discard), func(cmd *cobra.Command) {
		if cmd.GroupID != "" && cmd.GroupID != group {
			group = cmd.GroupID
			fmt.Fprintf(&page, "\n## %s\n", group)
		}
		if cmd.HasSubCommands() {
			return
		}
		parts := []string{strings.TrimSuffix(cmd.UseLine(), " [flags]"), cmd.Long, strings.TrimRight(cmd.Flags().FlagUsages(), "\n"), "Examples:\n" + cmd.Example}
		help := regexp.MustCompile(`\n{3,}`).ReplaceAllString(strings.Join(parts, "\n\n"), "\n\n")
		fmt.Fprintf(&page, "\n### %s\n\n%s.\n\n```text\n%s\n```\n", cmd.CommandPath(), cmd.Short, help)
	})
	if *updateManual {
		if err := os.WriteFile(commandsPage, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if have, _ := os.ReadFile(commandsPage); string(have) != page.String() {
		t.Errorf("%s is out of date: run 'make generate'", commandsPage)
	}
}

var (
	commandLine = regexp.MustCompile(`(?m)^(?:  |\$ )?pcgen ([^#>|\n]+)`)
	shellWord   = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	codeBlock   = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
)

func mustParse(t *testing.T, place, text string) (count int) {
	t.Helper()
	for _, line := range commandLine.FindAllStringSubmatch(text, -1) {
		cmd, args, err := (&program{}).rootCommand(io.Discard).Find(shellWord.FindAllString(line[1], -1))
		if err == nil {
			err = cmd.ParseFlags(args)
		}
		if err == nil {
			err = cmd.ValidateArgs(cmd.Flags().Args())
		}
		if count++; err != nil {
			t.Errorf("%s: %s: %v", place, line[0], err)
		}
	}
	return count
}

func TestEachCommandHasAnExampleThatParses(t *testing.T) {
	eachCommand((&program{}).rootCommand(io.Discard), func(cmd *cobra.Command) {
		if mustParse(t, cmd.CommandPath(), strings.ReplaceAll(cmd.Example, "| pcgen", "\npcgen")) == 0 {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
	})
}

var (
	link       = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInASlug = regexp.MustCompile(`[^\w -]`)
)

func hasHeading(page []byte, slug string) bool {
	for _, found := range heading.FindAllSubmatch(page, -1) {
		if strings.ReplaceAll(notInASlug.ReplaceAllString(strings.ToLower(string(found[1])), ""), " ", "-") == slug {
			return true
		}
	}
	return false
}

func TestTheManualsLinksAndCommandsHold(t *testing.T) {
	top, _ := filepath.Glob("../../docs/*.md")
	below, _ := filepath.Glob("../../docs/*/*.md")
	for _, path := range append(append(top, below...), "../../README.md", "../../CHANGELOG.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range codeBlock.FindAllStringSubmatch(string(page), -1) {
			if block[1] == "sh" || block[1] == "console" {
				mustParse(t, path, block[2])
			}
		}
		for _, found := range link.FindAllStringSubmatch(string(page), -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			text, _ := os.ReadFile(target)
			if _, err := os.Stat(target); err != nil || found[2] != "" && !hasHeading(text, found[2]) {
				t.Errorf("%s: the link %s leads nowhere", path, found[0][1:])
			}
		}
	}
}
