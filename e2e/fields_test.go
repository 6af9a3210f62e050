//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const (
	pnpmTriggers    = "install, add or upgrade a package, dependency"
	releasedProgram = "released/pcgen"
)

// fields gives an entry's text, triggers, paths and source.
func (p person) fields(id string) string {
	p.t.Helper()
	return fieldsOf(p.json("show", id))
}

func fieldsOf(entry any) string {
	return sandbox.JSON([]any{sandbox.Get(entry, "text"), sandbox.Get(entry, "when"), sandbox.Get(entry, "paths"), sandbox.Get(entry, "source")})
}

func fields(text, when any, paths []string, source any) string {
	return sandbox.JSON([]any{text, when, paths, source})
}

// inWeb is the same person in the project's folder web, which it makes.
func (p person) inWeb() person {
	p.dir = filepath.Join(p.dir, "web")
	sandbox.Write(p.t, filepath.Join(p.dir, "src", "app.ts"), "")
	return p
}

func TestAPersonGivesTriggersAndPaths(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	web := p.inWeb()

	note := web.run("memory", "add", tabsDecision).OK(t).Stderr
	mustHave(t, "an entry from a subfolder", note, "holds in the whole project", "--path .' limits it to web")
	id := web.add(tabsDecision)
	mustEqual(t, "what that flag does", fieldsOf(web.json("edit", id, "--path", ".")), fields(tabsDecision, nil, []string{"web"}, "person"))
	typed := web.json("edit", id, "--path", `src\app.ts`, "--path", "web/src/", "--path", filepath.Join(p.dir, "web"), "--path", "*.sql")
	mustEqual(t, "paths as they are typed", sandbox.JSON(sandbox.Get(typed, "paths")), `["web/src/app.ts","web/src","web","web/**/*.sql"]`)
	link := p.home.Path("link")
	sandbox.Must(t, os.Symlink(p.dir, link))
	typed = p.json("edit", id, "--path", link+"/web", "--path", link+"/web/src/app.ts")
	mustEqual(t, "paths through a link", sandbox.JSON(sandbox.Get(typed, "paths")), `["web","web/src/app.ts"]`)
	mustHave(t, "a path that is not there", p.run("memory", "edit", id, "--path", "wbe").OK(t).Stderr, "the project has no wbe")
	mustHave(t, "a path outside", p.refused(2, "add", "Other", "--path", "../elsewhere"), `"../elsewhere" lies outside this project`, "Give --path")
	mustHave(t, "a secret trigger", p.refused(2, "add", "Other", "--when", "DB_PASSWORD=k8Zr41mQx"), "secret")
	mustHave(t, "a secret path", p.refused(2, "edit", id, "--path", "DB_PASSWORD=k8Zr41mQx"), "secret")
	for _, exchange := range p.proxy.Seen("/") {
		mustLack(t, "a request", exchange.Body, "k8Zr41mQx")
	}
	mustEqual(t, "notes on a kind that the Server extracts", p.run("memory", "add", "--kind", "preference", "Short answers").OK(t).Stderr, "")
}

