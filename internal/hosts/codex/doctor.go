package codex

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"pcgen/internal/cli"
	"pcgen/internal/commands/doctor"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/process"
)

// ask puts one question to "codex app-server". It starts no thread, so it cannot reach a model.
func ask(ctx context.Context, s doctor.Subject, env []string, method string, params, result any) error {
	ctx, cancel := context.WithTimeout(ctx, 45*time.Second)
	cmd := process.Command(ctx, s.Found.Path, "app-server")
	cmd.Dir, cmd.Env = s.Dir, append(cmd.Environ(), env...)
	input, _ := cmd.StdinPipe() // these fail only once a command has started
	output, _ := cmd.StdoutPipe()
	err := cmd.Start()
	defer cmd.Wait() //nolint:errcheck // it is killed
	defer cancel()
	fmt.Fprintf(input, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"pcgen-doctor","version":"1"},"capabilities":{"experimentalApi":true}}}`+"\n"+
		`{"method":"initialized"}`+"\n"+`{"id":2,"method":%q,"params":%s}`+"\n", method, cli.Marshal(params))
	for lines := json.NewDecoder(output); err == nil; {
		var reply struct {
			ID     any
			Result json.RawMessage
		}
		if err = lines.Decode(&reply); reply.ID == 2.0 && json.Unmarshal(reply.Result, result) == nil {
			return nil
		} else if reply.ID == 2.0 {
			break
		}
	}
	return problem.Errorf("Codex did not answer %s", method).WithRemedy("Run 'codex' in this folder to see why")
}

// Load implements doctor.Prober.
func (Codex) Load(ctx context.Context, s doctor.Subject) (*doctor.PluginStatus, error) {
	plugin, err := doctor.StatusFrom(func(variable string) error {
		return ask(ctx, s, []string{variable}, "mcpServerStatus/list", map[string]string{"serverName": "pcgen"}, new(any))
	})
	if plugin == nil && err == nil {
		err = problem.Errorf("Codex did not start pcgen's server").
			WithRemedy("Run '%s'. If that changes nothing, look for settings that turn plugins off in %s", s.Setup(), filepath.Join(s.Config, configFile))
	}
	return plugin, err
}

// Inspect implements doctor.Prober.
func (Codex) Inspect(ctx context.Context, s doctor.Subject, plugin *doctor.PluginStatus) (checks []doctor.Check) {
	if _, isOn := readConfig(s.Config).upstreams(); isOn {
		checks = append(checks, doctor.Fail("upstream", "PowerContext's own plugin is enabled, and would recall and capture as well", "Run '"+s.Setup()+"'."))
	}
	if plugin != nil {
		checks = append(checks, hooks(ctx, s))
	}
	return append(checks, plugin.AdviseChecks()...)
}

// hooks only warns of missing trust, which every new installation lacks until Codex has asked.
func hooks(ctx context.Context, s doctor.Subject) doctor.Check {
	const id, effect = "hooks", ", so nothing is recalled or captured"
	var listed struct {
		Data []struct {
			Hooks []struct {
				Key, EventName, TrustStatus string
				Enabled                     bool
			}
		}
	}
	if err := ask(ctx, s, nil, "hooks/list", map[string]any{"cwds": []string{s.Dir}}, &listed); err != nil {
		return doctor.Skip(id, problem.From(err).Cause.Error())
	}
	count, beside := 0, ""
	for _, folder := range listed.Data {
		for _, hook := range folder.Hooks {
			switch {
			case !strings.HasPrefix(hook.Key, pluginID):
				if hook.Enabled && strings.EqualFold(hook.EventName, "UserPromptSubmit") {
					beside = "; " + doctor.BesideAnotherHook
				}
			case !hook.Enabled:
				return doctor.Warn(id, "a hook of pcgen's is turned off"+effect, "Turn it on with /hooks in Codex.")
			case hook.TrustStatus == "untrusted" || hook.TrustStatus == "modified":
				return doctor.Warn(id, "you have not yet trusted pcgen's hooks as they are now"+effect, `Start 'codex', and trust them when it says "Hooks need review".`)
			default:
				count++
			}
		}
	}
	if count == 0 {
		return doctor.Fail(id, "Codex has not loaded pcgen's hooks"+effect, "Run 'codex features enable hooks'.")
	}
	return doctor.Pass(id, "you have trusted pcgen's hooks"+beside)
}
