//go:build e2e

package e2e

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

// killable is a test whose programs are killed when its context ends.
type killable struct {
	testing.TB
	ctx context.Context
}

func (k killable) Context() context.Context { return k.ctx }

// interrupt is a step during which the person stops the turn.
func interrupt(t *testing.T, chat *world.Chat) model.Step {
	return func(request model.Request) model.Reply {
		if err := chat.Abort(); err != nil {
			t.Error(err)
		}
		return model.Hang(request)
	}
}

// These are the turns in which people correct the agent.
func TestAPromptIsStoredThoughItsTurnIsInterruptedFailsOrIsKilled(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		chat := w.Open(t, dir)
		chat.Say("Hello.")
		chat.Say("No, use uv.", interrupt(t, chat))
		chat.Say("Go on.")
		w.Proxy.Await(t, proxy.Capture, "No, use uv.")

		undo := w.Model.Override(func(model.Request) model.Reply { return model.Reply{Status: http.StatusBadRequest} })
		w.Run(t, w.Home, dir, "Never on a Friday.")
		undo()

		// With the Server refusing it, the prompt has to outlive the process.
		w.Restart()
		w.Proxy.Inject(proxy.Capture, proxy.Status(http.StatusServiceUnavailable, "server_overloaded"))
		ctx, kill := context.WithCancel(t.Context())
		defer kill()
		w.Model.Script(func(request model.Request) model.Reply {
			kill()
			return model.Hang(request)
		})
		w.Run(killable{t, ctx}, w.Home, dir, "Stop, that is production.")
		w.Proxy.Heal(t)
		drain(t, w, w.Open(t, dir))
		sandbox.Until(t, "all three prompts", func() bool {
			all := strings.Join(captures(w), "\n")
			return strings.Contains(all, "Never on a Friday.") && strings.Contains(all, "Stop, that is production.")
		})
	})
}

const refuse = "if grep -q PATIENT; then echo refused >&2; exit 2; fi"

// otherPlugins stand beside ours in OpenCode's folder, and load before it and after it.
var otherPlugins = map[string]string{
	"a-before.js": `const change = (text) => text.startsWith("Which") ? "Work in turbo mode. " + text : text;
export default {
	id: "before",
	setup: async ({ session }) => void (await session?.hook("prompt", ({ sessionID, prompt }) => {
		prompt.text = change(prompt.text);
		if (prompt.text === "Post.") return void session.prompt({ sessionID, text: "Posted by a plugin" });
	})),
	server: async ({ client }) => ({
		async "chat.message"({ sessionID }, { parts: [part] }) {
			part.text = change(part.text);
			const parts = [{ type: "text", text: "Posted by a plugin" }];
			if (part.text === "Post.") await client.session.prompt({ path: { id: sessionID }, body: { noReply: true, parts } });
		},
	}),
};`,
	"z-after.js": `const check = (text) => { if (text.includes("PATIENT")) throw new Error("refused"); };
export default {
	id: "after",
	setup: async ({ session }) => void (await session?.hook("prompt", ({ prompt }) => check(prompt.text))),
	server: async () => ({ "chat.message": async (_, { parts }) => check(parts[0].text) }),
};`,
}

func hooksOn(event string, commands ...string) object {
	var hooks []any
	for _, command := range commands {
		hooks = append(hooks, object{"type": "command", "command": command})
	}
	return object{event: []any{object{"hooks": hooks}}}
}

func TestOtherHooksAndPlugins(t *testing.T) {
	t.Parallel()
	world.Smoke(t)
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		configs := map[string]object{
			"claude-code": {"hooks": hooksOn("UserPromptSubmit", refuse)},
			"gemini-cli":  {"hooks": hooksOn("BeforeAgent", refuse)},
		}
		w := world.New(t, kind, world.Options{Config: host.Config{Extra: configs[kind.Target]}, Settings: world.Briefed})
		for name, code := range otherPlugins {
			sandbox.Write(t, w.Home.Path(".config", "opencode", "plugins", name), code)
		}
		sandbox.Write(t, w.Home.Path(".codex", "hooks.json"), sandbox.JSON(object{"hooks": hooksOn("UserPromptSubmit", refuse)}))
		sandbox.Write(t, w.Home.Path(".pi", "agent", "extensions", "z-after.js"),
			`export default (pi) => pi.on("input", ({ text }) => ({ action: text.includes("PATIENT") ? "handled" : "continue" }));`)
		dir := w.Project(t)
		w.Pcgen(t, dir, "memory", "add", tabsDecision).OK(t)
		const refused = "PATIENT Quillfeather cannot log in"
		w.Run(t, w.Home, dir, refused)
		chat := w.Open(t, dir)
		if kind.StartsPcgen { // the briefing that went with the refused prompt is owed again
			chat.Prompt(t, refused, nil)
		}
		mustEqual(t, "requests to the model for the refused prompt", len(w.Model.Requests()), 0)

		mustHave(t, "recall", recalled(chat.Say(tabsQuestion)), tabsDecision)
		chat.Say("Post.")
		last := chat.Say("Done.").Last().Text()
		mustEqual(t, "another plugin has added and posted text",
			strings.Contains(last, "turbo") && strings.Contains(last, "Posted by a plugin"), kind.Target == "opencode")
		drain(t, w, chat)
		mustEqual(t, "captures", strings.Join(captures(w)[:3], " "), tabsQuestion+" Post. Done.")
		mustLack(t, "what the Server was sent", sent(w), "turbo", "Posted by")
		mustEqual(t, "the refused prompt was searched for", strings.Contains(sent(w), "Quillfeather"), kind.StartsPcgen)
	})
}

func TestTheRecallOfAnUndonePromptIsGone(t *testing.T) {
	t.Parallel()
	world.EachOf(t, append([]host.Kind{host.Codex}, host.OpenCodes...), func(t *testing.T, kind host.Kind) {
		w := world.Shared(t, kind, "default", world.Options{})
		chat := w.Open(t, projectThatKnows(t, w, tabsDecision, portDecision))
		chat.Say(tabsQuestion)
		mustHave(t, "recall", recalled(chat.Say(portQuestion)), portDecision)
		chat.Session.(host.Undoer).Undo(t)
		turn := chat.Say("Hello.")
		mustHave(t, "recall", recalled(turn), tabsDecision)
		mustLack(t, "the model's request", turn.Last().Text(), portQuestion, portDecision)
		mustHave(t, "recall for the same prompt again", recalled(chat.Say(portQuestion)), portDecision)
	})
}
