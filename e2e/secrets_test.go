//go:build e2e

package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// planted maps text that a user might paste to the made-up secret in it.
var planted = map[string]string{
	"DB_PASSWORD=p4Vt92nLw":                 "p4Vt92nLw",
	"release_token: 3f8b62ce91d07a45":       "3f8b62ce91d07a45",
	"postgres://shop:r6Jm15xKd@db.test/app": "r6Jm15xKd",
	"the Server wants " + world.Token:       world.Token,
}

// mustKeepSecrets checks all that reached the Server, the logs and the user's screen.
func mustKeepSecrets(t *testing.T, w *world.World) {
	t.Helper()
	var sent strings.Builder
	for _, exchange := range w.Proxy.Seen("/") {
		header := exchange.Header.Clone()
		header.Del("Authorization")
		sent.WriteString(exchange.Path + sandbox.JSON(header) + exchange.Body)
	}
	logs := w.Logs(t)
	for _, secret := range planted {
		mustLack(t, "what the Server was sent", strings.ToLower(sent.String()), strings.ToLower(secret))
		mustLack(t, "the logs", logs, secret)
		mustLack(t, "the notices", strings.Join(w.Host().Notices(), "\n"), secret)
	}
}

func TestSecretsStayOnTheMachine(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, portDecision))
		for _, text := range slices.Sorted(maps.Keys(planted)) {
			turn := chat.Say(portQuestion+" "+text,
				model.Call("pc_search", object{"query": "gateway " + text}),
				model.Call("pc_remember", object{"kind": "decision", "text": "Use " + text}))
			mustHave(t, "the model's prompt", turn.Last().Text(), text)
			mustHave(t, "recall", recalled(turn), portDecision)
			mustHave(t, "the result of a write", turn.Result(), "secret_detected")
			mustEqual(t, "the user was asked before the check", len(turn.Asks) > 0, w.StartsPcgen)
		}
		redacted := slices.DeleteFunc(w.Proxy.Seen(proxy.Recall), func(sent proxy.Exchange) bool { return !strings.Contains(sent.Body, "[REDACTED]") })
		mustEqual(t, "recall requests of prompts and searches with a secret removed", len(redacted), 2*len(planted))
		drain(t, w, chat)
		mustKeepSecrets(t, w)
	})
}

func TestCodeThatNamesSecretsIsCapturedUnchanged(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, w.Project(t))
		const prompt = "Why does signIn(token: string) get password: undefined with max_tokens=4096?"
		chat.Say(prompt)
		drain(t, w, chat)
		mustHave(t, "the captures", strings.Join(captures(w), "\n"), prompt)
		mustEqual(t, "the recall query", w.Proxy.Await(t, proxy.Recall, "signIn").Field("query"), prompt)
	})
}
