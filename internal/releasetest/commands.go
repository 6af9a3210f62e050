package releasetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Program runs one build of pcgen.
type Program func(args ...string) (stdout string, exitCode int)

// offline gives a program the release's home, with no host on the PATH and no Server.
func (r Release) offline(t testing.TB, path string) (run Program, home string) {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	r.Unpack(t, home)
	git, err := exec.LookPath("git")
	must(t, err)
	tools := t.TempDir()
	must(t, os.Symlink(git, filepath.Join(tools, "git")))
	return func(args ...string) (string, int) {
		var stdout bytes.Buffer
		cmd := exec.CommandContext(t.Context(), path, args...)
		cmd.Dir, cmd.Stdout = filepath.Join(home, DisabledProject), &stdout
		cmd.Env = []string{"HOME=" + home, "PATH=" + tools, "PCGEN_NO_PROBE=1"}
		if err := cmd.Run(); cmd.ProcessState == nil {
			t.Fatal(err)
		}
		return stdout.String(), cmd.ProcessState.ExitCode()
	}, home
}

// offlineRuns need no host and no Server. They run in this order, in a project whose memory is off.
var offlineRuns = []string{
	"--version", "completion bash", "no-such-command", "setup --no-such-flag",
	"scope --json", "scope --bind a --unbind", "recall anything", "recall",
	"report --json --days 36500", "report --days 0",
	"doctor opencode --json", "doctor claude-code --json", "doctor vim",
	"policy show", "policy schema", "policy show --policy absent.yaml",
	"contract pull -o contract.yaml", "diff installed embedded --json", "diff absent.yaml embedded --json",
	"diff embedded contract.yaml --markdown", "diff embedded recall-only.yaml --json",
	"generate --check", "generate", "generate --check --out out",
	"rollback opencode --json", "setup opencode --reset --advisor --dry-run --json",
	"setup opencode --reset --advisor --json", "setup claude-code --reset --advisor --json",
	"setup vim --json", "setup opencode --server-url http://plain.team.test",
	"enable", "disable", "uninstall claude-code --json", "rollback claude-code",
}

// Commands describes the program at path: its commands and flags, what offlineRuns give, and the names in its plugins.
func (r Release) Commands(t testing.TB, path string) Facts {
	t.Helper()
	run, home := r.offline(t, path)
	project := filepath.Join(home, DisabledProject)
	contract, err := os.ReadFile(Release("").path("recall-only.yaml"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(project, "recall-only.yaml"), contract, 0o644))
	facts := commandTree(run, nil)
	for _, line := range offlineRuns {
		facts = append(facts, Run(run, line)...)
	}
	return append(facts, pluginNames(t, filepath.Join(project, "out"))...)
}

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z][\w-]*) {1,}[A-Z]`)
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  `)
)

// commandTree reads the help of a command and of all below it.
func commandTree(run Program, words []string) (facts Facts) {
	help, _ := run(append(slices.Clone(words), "--help")...)
	_, help, _ = strings.Cut(help, "Usage:")
	command := strings.Join(append([]string{"pcgen"}, words...), " ")
	for _, flag := range flagLine.FindAllStringSubmatch(help, -1) {
		if flag[3] != "" {
			flag[3] = " VALUE"
		}
		for _, name := range flag[1:3] {
			if name != "" {
				facts = append(facts, command+" has "+name+flag[3])
			}
		}
	}
	for _, below := range commandLine.FindAllStringSubmatch(help, -1) {
		if below[1] != "pcgen" && !slices.Contains(words, below[1]) {
			facts = append(facts, commandTree(run, append(slices.Clone(words), below[1]))...)
		}
	}
	return facts
}

// Run describes one command line: its exit code and, with --json, its fields and the ids and tools that they list.
func Run(run Program, line string) Facts {
	stdout, code := run(strings.Fields(line)...)
	facts := Facts{fmt.Sprintf("pcgen %s: exits with %d", line, code)}
	var output any
	if strings.Contains(line, "--json") && json.Unmarshal([]byte(stdout), &output) == nil {
		facts = append(facts, fields("pcgen "+line+": ", "", output)...)
	}
	return facts
}

// stableValues are the fields whose values are promised too.
var stableValues = []string{".ok", ".checks[].id", ".findings[].id", ".findings[].level", ".plugin.tools[]", ".scope_from", ".enabled"}

func fields(prefix, path string, value any) (facts Facts) {
	kind := "null"
	switch value := value.(type) {
	case map[string]any:
		kind = "an object"
		for name, field := range value {
			facts = append(facts, fields(prefix, path+"."+name, field)...)
		}
	case []any:
		kind = "an array"
		for _, item := range value {
			facts = append(facts, fields(prefix, path+"[]", item)...)
		}
	case string:
		kind = "a string"
	case float64:
		kind = "a number"
	case bool:
		kind = "a boolean"
	}
	if slices.Contains(stableValues, path) {
		kind = fmt.Sprintf("%#v", value)
	}
	if path == "" {
		return facts
	}
	return append(facts, prefix+path+" is "+kind)
}

var variable = regexp.MustCompile(`"((?:POWERCONTEXT|OCADVISOR)_[A-Z_]*[A-Z])"`)

// pluginNames lists the variables that each generated plugin spells out, and the options that it declares.
func pluginNames(t testing.TB, out string) (facts Facts) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		host, _, _ := strings.Cut(name, "/")
		data, err := os.ReadFile(filepath.Join(out, name))
		if filepath.Ext(name) == ".js" {
			for _, found := range variable.FindAllSubmatch(data, -1) {
				facts = append(facts, fmt.Sprintf("the %s plugin names %s", host, found[1]))
			}
		}
		if entry.Name() == "plugin.json" {
			var plugin struct {
				UserConfig map[string]struct{ Type string }
			}
			must(t, json.Unmarshal(data, &plugin))
			for option, declared := range plugin.UserConfig {
				facts = append(facts, fmt.Sprintf("the %s plugin has the %s option %s", host, declared.Type, option))
			}
		}
		return err
	}))
	return facts
}
