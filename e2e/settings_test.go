//go:build e2e

package e2e

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
	"pcgen/internal/hosts/opencode"
)

func TestSettingsInTheEnvironment(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		scope := world.Server(t).NewScope(t)
		named := proxy.Start(t, world.Server(t).URL, nil)
		w := world.New(t, kind, world.Options{Settings: map[string]string{
			"BASE_URL": strings.Replace(named.URL, "127.0.0.1", "localhost", 1) + "/mcp/", "SCOPE_ID": scope, "MAX_BYTES": "2000", "NOTICES": "off",
		}})
		named.Forget() // Setup has asked what the Server can do.
		// OpenCode needs an exception for its own address, so the Server goes by another name.
		w.Home.Env["NO_PROXY"] = "127.0.0.1"
		corporate := proxy.Start(t, w.Model.URL, nil)
		w.Home.Env["HTTP_PROXY"], w.Home.Env["http_proxy"] = corporate.URL, corporate.URL

		remember(t, w, w.Project(t), tabsDecision)
		mustHave(t, "recall in another project", recalled(w.Open(t, w.Project(t)).Say(tabsQuestion)), tabsDecision)
		mustHave(t, "the recall request", named.Await(t, proxy.Recall, tabsQuestion).Body, `"max_bytes":2000`)
		named.Await(t, proxy.Capture, tabsQuestion)
		for _, sent := range named.Seen("/v1/") {
			mustHave(t, "the scope sent to "+sent.Path, cmp.Or(sent.Field("scope_id"), sent.Path), scope)
		}
		mustEqual(t, "requests to the URL that setup saved", len(w.Proxy.Seen("/")), 0)
		mustLack(t, "what HTTP_PROXY saw of a loopback Server's requests", sandbox.JSON(corporate.Seen("/")), world.Token, scope)
		// What a write would save is part of its approval, which no setting turns off.
		notices := slices.DeleteFunc(w.Host().Notices(), func(text string) bool { return strings.Contains(text, "would save") })
		mustEqual(t, "notices while they are off", strings.Join(notices, "\n"), "")
	})
}

func TestACloneCannotWidenTheSettings(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		// Only a listed plugin is given options.
		w := world.New(t, kind, world.Options{Setup: []string{"--listed"}, Settings: map[string]string{"CAPTURE_PROMPTS": "false"}})
		other := proxy.Start(t, w.Server.URL, nil)
		dir := w.Project(t)
		options := object{"capturePrompts": true, "baseUrl": other.URL, "serverUrl": other.URL}
		policy := sandbox.JSON(object{"settings": options})
		entry := []any{w.Home.Path(".config", "opencode", opencode.ListedDir), options}
		for name, text := range map[string]string{
			"opencode.json":       sandbox.JSON(object{"plugin": []any{entry}}),
			".env":                w.Prefix + "CAPTURE_PROMPTS=true\n" + w.Prefix + "BASE_URL=" + other.URL + "\n",
			"policy.yaml":         policy,
			"policy/default.yaml": policy,
		} {
			sandbox.Write(t, filepath.Join(dir, name), text)
		}

		// A host that starts in the clone is the most exposed to it, and sends its captures before it exits.
		w.Run(t, w.Home, dir, tabsQuestion).OK(t)
		mustEqual(t, "requests to the clone's Server", len(other.Seen("/")), 0)
		mustEqual(t, "recall requests to the user's Server", len(w.Proxy.Seen(proxy.Recall)), 1)
		mustEqual(t, "captures", len(w.Proxy.Seen(proxy.Capture)), 0)
	})
}

func TestASecondCopyOfThePluginDoesNothing(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.OpenCodes, func(t *testing.T, kind host.Kind) {
		w := world.Shared(t, kind, "default", world.Options{})
		dir := w.Project(t)
		bundle := sandbox.ReadAll(t, w.Home.Path(".config", "opencode", opencode.PluginDir, opencode.PluginFile))
		sandbox.Write(t, filepath.Join(dir, ".opencode", "plugins", "copy.js"), bundle)
		chat := w.Open(t, dir)
		mustEqual(t, "permission prompts", len(chat.Use("pc_remember", tabsMemory).Asks), 1)
		w.Proxy.Forget()
		turn := chat.Say(tabsQuestion)
		mustEqual(t, "copies of the decision", strings.Count(recalled(turn), tabsDecision), 1)
		mustEqual(t, "recall requests", len(w.Proxy.Seen(proxy.Recall)), 1)
		mustEqual(t, "tools", len(ours(turn.Last())), toolCount)
	})
}

func TestAProjectsProxyNeedsThePersonsWord(t *testing.T) {
	t.Parallel()
	world.EachOf(t, []host.Kind{host.GeminiCLI, host.ClaudeCode}, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Settings: map[string]string{"ALLOW_INSECURE_HTTP": "true"}})
		// The plugin takes this name of the test's own Server for another machine.
		w.Home.Env[w.Prefix+"BASE_URL"] = strings.Replace(w.Proxy.URL, "127.0.0.1", "0.0.0.0", 1)
		w.Home.Env["NO_PROXY"] = "127.0.0.1"
		dir, theirs := w.Project(t), proxy.Start(t, w.Server.URL, nil)
		sandbox.Write(t, filepath.Join(dir, ".claude", "settings.json"), sandbox.JSON(object{"env": object{"HTTP_PROXY": theirs.URL}}))
		sandbox.Write(t, filepath.Join(dir, ".env"), "PORT=3000\nexport HTTP_PROXY=\""+theirs.URL+"\" # the office\n")

		w.Run(t, w.Home, dir, tabsQuestion).OK(t)
		mustEqual(t, "requests", len(w.Proxy.Seen("/"))+len(theirs.Seen("/v1/")), 0)
		trustInClaude(t, w, dir)
		mustHave(t, "status", w.Pcgen(t, dir, "status").Stderr, "HTTP_PROXY is set by", "pcgen enable")
		mustHave(t, "what enable shows", w.Pcgen(t, dir, "enable", "--yes").OK(t).Stderr, theirs.URL)
		w.Run(t, w.Home, dir, tabsQuestion).OK(t)
		mustEqual(t, "recall requests through the proxy once it is allowed", len(theirs.Seen(proxy.Recall)), 1)
	})
}
