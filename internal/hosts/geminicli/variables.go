package geminicli

// Gemini CLI keeps variables from the programs that it starts: nearly all of them in GitHub Actions, and those that look
// secret under its setting environmentVariableRedaction. An extension can have them passed to its MCP server, but not to
// its hooks. So "pcgen mcp" leaves them in a file for the hooks of the same Gemini CLI, but for those that are secret.

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/hosts/host"
	"pcgen/internal/system/atomicfile"
	"pcgen/internal/system/jsonc"
	"pcgen/internal/system/owner"
	"pcgen/internal/system/platform"
)

// copyPrefix is before the names of the extension's copies. A copy is used only for a lost variable, as the host garbles a "$" in it.
const copyPrefix = "PCGEN_COPY_OF_"

const (
	sharedVersion = 1
	allowRemedy   = `Add its name to "security.environmentVariableRedaction.allowed" in Gemini CLI's settings`
)

// Of the variables of the user's provider, a hook needs only those that tell which it is.
var (
	providersKey     = regexp.MustCompile(`^(GEMINI|GOOGLE)_.*(KEY|TOKEN|HEADERS|CREDENTIALS)$`)
	providersAddress = regexp.MustCompile(`^(GOOGLE_.*_BASE_URL|CODE_ASSIST_ENDPOINT)$`)
)

// originOf leaves out the parts of an address that may hold a credential.
func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "invalid"
	}
	return parsed.Scheme + "://" + parsed.Host
}

// shared is the file.
type shared struct {
	Version int               `json:"version"`
	Values  map[string]string `json:"values"`
	// Secrets names the settings that are set, and left out.
	Secrets  []string `json:"secrets"`
	IsEditor bool     `json:"isEditor"`
	// Process tells this Gemini CLI from any other.
	Process string `json:"process"`
}

// sharedPath gives the start of a file's path, which a process id ends. Containers can share a home, and repeat the ids.
func sharedPath(env platform.Env) (string, error) {
	machine, _ := os.Hostname()
	state, err := env.StateDir()
	return filepath.Join(state, "gemini-variables", machine+"@"), err
}

// copiedNames come from the extension and not from the environment, to which a project's .env can add any name.
func (g GeminiCLI) copiedNames() (names []string) {
	var extension struct {
		McpServers struct {
			Pcgen struct{ Env map[string]string }
		}
	}
	config, _ := g.ConfigDir(platform.Current())
	data, _ := jsonc.ReadFile(filepath.Join(config, extensionDir, extensionFile))
	_ = json.Unmarshal(data, &extension) // the host starts nothing from such a file
	for key := range extension.McpServers.Pcgen.Env {
		if name, isCopy := strings.CutPrefix(key, copyPrefix); isCopy {
			names = append(names, name)
		}
	}
	return names
}

func restore(name, value string) {
	if os.Getenv(name) == "" && value != "" {
		_ = os.Setenv(name, value) // it has been a variable before
	}
}

// RestoreForServer implements host.Withholder.
func (g GeminiCLI) RestoreForServer() {
	file := shared{Version: sharedVersion, Values: map[string]string{}, IsEditor: servesAnEditor(host.FindParent())}
	machine, _ := os.Hostname()
	file.Process = fmt.Sprint(machine, "@", os.Getppid())
	_ = os.Setenv(processVariable, file.Process) // both are plain words
	for _, name := range g.copiedNames() {
		restore(name, os.Getenv(copyPrefix+name))
		value := os.Getenv(name)
		hasLogin := strings.Contains(value, "@") && (strings.HasSuffix(name, "_URL") || strings.HasSuffix(strings.ToUpper(name), "_PROXY"))
		switch isSecret := hasLogin || name == g.Variable("AUTHORIZATION") || providersKey.MatchString(name); {
		case value == "":
		case providersAddress.MatchString(name):
			file.Values[name] = originOf(value)
		case !isSecret:
			file.Values[name] = value
		case strings.HasPrefix(name, "POWERCONTEXT_"): // without its proxy a hook reaches the same Server, or none
			file.Secrets = append(file.Secrets, name)
		}
	}
	data, _ := json.Marshal(file)
	// A hook may have lost XDG_STATE_HOME too. One that finds no file says so.
	for _, env := range []platform.Env{platform.Current(), platform.Current().With(map[string]string{"XDG_STATE_HOME": ""})} {
		if start, err := sharedPath(env); err == nil && owner.MkdirAll(filepath.Dir(start), 0o700) == nil {
			_ = atomicfile.Write(start+strconv.Itoa(os.Getppid()), data, 0o600)
			removeEnded(start)
		}
	}
}

