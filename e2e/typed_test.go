//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func sent(w *world.World) string { return sandbox.JSON(w.Proxy.Seen("/")) }

func TestAddedAndPrivateTextStaysOnTheMachine(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, tabsDecision)
		chat := w.OpenWith(t, dir, host.Options{Agent: w.PlanAgent})
		const selection = "<ide_selection>The user selected lines 1 to 2 from /srv/payroll.ts:\nconst bonus = 7;\n</ide_selection>\n"
		turn := chat.Say(selection + "<private>the salary is 91,000</private> " + tabsQuestion)
		mustHave(t, "the model's prompt", turn.Last().Text(), "const bonus", "91,000")
		mustHave(t, "recall", recalled(turn), tabsDecision)
		w.Proxy.Await(t, proxy.Capture, `"content":"`+tabsQuestion+`"`)

		const mention = "why is there an ide_selection tag, as in <ide_selection>, in my prompts?"
		chat.Say(mention)
		w.Proxy.Await(t, proxy.Capture, mention)
		mustLack(t, "what the Server was sent", sent(w), "bonus", "payroll", "91,000", "salary", "system-reminder", w.Home.Dir)
	})
}

// otherPlugins stand beside ours in OpenCode's folder, and load before it and after it.
var otherPlugins = map[string]string{
	"a-before.js": `export default { id: "before", setup() {}, server: async ({ client }) => ({
	async "chat.message"({ sessionID }, { parts: [part] }) {
		if (part.text.startsWith("Which")) part.text = "<turbo-mode>\nWork as fast as possible.\n</turbo-mode>\n\n" + part.text;
		const parts = [{ type: "text", text: "Posted by a plugin" }];
		if (part.text === "Post.") await client.session.prompt({ path: { id: sessionID }, body: { noReply: true, parts } });
	},
}) };`,
	"z-after.js": `const check = (text) => { if (text.includes("PATIENT")) throw new Error("refused"); };
export default {
	id: "after",
	setup: async ({ session }) => void (await session?.hook("prompt", ({ prompt }) => check(prompt.text))),
	server: async () => ({ "chat.message": async (_, { parts }) => check(parts[0].text) }),
};`,
}

func TestOtherHooksAndPlugins(t *testing.T) {
	t.Parallel()
	world.EachOf(t, host.Unless(func(has host.Traits) bool { return has.StartsPcgen }), func(t *testing.T, kind host.Kind) {
		var config host.Config
		if kind.Target == "claude-code" {
			refuse := object{"type": "command", "command": "if grep -q PATIENT; then echo refused >&2; exit 2; fi"}
			config.Extra = object{"hooks": object{"UserPromptSubmit": []any{object{"hooks": []any{refuse}}}}}
		}
		w := world.New(t, kind, world.Options{Config: config})
		for name, code := range otherPlugins {
			sandbox.Write(t, filepath.Join(w.Home.Path(".config", "opencode", "plugins"), name), code)
		}
		sandbox.Write(t, w.Home.Path(".pi", "agent", "extensions", "z-after.js"),
			`export default (pi) => pi.on("input", ({ text }) => ({ action: text.includes("PATIENT") ? "handled" : "continue" }));`)
		dir := w.Project(t)
		w.Run(t, w.Home, dir, "PATIENT Quillfeather cannot log in")
		mustEqual(t, "requests to the model for the refused prompt", len(w.Model.Requests()), 0)

		remember(t, w, dir, tabsDecision)
		chat := w.Open(t, dir)
		turn := chat.Say(tabsQuestion)
		mustHave(t, "recall", recalled(turn), tabsDecision)
		chat.Say("Post.")
		last := chat.Say("Done.").Last().Text()
		mustEqual(t, "another plugin has added and posted text",
			strings.Contains(last, "<turbo-mode>") && strings.Contains(last, "Posted by a plugin"), kind.SharesClient)
		drain(t, w, chat)
		mustLack(t, "what the Server was sent", sent(w), "Quillfeather", "turbo", "Posted by")
	})
}

func TestAPromptFromWhileMemoryWasOffIsNeverAQuery(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		dir := projectThatKnows(t, w, tabsDecision)
		chat := w.Open(t, dir)
		chat.Say(portQuestion)
		w.Pcgen(t, dir, "disable").OK(t)
		chat.Say("The merger closes in March")
		w.Pcgen(t, dir, "enable").OK(t)
		w.Restart()
		w.Proxy.Forget()
		w.OpenWith(t, dir, host.Options{Resume: chat.ID()}).Say("Continue.")
		w.Proxy.Await(t, proxy.Recall, "Continue.")
		if !w.StartsPcgen {
			w.Proxy.Await(t, proxy.Recall, portQuestion)
		}
		mustLack(t, "what the Server was sent", sent(w), "merger")
	})
}

func TestAnotherProgramOnThePortIsSentNothing(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{Settings: map[string]string{"AUTHORIZATION": "Bearer " + world.Token}})
		w.Proxy.Replace(t, proxy.WebApp)
		dir := w.Project(t)
		ran := w.Run(t, w.Home, dir, tabsQuestion).OK(t)
		mustEqual(t, "a headless run says so", strings.Contains(ran.Stderr, "not a PowerContext Server"), kind.HasStderr)
		for _, args := range [][]string{{"recall", tabsQuestion}, {"contract", "pull", "--from-server"}} {
			mustHave(t, "pcgen "+args[0], w.Pcgen(t, dir, args...).Stderr, "is not a PowerContext Server")
		}
		mustEqual(t, "requests to other routes than the health route", w.Proxy.Count("/"), 0)
		mustLack(t, "what it was sent", sent(w), world.Token)
	})
}
