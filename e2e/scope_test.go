//go:build e2e

package e2e

import (
	"net/http"
	"path/filepath"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
	"pcgen/internal/host/opencode"
)

func TestProjectsDoNotShareMemory(t *testing.T) {
	world.Each(t, func(t *testing.T, w *world.World) {
		fallback := sandbox.Text(w.Server.Call(t, http.MethodPost, "/v1/scope-bindings/resolve", object{}), "scope_id")
		for name, pair := range map[string][2]string{
			"two repositories cloned under one name": {w.Project(t), w.Project(t)},
			"two folders outside git":                {w.Home.Folder(t, "notes-a"), w.Home.Folder(t, "notes-b")},
		} {
			remember(t, w, pair[0], tabsDecision)
			remember(t, w, pair[1], portDecision)
			both := tabsQuestion + " " + portQuestion
			first, second := recalled(w.Open(t, pair[0]).Say(both)), recalled(w.Open(t, pair[1]).Say(both))
			mustHave(t, "recall in the first of "+name, first, tabsDecision)
			mustLack(t, "recall in the first of "+name, first, portDecision)
			mustHave(t, "recall in the second of "+name, second, portDecision)
			mustLack(t, "recall in the second of "+name, second, tabsDecision)
		}
		for _, sent := range w.Proxy.Seen("/") {
			mustLack(t, "a request to "+sent.Path, sent.Body, fallback)
		}
	})
}

func TestAProjectWithoutAScopeHasNoMemory(t *testing.T) {
	world.Each(t, func(t *testing.T, w *world.World) {
		w.Proxy.Inject("/v1/scopes", proxy.Status(http.StatusForbidden, "forbidden"))
		chat := w.Open(t, w.Project(t))
		turn := chat.Use("pc_remember", object{"kind": "decision", "text": tabsDecision})
		mustHave(t, "the tool's result", turn.Result(), "forbidden", "pcgen scope --bind")
		for _, sent := range w.Proxy.Seen("/") {
			mustHave(t, "the path of a request", sent.Path, "/v1/scope")
		}

		w.Proxy.Heal(t)
		drain(t, w, chat)
	})
}

// With a token, the Server refuses to create a Scope while it is creating another.
func TestAConflictWhileRegisteringIsTriedAgain(t *testing.T) {
	world.Each(t, func(t *testing.T, w *world.World) {
		w.Proxy.Inject("/v1/scopes", func(reply http.ResponseWriter, r *http.Request, forward proxy.Forward) {
			w.Proxy.Inject("/v1/scopes", proxy.Pass)
			proxy.Status(http.StatusConflict, "binding-version")(reply, r, forward)
		})
		w.Proxy.Inject(proxy.Recall, proxy.Answer(http.StatusOK, prepared(tabsDecision)))
		mustHave(t, "the first turn's recall", recalled(w.Open(t, w.Project(t)).Say(tabsQuestion)), tabsDecision)
	})
}

func TestAConfiguredScopeServesEveryProject(t *testing.T) {
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		scope := world.Server(t).NewScope(t)
		w := world.New(t, kind, world.Options{Settings: map[string]string{"SCOPE_ID": scope, "NOTICES": "off"}})
		remember(t, w, w.Project(t), tabsDecision)
		chat := w.Open(t, w.Project(t))
		mustHave(t, "recall in another project", recalled(chat.Say(tabsQuestion)), tabsDecision)
		drain(t, w, chat)
		for _, sent := range w.Proxy.Seen("/") {
			mustEqual(t, "the scope sent to "+sent.Path, sent.Field("scope_id"), scope)
		}
		mustEqual(t, "notices while they are off", len(w.Host().Notices()), 0)
	})
}

func TestACloneCannotWidenTheSettings(t *testing.T) {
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