// removeEnded removes the files of hosts that no longer run.
func removeEnded(start string) {
	files, _ := os.ReadDir(filepath.Dir(start))
	for _, file := range files {
		number, isOfThisMachine := strings.CutPrefix(file.Name(), filepath.Base(start))
		if pid, err := strconv.ParseInt(number, 10, 32); isOfThisMachine && err == nil {
			if runs, err := process.PidExists(int32(pid)); err == nil && !runs {
				_ = os.Remove(start + number) // another process may have
			}
		}
	}
}

// hostsFile is that of the nearest process above this one. A shell and a wrapper may stand between it and the host.
func hostsFile() []byte {
	start, _ := sharedPath(platform.Current())
	above := int32(os.Getppid())
	for range 3 {
		if data, err := os.ReadFile(fmt.Sprint(start, above)); err == nil {
			return data
		}
		above, _ = (&process.Process{Pid: above}).Ppid()
	}
	return nil
}

// RestoreForHook implements host.Withholder.
func (g GeminiCLI) RestoreForHook() *host.Veto {
	if os.Getenv("GEMINI_SESSION_ID") == "" { // it was run by hand
		return nil
	}
	var file shared
	if json.Unmarshal(hostsFile(), &file) != nil || file.Version != sharedVersion {
		return &host.Veto{Setting: "mcpServers", Message: "Memory is off, as Gemini CLI has not started pcgen's MCP server, " +
			"which alone is sure to be given your settings. Restart Gemini CLI. If this lasts, run `pcgen doctor`."}
	}
	for name, value := range file.Values {
		restore(name, value)
	}
	_ = os.Setenv(sessionVariable, g.sessionKind(file.IsEditor)) // both are plain words
	_ = os.Setenv(processVariable, file.Process)
	for _, name := range file.Secrets {
		if os.Getenv(name) == "" {
			return &host.Veto{Setting: name, Message: "Gemini CLI keeps " + name + " from pcgen's hooks, so memory is off. " + allowRemedy + ", then restart it."}
		}
	}
	return nil
}

// withheldToken foresees what RestoreForHook would find, since doctor cannot have the host run a hook.
func (g GeminiCLI) withheldToken(s doctor.Subject, plugin *doctor.PluginStatus) *doctor.Check {
	name := g.Variable("AUTHORIZATION")
	isRedacting, isAllowed := s.Env.Getenv("GITHUB_SHA") != "" || s.Env.Getenv("SURFACE") == "Github", false
	for _, file := range readSettings(s.Config, s.Dir) {
		rules := file.Security.EnvironmentVariableRedaction
		isRedacting = isRedacting || rules.Enabled
		isAllowed = isAllowed || slices.Contains(rules.Allowed, name)
	}
	remedy := allowRemedy + "."
	if strings.Contains(s.Env.Getenv(name), " eyJ") {
		isAllowed, remedy = false, "It always keeps back a JSON Web Token. Use another kind of token, or turn its redaction of variables off."
	}
	if plugin == nil || !plugin.HasAuthorization || !isRedacting || isAllowed {
		return nil
	}
	return new(doctor.Fail(hooksCheck, "Gemini CLI keeps "+name+" from the hooks, so memory is off", remedy))
}