// checkFields uses what every Server has, and leaves no entry in force.
func (p person) checkFields() {
	t, web := p.t, []string{"web"}
	p.inWeb()
	id := p.add("--kind", "constraint", pnpmEntry, "--when", pnpmTriggers, "--path", "./web/")
	mustEqual(t, "the entry", p.fields(id), fields(pnpmEntry, pnpmTriggers, web, "person"))
	mustEqual(t, "a search for a trigger", fieldsOf(sandbox.Get(p.json("search", "upgrade", "dependency"), "entries", 0)), p.fields(id))
	for _, printed := range []string{p.memory("list"), p.memory("show", id), p.memory("search", "dependency")} {
		mustHave(t, "what is printed", printed, pnpmEntry, pnpmTriggers, "web")
		mustLack(t, "what is printed", printed, "pcgen1_")
	}

	mustHave(t, "the same again", p.memory("add", pnpmEntry, "--path", "web", "--when", "Upgrade"), "Already saved")
	mustHave(t, "the same with new triggers", p.memory("add", pnpmEntry, "--path", "web", "--when", "upgrade, lockfile"), "Added triggers to")
	triggers := pnpmTriggers + ", lockfile"
	other := p.add(pnpmEntry)
	mustEqual(t, "the same with other paths", p.entries("--kind", "decision")+p.entries("--kind", "constraint"), "decision: "+pnpmEntry+"constraint: "+pnpmEntry)

	p.memory("edit", id, "--text", "Use pnpm 10", "--kind", "decision")
	mustEqual(t, "after an edit", p.fields(id), fields("Use pnpm 10", triggers, web, "person"))
	sandbox.Write(t, p.home.Path("editor.sh"), `text=$(cat "$1"); echo "$text or later" > "$1"`)
	p.home.Env["EDITOR"] = "/bin/sh " + p.home.Path("editor.sh")
	p.memory("edit", id)
	mustEqual(t, "after the editor", p.fields(id), fields("Use pnpm 10 or later", triggers, web, "person"))
	mustHave(t, "the same path again", p.memory("edit", id, "--path", "web/"), "Unchanged")
	p.memory("edit", id, "--when", "")
	mustEqual(t, "without triggers", p.fields(id), fields("Use pnpm 10 or later", nil, web, "person"))
	p.memory("edit", id, "--path=")
	mustEqual(t, "without paths", p.fields(id), fields("Use pnpm 10 or later", nil, nil, "person"))
	p.memory("forget", id, other)
}

func TestAnAgentGivesTriggersAndPaths(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		p.inWeb()
		chat := w.Open(t, p.dir)
		turn := chat.Say("Keep those.", model.Call("pc_remember", object{
			"kind": "constraint", "text": pnpmEntry, "when": pnpmTriggers, "paths": "./web/",
			"more": "decision: Sessions last a day | when: password, token, api key, login | paths: web/src, docs/*.md\ndecision: " + tabsDecision,
		}))
		succeeded(t, turn)
		mustHave(t, "the approval", sandbox.JSON(turn.Asks), pnpmTriggers, "api key, login", "web/src, docs/*.md")
		saved := sandbox.List(p.json("list"), "entries")
		mustEqual(t, "the entries", fieldsOf(saved[2])+fieldsOf(saved[1])+fieldsOf(saved[0]), fields(pnpmEntry, pnpmTriggers, []string{"web"}, "agent")+
			fields("Sessions last a day", "password, token, api key, login", []string{"web/src", "docs/*.md"}, "agent")+fields(tabsDecision, nil, nil, "agent"))

		id := sandbox.Text(saved[2], "id")
		for _, call := range []struct {
			tool string
			args object
		}{
			{"pc_search", object{"query": "upgrade dependency"}},
			{"pc_search", object{"query": "upgrading dependencies"}},
			{"pc_memory_list", object{}},
			{"pc_memory_get", object{"artifact_id": id}},
			{"pc_prepare_context", object{"query": "upgrade dependency"}},
			{"pc_remember", object{"kind": "constraint", "text": pnpmEntry, "paths": "web"}},
			{"pc_memory_revise", object{"artifact_id": id, "etag": `"revision:1"`, "kind": "constraint", "text": pnpmEntry + " It is faster."}},
			{"pc_remember", object{"kind": "constraint", "text": "Other words", "when": pnpmTriggers, "paths": "web"}},
		} {
			result := strings.ReplaceAll(sandbox.JSON(succeeded(t, chat.Use(call.tool, call.args))), `\"`, `"`)
			mustHave(t, "the result of "+call.tool, result, `"when":"`+pnpmTriggers+`"`, `"paths":["web"]`)
			mustLack(t, "the result of "+call.tool, result, "pcgen1_", "When: ", "Only in: ")
		}
		mustEqual(t, "the revised entry", p.fields(id), fields(pnpmEntry+" It is faster.", pnpmTriggers, []string{"web"}, "agent"))
		succeeded(t, chat.Use("pc_memory_revise", object{"artifact_id": id, "etag": `"revision:2"`, "kind": "constraint", "text": pnpmEntry, "when": "lockfile", "paths": "*"}))
		mustHave(t, "a repeat", chat.Use("pc_remember", object{"kind": "constraint", "text": pnpmEntry, "when": "yarn add"}).Result(), "given the new triggers")
		mustEqual(t, "the entry at last", p.fields(id), fields(pnpmEntry, "lockfile, yarn add", nil, "agent"))
	})
}

