package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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

// flagLines has a list's item for each flag but --json.
func flagLines(cmd *cobra.Command) (lines []string) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Name == "json" || f.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + value)
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + "`, `" + name
		}
		if !slices.Contains([]string{"", "false", "0", "[]"}, f.DefValue) {
			usage += " (default " + f.DefValue + ")"
		}
		lines = append(lines, fmt.Sprintf("- `%s`: %s", name, usage))
	})
	return lines
}

// takers names the commands below parent that take a flag, and a group in place of its commands when they all do.
func takers(parent *cobra.Command, takes func(*cobra.Command) bool) (names []string, all bool) {
	all = true
	for _, cmd := range parent.Commands() {
		if cmd.Hidden {
			continue
		}
		below, whole := []string(nil), takes(cmd)
		if onlyGroups(cmd) {
			below, whole = takers(cmd, takes)
		}
		if whole {
			below = []string{"`" + strings.TrimPrefix(cmd.CommandPath(), "pcgen ") + "`"}
		}
		names, all = append(names, below...), all && whole
	}
	return names, all
}

// onlyGroups is true of a command such as "memory", which does nothing but hold others.
func onlyGroups(cmd *cobra.Command) bool {
	return cmd.HasSubCommands() && !cmd.HasAvailableFlags() && cmd.Name() != "completion"
}

// pageOfCommands leaves the longer help and the examples to --help, and explains once a flag that three commands share.
func pageOfCommands() string {
	root := (&program{}).rootCommand(io.Discard)
	var page strings.Builder
	withoutJSON, _ := takers(root, func(cmd *cobra.Command) bool { return cmd.Flags().Lookup("json") == nil })
	fmt.Fprintf(&page, "<!-- Generated from the commands by 'make generate'. Do not edit. -->\n\n# Commands\n\n"+
		"`pcgen COMMAND --help` says more, and has examples.\n\n## Shared flags\n\n"+
		"- `--json`: print [one JSON object](scripting.md#json-output). For all commands but %s.\n", strings.Join(withoutJSON, ", "))
	uses := map[string]int{}
	eachCommand(root, func(cmd *cobra.Command) {
		for _, line := range flagLines(cmd) {
			uses[line]++
		}
	})
	isShared := func(line string) bool { return uses[line] >= 3 }
	for _, line := range slices.Sorted(maps.Keys(uses)) {
		if isShared(line) {
			names, _ := takers(root, func(cmd *cobra.Command) bool { return slices.Contains(flagLines(cmd), line) })
			fmt.Fprintf(&page, "%s.\n  For %s.\n", line, strings.Join(names, ", "))
		}
	}
	group := ""
	eachCommand(root, func(cmd *cobra.Command) {
		if cmd.GroupID != "" && cmd.GroupID != group {
			group = cmd.GroupID
			fmt.Fprintf(&page, "\n## %s\n", group)
		}
		if !onlyGroups(cmd) {
			text := cmd.Short + ".\n\n" + strings.Join(slices.DeleteFunc(flagLines(cmd), isShared), "\n")
			fmt.Fprintf(&page, "\n### %s\n\n%s\n", strings.TrimSuffix(cmd.UseLine(), " [flags]"), strings.TrimSpace(text))
		}
	})
	return page.String()
}

func TestThePageOfCommandsIsCurrent(t *testing.T) {
	page := pageOfCommands()
	if *updateManual {
		if err := os.WriteFile(commandsPage, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if have, _ := os.ReadFile(commandsPage); string(have) != page {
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