func TestAnEntryOfTheGreatestLength(t *testing.T) {
	t.Parallel()
	p, other := newPerson(t, world.DefaultServer(t)), newPerson(t, world.DefaultServer(t))
	sized := func(first string, bytes int) string { return (first + strings.Repeat(" word", bytes))[:bytes-1] + "." }
	const fieldBytes = len("\n\nWhen: quokka\nOnly in: web\npcgen1_20260101T000000Z_person")
	longest, limited := sized("Longest", 8192), sized("Limited", 8192-fieldBytes)

	id := p.add(longest)
	mustHave(t, "triggers that do not fit", p.refused(2, "edit", id, "--when", "quokka"), "bytes over the limit of 8192")
	mustHave(t, "the same with triggers", p.refused(2, "add", longest, "--when", "quokka"), "bytes over the limit of 8192")
	p.memory("edit", id, "--kind", "constraint")
	mustEqual(t, "the entry", p.fields(id), fields(longest, nil, nil, nil))

	mustHave(t, "a byte too many", p.refused(2, "add", limited+".", "--when", "quokka", "--path", "web"), "1 byte")
	id = p.add(limited, "--when", "quokka", "--path", "web")
	mustEqual(t, "the entry with fields", p.fields(id), fields(limited, "quokka", []string{"web"}, "person"))
	mustEqual(t, "the same again", p.add(limited, "--path", "web"), id)
	recalled := p.run("recall", "Where is the quokka?").OK(t).Stdout
	mustHave(t, "recall by its trigger", recalled, "only in web] Limited word")
	mustEqual(t, "its lines in the block", strings.Count(recalled, "Limited word"), 1)

	other.home.Feed(t, p.memory("export"), other.dir, "pcgen", "memory", "import", "-").OK(t)
	mustEqual(t, "the imported entries", other.memory("export", "--format", "markdown"), p.memory("export", "--format", "markdown"))
}

// A team upgrades one by one.
func TestAScopeIsSharedWithTheLastRelease(t *testing.T) {
	t.Parallel()
	server := world.DefaultServer(t)
	p, old, web := newPerson(t, server), newPerson(t, server), []string{"web"}
	old.home.Link(t, "released", sandbox.Pinned(t, releasedProgram))
	remote := world.Remote()
	p.dir, old.dir = p.home.Clone(t, remote), old.home.Clone(t, remote)
	released := func(args ...string) string { return old.home.Run(t, old.dir, "released", args...).OK(t).Stdout }

	const lookalike = "Deploy on Mondays.\n\nWhen: the queue is empty"
	released("memory", "add", lookalike)
	// An entry's date is in whole seconds, and this one has to be the oldest.
	time.Sleep(time.Second)
	ours := p.add(pnpmEntry, "--when", "upgrade a dependency, password, token", "--path", "web")
	p.add("--pin", tabsDecision)
	mustHave(t, "its recall", released("recall", "upgrade the dependency"), pnpmEntry, "Only in: web")
	mustHave(t, "its list", released("memory", "list"), pnpmEntry, tabsDecision)
	sandbox.Write(t, old.home.Path("editor.sh"), `sed 's/pnpm/pnpm 10/; s/$/\r/' "$1" > "$1.new"; mv "$1.new" "$1"`)
	old.home.Env["EDITOR"] = "/bin/sh " + old.home.Path("editor.sh")
	released("memory", "edit", ours)
	released("memory", "edit", ours, "--kind", "constraint")
	edited := strings.Replace(pnpmEntry, "pnpm", "pnpm 10", 1)
	mustEqual(t, "ours after its edits", p.fields(ours), fields(edited, "upgrade a dependency, password, token", web, "person"))

	theirs := p.add(lookalike)
	mustEqual(t, "its entry", p.fields(theirs), fields(lookalike, nil, nil, nil))
	mustHave(t, "our recall", p.run("recall", "Do we deploy on Mondays?").OK(t).Stdout, "When: the queue is empty")
	dated := func() string { return sandbox.Text(p.json("show", theirs), "saved_at")[:len("2026-01-02T03:04:05")] }
	before := dated()
	p.memory("edit", theirs, "--when", "ship, rollout")
	mustEqual(t, "its date after our edit", dated(), before)
	listed := sandbox.List(p.json("list"), "entries")
	mustEqual(t, "the oldest in the list", sandbox.Text(listed[2], "id")+sandbox.Text(listed[2], "saved_at"), theirs+before+"Z")
	mustEqual(t, "its entry after our edit", p.fields(theirs), fields(lookalike, "ship, rollout", nil, nil))

	want := p.memory("export", "--format", "markdown")
	for name, exported := range map[string]string{
		"its export": released("memory", "export"), "its Markdown": released("memory", "export", "--format", "markdown"),
		"our export": p.memory("export"), "our Markdown": want,
	} {
		other := newPerson(t, server)
		mustHave(t, name+", read back", p.home.Feed(t, exported, p.dir, "pcgen", "memory", "import", "-").OK(t).Stdout, "Imported 0 entries. Already there: 3.")
		other.home.Feed(t, exported, other.dir, "pcgen", "memory", "import", "-").OK(t)
		// The last release orders by an entry's last edit, and this one by its text's date.
		sorted := func(text string) string { return strings.Join(slices.Sorted(strings.Lines(text)), "") }
		mustEqual(t, name+" in another project", sorted(other.memory("export", "--format", "markdown")), sorted(want))
		mustEqual(t, "the source after "+name, strings.Count(other.memory("export"), `"source":"file"`), 3)
	}
	mustHave(t, "its import of paths", old.home.Feed(t, p.memory("export"), old.dir, "released", "memory", "import", "-").Stderr, "Upgrade pcgen")

	for name, text := range map[string]string{
		"web/AGENTS.md": "- Install with bun\n- Ship no source map\n",
		"db.mdc":        "---\ndescription: Database rules\nglobs: db/**/*.sql\n---\n- Name every index\n",
	} {
		sandbox.Write(t, filepath.Join(p.dir, name), text)
		sandbox.Write(t, filepath.Join(old.dir, name), strings.Replace(text, "- Ship no source map\n", "", 1))
	}
	released("memory", "import", "web", "db.mdc")
	released("memory", "add", "In `web/`: Ship no source map")
	again := p.run("memory", "import", "web", "db.mdc").OK(t)
	mustHave(t, "our import of the files that it imported", again.Stdout+again.Stderr, "Imported 0 entries. Already there: 3.", "without paths", "--yes")
	mustHave(t, "the same with a yes", p.memory("import", "--yes", "web", "db.mdc"), "Imported 0 entries. Mended 3.")
	mustHave(t, "the mended entries", p.memory("list"), "Install with bun  (only in web)", "Name every index  (only in db/**/*.sql)")
	p.memory("import", "--undo")
	mustLack(t, "the entries after an undo", p.memory("list"), "bun  (only in web)", "db/**/*.sql")
}

func TestAnImportGivesAnEntryItsNewTriggers(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	id := p.add(pnpmEntry, "--path", "web")
	sandbox.Write(t, filepath.Join(p.dir, "by-hand.jsonl"), sandbox.JSON(object{"text": pnpmEntry, "when": []string{"install", "upgrade"}, "paths": "./web/"})+"\n"+
		sandbox.JSON(object{"text": pnpmEntry, "paths": []string{"/api/**"}})+"\n"+sandbox.JSON(object{"text": "Elsewhere", "paths": []string{"../other"}}))
	mustHave(t, "the import", p.refused(1, "import", "by-hand.jsonl"), "Imported 1 entry. Given new triggers: 1. Refused: 1.", "../other lies outside this project")
	mustEqual(t, "the entry", p.fields(id), fields(pnpmEntry, "install, upgrade", []string{"web"}, "person"))
	p.memory("edit", id, "--when", "")
	mustHave(t, "the import after the triggers were cleared", p.refused(1, "import", "by-hand.jsonl"), "Imported 0 entries. Already there: 2.")

	line := func(when string) string {
		return sandbox.JSON(object{"text": tabsDecision, "when": when, "paths": "./*.md"}) + "\n"
	}
	sandbox.Write(t, filepath.Join(p.dir, "twice.jsonl"), line("alpha")+line("beta"))
	mustHave(t, "a text that comes twice", p.memory("import", "twice.jsonl"), "Imported 1 entry. Already there: 1.")
	mustEqual(t, "its entry", p.fields(p.add(tabsDecision, "--path", "./*.md")), fields(tabsDecision, "alpha, beta", []string{"./*.md"}, "file"))
}
